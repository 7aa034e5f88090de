"""`python -m tools.script_sheet FILE.png`: names and sentences in many scripts, as the window draws them.

The sheet uses this computer's fonts, so it also shows which scripts lack one.
"""

import sys

from PIL import features
from PIL.Image import Image

from ui.window.kit import theme
from ui.window.kit.elements import Elements, Text
from ui.window.kit.geometry import STAGE, Rect
from ui.window.kit.theme import Face
from ui.window.kit.widgets import nameplate
from ui.window.paint.painter import picture

ROWS = (
    ("Latin", "Nguyễn Ọlẹ́", "Zoë’s bluff (again) costs 3 dice!"),
    ("Cyrillic", "Наталья", "Удачи всем, у меня 3 шестёрки!"),
    ("Greek", "Αλέξανδρος", "Καλή τύχη σε όλους!"),
    ("Hebrew", "שָׂרָה כהן", "יש לי 12 קלפים (באמת) ב-Poker היום!"),
    ("Arabic", "عبد الله", "السلام عليكم، عندي ١٢ ورقة في Poker!"),
    ("Persian", "علی\u200cرضا", "من می\u200cخواهم بازی کنم."),
    ("Devanagari", "प्रिया", "क्षमा कीजिए, किसकी बारी है?"),
    ("Bengali", "শ্রেয়া", "কোথায় তোমার লক্ষ্য?"),
    ("Tamil", "கௌரி", "வணக்கம், கொஞ்சம் பொறுங்கள்!"),
    ("Thai", "น้ำผึ้ง", "สวัสดี ที่นี่ใครโกหก"),
    ("Khmer", "ស្រីពៅ", "សួស្តី អ្នកទាំងអស់គ្នា"),
    ("Amharic", "ተስፋዬ", "መልካም ዕድል!"),
    ("Chinese", "李明", "该你了，别骗我。"),
    ("Japanese", "けんじ", "こんにちは、ダウト！"),
    ("Korean", "김민준", "안녕하세요, 제 차례예요."),
    ("Emoji", "🦊 Fox", "🎲 👍🏽 👩\u200d👩\u200d👧 ❤\ufe0f 🇧🇷 1\ufe0f\u20e3"),
)


def _row(rect: Rect, seat: int, script: str, name: str, words: str) -> Elements:
    label, rest = rect.cut_left(100)
    plate, rest = rest.cut_left(230, 20)
    ours, theirs = rest.columns(2, 20)
    return (
        Text(label, script, theme.SMALL, theme.MUTED),
        *nameplate(plate, seat, name),
        Text(ours, f"{name} · 3 dice, calls {ROWS[3][1]}.", 20, face=Face.STRONG),
        Text(theirs, words, 20, quoted=True),
    )


def sheet(size: tuple[int, int] = (1920, 1200)) -> Image:
    places = STAGE.inset(16).rows(len(ROWS), 4)
    return picture([part for seat, row in enumerate(ROWS) for part in _row(places[seat], seat, *row)], size)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sheet().save(sys.argv[1])
    print(f"Drawn {'with' if features.check('fribidi') else 'without'} FriBiDi on this computer.")
