"""The settings that make a screen easier to read, as every front end offers them."""

from ui.present.language import N_, Phrase, _

TEXT_SIZES = {"normal": N_("Normal"), "large": N_("Large"), "largest": N_("Largest")}


class LegibilityLabel(Phrase):
    TEXT_SIZE = N_("Text size")
    HIGH_CONTRAST = N_("High contrast")


def text_size_choices() -> list[tuple[str, str]]:
    return [(size, _(label)) for size, label in TEXT_SIZES.items()]


def known_size(stored: str) -> str:
    """A later version may store a size that this one lacks."""
    return stored if stored in TEXT_SIZES else "normal"
