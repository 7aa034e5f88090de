"""A match that is one step from its end, played by the real `Player`."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from unittest import mock

from p2pliar.games import spec_of
from p2pliar.games.base import Game, GameSpec
from p2pliar.games.requests import AskSealed, Departure, Script
from p2pliar.games.values import End, Move, Sight, View
from p2pliar.log.local_table import LocalTable, local_charter, local_key, local_seed
from p2pliar.log.player import Player
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.electorate import Electorate
from p2pliar.protocol.entries import VOTES, Kind, Outcome, Promise, Signed, read_entry, read_vote, votes_cited


@dataclass(frozen=True)
class Bounds:
    roster: int
    others: int
    """Members who do not play. To the vote, a witness and a player who is out are alike."""
    speakers: int = 1
    """How many peers, from the last of the roster, owe the last step."""
    resigners: int = 0
    """How many peers, from the last of the roster, may resign at any moment."""
    ballots: int = 2
    version: int = 2


@dataclass(frozen=True)
class Sighting:
    """What a peer concludes from the entries that it holds, and all that it might sign next."""

    moves: tuple[Signed, ...] = ()
    endings: frozenset[Outcome | End] = frozenset()
    """How it has seen the epoch end: by a decision, or with the match and no vote."""
    names_anyone: bool = False


class _LastStep(Game):
    """The last seat wins, unless somebody leaves before the step is complete."""

    def play(self) -> Script[End]:
        try:
            yield from AskSealed(
                {seat: [(0,)] for seat in self.seats_in[-int(self.options["dice"]) :]}, _no_label
            )
        except Departure as departure:
            yield from self.see_off(departure)
        return End(tuple(self.seats_in[-1:]), "last-seat")

    def view(self, seat: int | None, sight: Sight) -> View:
        raise NotImplementedError("nobody looks at this game")


def _no_label(seat: int, choice: tuple[int, ...], sight: Sight) -> Move:
    raise NotImplementedError("nobody looks at this game")


_SPEC = replace(spec_of("dice"), begin=_LastStep)


class _LastStepCharter(Charter):
    @property
    def spec(self) -> GameSpec:
        return _SPEC


class _Offering(Player):
    """Sets aside what it signs, so that one replay shows every move that it has."""

    offered: list[Signed]

    def _keep(self, signed: Signed) -> bool:
        self.offered.append(signed)
        return True

    def offer(self, may_resign: bool, has_voted: bool) -> list[Signed]:
        self.offered = []
        self._picks = self.chain.tip.place.previous, {self.peer: 0}
        # A wish after a vote of one's own could as well have come before it.
        for peer in self.chain.tip.speakers if not has_voted else ():
            self.wish_drop(peer)
        self.speak()
        self.ballot_timed_out()
        self.speak()
        if may_resign:
            self.resign()
            self.speak()
        return self.offered


class Scene:
    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        dice = local_charter(
            "dice",
            range(bounds.roster),
            {"dice": bounds.speakers},
            version=bounds.version,
            witnesses=bounds.others,
        )
        self.charter = _LastStepCharter(
            dice.table, dice.game, dice.settings, dice.terms, dice.members, dice.seats
        )
        players = LocalTable(self.charter).players
        for player in players:
            player.speak()
        self._first_step = [read_entry(self.charter, player.entries[0]) for player in players]
        self._cited: dict[bytes, tuple[bytes, ...]] = {}
        self._keys = [(local_key(player.peer), local_seed(player.peer)) for player in players]

    def look(self, peer: int, entries: list[Signed]) -> Sighting:
        """Nothing, if one of the entries builds on another that is not among them."""
        held = {signed.id for signed in entries}
        if not all(held.issuperset(self._cited_by(signed)) for signed in entries):
            return Sighting()
        player = _Offering(self.charter, *self._keys[peer])
        for signed in (*self._first_step, *entries):
            player._take(signed)
        if len(player.entries) < len(self._first_step) + len(entries):
            return Sighting()
        council = player.councils[0]
        endings: set[Outcome | End] = set(council.settled(player.grounds.leaving))
        if player.end is not None and council.decided is None:
            endings.add(player.end)
        going_on = player.end is None and council.decided is None
        may_resign = peer >= self.bounds.roster - self.bounds.resigners
        has_voted = any(each.message.sender == peer and each.message.kind in VOTES for each in entries)
        moves = filter(self._within_bounds, player.offer(may_resign, has_voted)) if going_on else ()
        return Sighting(tuple(moves), frozenset(endings), bool(player.grounds.findings))

    def _cited_by(self, signed: Signed) -> tuple[bytes, ...]:
        if signed.id not in self._cited:
            is_vote = signed.message.kind in VOTES
            self._cited[signed.id] = votes_cited(read_vote(signed.message)) if is_vote else ()
        return self._cited[signed.id]

    def _within_bounds(self, signed: Signed) -> bool:
        vote = read_vote(signed.message) if signed.message.kind == Kind.PROMISE else None
        return not isinstance(vote, Promise) or vote.ballot < self.bounds.ballots


def without_closing_vote() -> AbstractContextManager[object]:
    """Breaks the rules on purpose: a roster of two ends its match at the last step, as under version 1."""
    return mock.patch(
        "p2pliar.referee.joint.referee.electorate_of",
        lambda charter, roster: Electorate(roster, len(charter.members)),
    )
