"""What is said about the cards that a table plays Lair with."""

from ui.present.language import _


def guessed_encoding(card: str) -> str:
    return _(
        "This file is not in UTF-8, so its letters had to be guessed. One card reads “{card}”. "
        "If that looks wrong, save the file as CSV UTF-8."
    ).format(card=card)
