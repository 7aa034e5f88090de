"""Trains `sharp`'s reading of Lair, by watching it play itself with open hands.

A new reading changes how it plays. So it is watched again, and each reading learns from all that was seen.
"""

from collections.abc import Callable, Sequence
from random import Random

from p2pliar.bots.lair.beliefs import Beliefs
from p2pliar.bots.lair.reading import MOST_SEATS, READING, pairs_in_doubt
from p2pliar.bots.lair.sharp import Mind
from p2pliar.bots.network import Dilemma, Network
from p2pliar.bots.stored import Table
from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.view import LairView
from p2pliar.games.values import Move
from tools.bots.arena import play_match
from tools.bots.train.fitting import Example, fitted
from tools.bots.train.perceptron import QuickNetwork

MATCHES = (100, 200, 400)
"""How many are watched for each reading."""
_UNITS = 16
_NOTED = 0.12
"""The share of turns, since one tells much the same as the next."""


def watch(
    readings: Callable[[LairView], Sequence[Network]], seats: int, seed: str, corrected: bool = False
) -> list[Example]:
    """The pairs in doubt during one match, and their truths. The readings may have `corrected` the odds."""
    truths, seen, whim = set[str](), list[Dilemma[str]](), Random(seed)

    def watched(view: LairView, moves: Sequence[Move], random: Random) -> Move:
        known = (held for held in view.hand if held.truth is not None)
        truths.update(held.card if held.truth else partner_of(held.card) for held in known)
        mind = Mind(view, random, readings(view))
        if whim.random() < _NOTED:
            seen.extend(pairs_in_doubt(view, mind.beliefs if corrected else Beliefs(view, whim)))
        return mind.choose(moves)

    play_match("lair", [watched] * seats, seed=seed)
    return [(each, card) for each in seen for card in each.moves.values() if card in truths]


def tables(matches: Sequence[int] = MATCHES) -> dict[str, Table]:
    examples: list[Example] = []
    readings: list[Network] = []
    for generation, count in enumerate(matches):
        for match in range(count):
            examples += watch(lambda _: readings, MOST_SEATS - (match % 6 == 5), f"{generation} {match}")
        network = fitted(examples, generation, _UNITS)[READING]
        readings[:] = [QuickNetwork(network)]
    return {READING: network.table()}
