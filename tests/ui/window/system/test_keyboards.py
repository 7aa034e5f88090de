"""Real layouts in a real window. Keys are pressed by their place, so the layout decides what they type."""

import shutil

import pytest

from tests.ui.window.desktop import AVAILABLE, HAS_LOCALES, Desktop

pytestmark = pytest.mark.skipif(
    not (AVAILABLE and shutil.which("setxkbmap") and shutil.which("xclip")),
    reason="needs Xvfb, xdotool, setxkbmap and xclip",
)

ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 52: "zxcvbnm,./"}
CODES = {name: code for start, row in ROWS.items() for code, name in enumerate(row, start)}
CODES |= {"esc": 9, "tab": 23, "ctrl": 37, "shift": 50, "space": 65, "f11": 95, "altgr": 108, "menu": 135}
SELECT_ALL = "ctrl+q ctrl+a"  # The first is where a French keyboard has its A.


def strike(window, keys):
    """Each key is named as on an American keyboard."""
    codes = ("+".join(str(CODES[name]).zfill(2) for name in chord.split("+")) for chord in keys.split())
    window.desktop.xdotool("key", "--delay", 0, *codes)
    return window.look()


def typed(window, keys):
    """What the keys leave in the invite field."""
    window.press("where")
    return strike(window, f"{SELECT_ALL} {keys}")["texts"].get("where")


def toggle_full_screen(window):
    before = window.look()["fullscreen"]
    strike(window, "f11")
    window.until(lambda sight: sight["fullscreen"] != before)


@pytest.fixture(scope="module")
def shared_window(tmp_path_factory):
    with Desktop(tmp_path_factory.mktemp("keyboards")) as desktop:
        yield desktop.window("Ada", muted=True)


@pytest.fixture
def window(shared_window):
    shared_window.desktop.keyboard("us")
    typed(shared_window, "x")
    return shared_window


@pytest.mark.parametrize(
    ("layout", "keys", "text"),
    [
        ("de", "= e", "é"),
        ("fr", "[ e", "ê"),
        ("br", "' a", "ã"),
        ("de", "; shift+= shift+a - altgr+e ` space", "öÀß€^"),
        ("cz", "shift+= r 2", "řě"),
        ("gr", "; a", "ά"),
        ("pl", "z altgr+a altgr+c", "ząć"),
        ("us", "menu o c menu s s", "©ß"),
        ("ru", "shift+l f", "Да"),
        ("ara", "s b l", "سلام"),
        ("ir", "l d shift+space o", "می\u200cخ"),
        ("th", "m u j", "ที่"),
        ("in", "h d j f", "प्रि"),
    ],
)
def test_a_layout_types_its_letters_with_the_pointer_over_the_window(window, layout, keys, text):
    window.desktop.keyboard(layout, "-option", "compose:menu")
    assert typed(window, keys) == text


def test_dead_keys_and_compose_outlast_full_screen(window):
    window.desktop.keyboard("de", "-option", "compose:menu")
    for _ in range(2):
        toggle_full_screen(window)
        assert typed(window, "= e menu o c") == "é©"


@pytest.mark.parametrize("layout", ["ru", "il", "ara", "th", "gr", "am", "fr", "ru,us"])
def test_shortcuts_go_by_the_place_of_a_key_that_has_no_latin_letter(window, layout):
    window.desktop.keyboard(layout)
    window.desktop.offer_to_paste(f"pasted under {layout}")
    assert strike(window, f"{SELECT_ALL} ctrl+v")["texts"]["where"] == f"pasted under {layout}"
    sight = strike(window, "esc j")
    assert (sight["focus"], sight["texts"]["where"]) == ("where", f"pasted under {layout}")
    assert "setup/start" in strike(window, "esc 2")["controls"]
    window.press("dialog/close")


def test_a_latin_letter_is_its_own_shortcut_wherever_its_key_is(window):
    window.desktop.keyboard("us", "-variant", "dvorak")
    assert strike(window, "esc j")["focus"] != "where"
    assert strike(window, "c")["focus"] == "where"
    window.desktop.offer_to_paste("Dvorak")
    assert typed(window, "ctrl+.") == "Dvorak"


def test_shift_and_tab_works_again_whichever_key_was_let_go_first(window):
    seen = {window.look()["focus"]}
    for _ in range(3):
        window.desktop.xdotool("keydown", 50, "keydown", 23, "keyup", 50, "keyup", 23)
        seen.add(window.look()["focus"])
    assert len(seen) == 4


@pytest.mark.parametrize("text", ["Zoë 李明", "שרה", "🎲 👩\u200d👧", "é" * 500])
def test_text_is_copied_whole(window, text):
    window.desktop.offer_to_paste(text)
    assert typed(window, "ctrl+v ctrl+c") == text
    assert window.desktop.clipboard() == text
    assert typed(window, "x ctrl+v") == f"x{text}"


def test_the_clipboard_is_kept_through_full_screen_and_is_fresh_after_it(window):
    for fresh in ("neu", "frisch"):
        typed(window, "o l d ctrl+c")
        toggle_full_screen(window)
        assert window.desktop.clipboard() == "old"
        window.desktop.offer_to_paste(fresh)
        assert typed(window, "ctrl+v") == fresh


@pytest.mark.skipif(not HAS_LOCALES, reason="needs the sources of locales")
@pytest.mark.parametrize("locale", ["C", "de_DE.ISO-8859-1", "en_NG", "en_IN"])
def test_under_any_locale_the_window_takes_any_letter_and_any_size(tmp_path, locale):
    with Desktop(tmp_path) as desktop:
        desktop.speak(locale)
        desktop.keyboard("de")
        window = desktop.window("Ada", muted=True)
        window.look()
        handle = desktop.xdotool("search", "--name", "^p2pliar$").split()[0]
        for size in ([200, 700], [1, 1], [640, 400]):
            desktop.xdotool("windowsize", handle, *size, "mousemove", 0, 0)
            window.until(lambda sight, size=size: sight["size"] == size)
        assert typed(window, "; = e altgr+e") == "öé€"
        window.process.stdin.close()
        assert window.process.wait(30) == 130
