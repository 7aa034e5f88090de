import pytest

from ui.present.cast import short_names
from ui.window.screens import bars


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (("Annabel", "Bo", "Annabel"), ("Anna…", "Bo", "Anna…")),
        (("Annabel", "Annabel (2)"), ("Anna…", "Anna… (2)")),
        (("Annabel Lee", "Annabel Ray", "Annabel"), ("Anna… Lee", "Anna… Ray", "Anna…")),
        (
            ("Annabel Smith", "Annabel Smitt", "Annabel Ray"),
            ("Annabel Smith", "Annabel Smitt", "Annabel Ray"),
        ),
    ],
)
def test_a_cut_never_makes_two_names_alike(names, short):
    assert short_names(names, lambda name: f"{name[:4]}…" if len(name) > 4 else name) == short


def test_the_window_keeps_long_names_apart_too():
    first, second = bars.short_names([f"Maximiliana Wolfeschlegel {each}" for each in ("senior", "junior")])
    assert first != second and "…" in first
