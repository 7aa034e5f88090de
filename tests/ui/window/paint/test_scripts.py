import subprocess
import sys
from random import Random

import pytest
from bidi.algorithm import get_display
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, features

from tests.ui.window.desktop import ROOT
from tools.script_sheet import ROWS
from ui.window.kit.elements import Text
from ui.window.kit.geometry import Rect
from ui.window.kit.theme import Face
from ui.window.paint import fonts, typeset
from ui.window.paint.direction import runs_leftwards, stretches
from ui.window.paint.lettering import letter
from ui.window.paint.unshaped import UnshapedFont

shaped = pytest.mark.skipif(not fonts.SHAPES, reason="needs HarfBuzz")


def font_of(word):
    return fonts.font_for(word[0], Face.REGULAR) or pytest.skip(f"no font has {word[0]!a}")


def inked(mask):
    return mask.crop(mask.getbbox()).point(lambda level: 255 * (level > 127))


def stray_share(one, other):
    """How much ink of either lies more than two pixels from the other's."""
    one, other = inked(one), inked(other)
    other = other.resize(one.size)
    strays = (
        ImageChops.subtract(a, b.filter(ImageFilter.MaxFilter(5))).histogram()[255]
        for a, b in ((one, other), (other, one))
    )
    return sum(strays) / one.histogram()[255]


def as_raqm_draws(words):
    font = ImageFont.truetype(font_of(words), 80, layout_engine=ImageFont.Layout.RAQM)
    mask = Image.new("L", (1000, 240))
    ImageDraw.Draw(mask).text((40, 60), words, 255, font)
    return mask


@shaped
@pytest.mark.skipif(not features.check("raqm"), reason="needs FriBiDi, to compare with")
@pytest.mark.parametrize(
    "word", ["प्रिया", "শ্রেয়া", "கௌரி", "ស្រីពៅ", "عبدالله", "می\u200cخواهم", "ශ්\u200dරී", "శ్రీలక్ష్మి"]
)
def test_letters_join_and_change_places_as_another_engine_has_them(word):
    ours = letter(Text(Rect(0, 0, 900, 200), word, 80), 1)[0]
    one_by_one = UnshapedFont(font_of(word)).draw(word, 80, runs_leftwards(word, True))[0]
    assert stray_share(ours, as_raqm_draws(word)) < 0.01 < stray_share(one_by_one, as_raqm_draws(word))


@shaped
@pytest.mark.parametrize(
    "word", ["प्रिया", "น้ำผึ้ง", "こんにちは", "שָׂרָה", "ٹھیک", "မြန်မာ", "👩\u200d👩\u200d👧", "🇧🇷"]
)
def test_a_word_keeps_its_marks_in_one_font(word):
    font_of(word)
    (piece,) = typeset.pieces(typeset.printable(word), Face.REGULAR)
    assert piece.text == word
    assert all(piece.font.has(each) for each in word if each != "\u200d")


@pytest.mark.parametrize("word", ["שרה", "سلام", "प्रिया"])
def test_a_borrowed_script_is_bold_among_bold_letters(word):
    if not any("NotoSansDevanagari-Bold" in path for path in fonts.system_fonts()):
        pytest.skip("needs the Noto fonts")
    plain, bold = (
        sum(inked(letter(Text(Rect(0, 0, 400, 90), word, 60, face=face), 1)[0]).histogram()[255:])
        for face in (Face.REGULAR, Face.STRONG)
    )
    assert bold > 1.2 * plain


def test_a_mark_that_no_font_has_is_left_out_and_is_no_box(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", tuple)
    assert [piece.text for piece in typeset.pieces("7\u20e3q\u1ab0", Face.REGULAR)] == ["7q"]


def shown(line, quoted):
    pieces = typeset.arranged(line, Face.REGULAR, runs_leftwards(line, quoted), quoted)
    return "".join(piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("line", "quoted", "from_the_left"),
    [
        ("שרה כהן", False, ["כהן", " ", "שרה"]),
        ("שרה כהן bids", False, ["כהן", " ", "שרה", " bids"]),
        ("שרה calls אבי", False, ["שרה", " calls ", "אבי"]),
        ("Won by שרה · 12 chips", False, ["Won by ", "שרה", " · 12 chips"]),
        ("שרה (2)", False, ["(2) ", "שרה"]),
        ("יש 12 ב Poker היום!", True, ["!", "היום", " Poker ", "ב", " 12 ", "יש"]),
        ("I said السلام عليكم.", True, ["I said ", "عليكم", " ", "السلام", "."]),
    ],
)
def test_words_stand_in_the_order_in_which_they_are_read(line, quoted, from_the_left):
    font_of("ש"), font_of("س")
    assert shown(line, quoted) == "".join(from_the_left)


def test_stretches_give_the_order_of_the_whole_algorithm():
    whim = Random(1)
    for _ in range(300):
        line = "".join(whim.choices("ab אב سل 12 ١٢ .,-%!", k=whim.randrange(1, 20)))
        parts = stretches(line, runs_leftwards(line, True), True)
        assert "".join(line[a:b][:: -1 if back else 1] for a, b, back in parts) == get_display(line)


def test_a_line_is_never_broken_or_cut_between_a_letter_and_its_marks():
    font_of("ท")
    words = "ที่นี่" * 12
    for width in range(40, 100, 7):
        for part in (*typeset.wrap(words, width, 20), typeset.shortened(words, width, 20).rstrip("…")):
            assert set(typeset.clusters(part)) <= {"ที่", "นี่"}


def test_the_sheet_is_the_same_whether_or_not_pillow_finds_fribidi():
    draw = (
        "import sys, zlib, PIL._imagingft as engine; engine.HAVE_RAQM &= sys.argv[1] == 'with';"
        "from tools.script_sheet import sheet; print(zlib.crc32(sheet((640, 400)).tobytes()))"
    )
    sums = {subprocess.check_output([sys.executable, "-c", draw, how], cwd=ROOT) for how in ("with", "not")}
    assert len(sums) == 1


def test_without_harfbuzz_every_script_is_still_drawn_and_hebrew_runs_the_right_way():
    for _, name, _ in ROWS[:-1]:
        if path := fonts.font_for(name[0], Face.REGULAR):
            assert UnshapedFont(path).has(name[0])
            assert UnshapedFont(path).draw(name, 30, False)[0].getbbox()
    path = font_of("ש")
    assert (
        stray_share(*(each.draw("שלום", 80, True)[0] for each in (UnshapedFont(path), fonts.load(path))))
        < 0.01
    )


@pytest.mark.parametrize("load", [fonts.load, UnshapedFont])
def test_a_damaged_or_missing_font_has_no_letters(tmp_path, load):
    with open(fonts.own_font(Face.REGULAR), "rb") as whole:
        start = whole.read(300)
    for name, content in (("empty", b""), ("junk", b"junk" * 99), ("cut", start)):
        (tmp_path / name).write_bytes(content)
    assert not any(load(str(tmp_path / name)).has("a") for name in ("empty", "junk", "cut", "missing"))


@shaped
def test_an_emoji_made_of_coloured_layers_is_drawn(tmp_path):
    square = TTGlyphPen(None)
    square.moveTo((0, 0))
    for corner in ((0, 500), (500, 500), (500, 0)):
        square.lineTo(corner)
    square.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "die": TTGlyphPen(None).glyph(), "square": square.glyph()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord("🎲"): "die"})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader()
    layer = {"Format": 10, "Glyph": "square", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
    builder.font["COLR"], builder.font["CPAL"] = buildCOLR({"die": layer}), buildCPAL([[(1, 1, 0, 1)]])
    builder.save(tmp_path / "layers.ttf")
    assert inked(fonts.load(str(tmp_path / "layers.ttf")).draw("🎲", 40, False)[0]).size == (20, 20)
