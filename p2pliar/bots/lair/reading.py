"""A network that corrects a seat's beliefs, having learned how players who bluff handle truths and lies."""

from collections.abc import Iterable, Iterator
from math import exp, log
from random import Random

from p2pliar.bots.lair.beliefs import Beliefs
from p2pliar.bots.network import Dilemma, Network, stored_network
from p2pliar.games.lair.notes import Action, CardNote, CardPlace
from p2pliar.games.lair.view import LairView

READING = "reading"
"""The name of the stored network."""
MOST_SEATS = 4


def stored_readings(view: LairView) -> list[Network]:
    """None at the tables that the network has not watched."""
    watched = len(view.seats) <= MOST_SEATS and view.rules.edition == "standard"
    return [stored_network("lair", READING)] if watched else []


def beliefs_after(readings: Iterable[Network], view: LairView, random: Random) -> Beliefs:
    beliefs = Beliefs(view, random)
    for reading in readings:
        for dilemma in pairs_in_doubt(view, beliefs):
            (first,), (second,) = reading.scores_by_row(dilemma.rows)
            beliefs.believe(dilemma.moves[0, 0], 1 / (1 + exp(second - first)))
    return beliefs


def pairs_in_doubt(view: LairView, beliefs: Beliefs) -> Iterator[Dilemma[str]]:
    """For each pair, the question of which card is true."""
    notes = view.notebook.cards
    for pair in zip(notes[::2], notes[1::2], strict=True):
        if pair[0].truth is None and any(note.steps for note in pair):
            first, second = (_handling(view, note) for note in pair)
            chance = min(0.995, max(0.005, beliefs.true(pair[0].card)))
            odds = log(chance / (1 - chance)) / 2
            rows = [[odds, *first, *second], [-odds, *second, *first]]
            yield Dilemma(READING, rows, 1, {(row, 0): note.card for row, note in enumerate(pair)})


def _handling(view: LairView, note: CardNote) -> list[float]:
    """The card's first and latest layings by rivals, and who took it back."""
    laid = [step for step in note.steps if step.action is Action.LAID and step.seat != view.you]
    taken = [step for step in note.steps if step.action is Action.RECLAIMED and step.seat != view.you]
    features: list[float] = [
        min(len(laid), 6) / 2,
        note.place is CardPlace.TABLE,
        note.place is CardPlace.UNKNOWN,
    ]
    for step in (laid[:1] + laid[-1:]) or (None, None):
        back = [each for each in taken if step and each.round == step.round]
        features += [step is not None and len(step.followers) == count for count in range(MOST_SEATS)]
        features += [min(step.round, 6) / 3, step.seat in note.dealt_to] if step else [0, 0]
        features += [
            any(step and each.seat == step.seat for each in back),
            any(each.followers for each in back),
        ]
    return features
