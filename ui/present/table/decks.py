"""What is said about the cards that a table plays Lair with."""

from p2pliar.client.cards_state import CardsState
from p2pliar.games.decks import MOST_WRITTEN, OwnDeck, sound_pairs
from ui.present.language import N_, Phrase, _, ngettext, sentences

_TROUBLES = {
    "fetching": N_("The deck is on its way. If it does not come, the leader can choose it again."),
    "refused": N_("The deck failed this computer’s checks. Ask the leader to choose another."),
    "misfit": N_(
        "These cards cannot be dealt: a deal needs {needed} pairs and no characters. "
        "The leader can change the deck, the seats or the rules."
    ),
}


class DeckPhrase(Phrase):
    CARDS = N_("Cards")
    PARTY = N_("Party deck")
    PARTY_MEANING = N_("Every player may write pairs, and the deck fills up the rest.")
    WRITE = N_("Write your own cards")
    STATEMENT = N_("Statement")
    OPPOSITE = N_("Its opposite")
    EXAMPLE = N_("Ann can talk to pigeons.")
    COUNTEREXAMPLE = N_("Ann cannot talk to pigeons.")
    ADD = N_("Add the pair")
    ERASE = N_("Erase")
    SAVE = N_("Save the party’s deck")
    FORMAT = N_("A deck has a statement and its opposite on each row, with a comma or a tab between them.")


def deck_in_play(cards: CardsState) -> str:
    if not cards.size:
        return _("The cards are the shipped English ones.")
    return ngettext(
        "The deck is “{title}”, with {count} pair.", "The deck is “{title}”, with {count} pairs.", cards.size
    ).format(title=cards.title or _("Untitled"), count=cards.size)


def party_progress(cards: CardsState) -> str:
    return ngettext(
        "The players have written {count} pair, and a deal takes {needed}.",
        "The players have written {count} pairs, and a deal takes {needed}.",
        cards.written,
    ).format(count=cards.written, needed=cards.needed)


def writing_advice() -> str:
    return _(
        "Write up to {most} pairs. Nobody sees them before the deal, and not even you will know which card "
        "is the lie."
    ).format(most=MOST_WRITTEN)


def deck_trouble(cards: CardsState) -> str:
    return _(_TROUBLES[cards.trouble]).format(needed=cards.needed) if cards.trouble else ""


def deck_note(cards: CardsState) -> str:
    """For the lobby. The usual cards go without saying."""
    return sentences(deck_in_play(cards) if cards.size else "", party_progress(cards) if cards.party else "")


def party_deck(cards: CardsState) -> OwnDeck | None:
    """All that this player holds of it, to be saved."""
    pairs = sound_pairs([*cards.party_pairs, *cards.mine])
    return OwnDeck(DeckPhrase.PARTY.text, pairs) if pairs else None


def deck_saved(path: str) -> str:
    return _("The deck is saved as {path}.").format(path=path)


def guessed_encoding(card: str) -> str:
    return _(
        "This file is not in UTF-8, so its letters had to be guessed. One card reads “{card}”. "
        "If that looks wrong, save the file as CSV UTF-8."
    ).format(card=card)
