"""Answers a game's requests with steps, and carries the game over from one roster to the next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from crypto.errors import Invalid
from p2pliar.games import requests as ask
from p2pliar.games.requests import Departure, Request
from p2pliar.games.values import End, Hidden
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.electorate import electorate_of
from p2pliar.protocol.entries import Leaver
from p2pliar.referee.base import Referee, Viewpoint
from p2pliar.referee.joint import chance, choices, supply
from p2pliar.referee.joint.circle import Circle, Insight
from p2pliar.referee.joint.commitments import Commitments
from p2pliar.referee.joint.escrow import Abandoned, Escrows
from p2pliar.referee.joint.keyring import Keyring, agree, read_share
from p2pliar.referee.joint.steps import Handover, Step, Steps, Task, await_decision
from p2pliar.referee.joint.vault import Vault


class JointReferee(Referee[Step[Any]]):
    """`run` yields each step, and takes its checked messages by `send` or a `Handover` by `throw`."""

    agreement: Commitments
    _sealed: choices.SealedChoices
    _cups: chance.Cups

    def __init__(self, charter: Charter, insight: Insight, viewpoint: Viewpoint | None) -> None:
        super().__init__(charter.spec, len(charter.seats), charter.options, viewpoint)
        self.pending_end: End | None = None
        """How the game ended, also while its closing vote is still open."""
        self.circle = Circle(charter, insight)
        self.keyring = Keyring(self.circle)
        self.vault = Vault(self.circle, self.keyring)
        self.departed: tuple[Leaver, ...] = ()
        self.shown_dice: dict[bytes, Mapping[int, tuple[int, ...]]] = {}
        self._escrows = Escrows(self.circle, self.keyring)
        self._escrowed = False
        self._dice: dict[int, tuple[Hidden, ...]] = {}
        self._open: dict[Hidden, str | None] = {}

    def open_sight(self, hidden: Hidden) -> str | None:
        if hidden not in self._open and hidden in self.vault.ciphertexts:
            shares, holders = self.circle.insight.key_shares, self.keyring.holders
            if all(holder in shares for holder in holders):
                self._open[hidden] = self.vault.read_with(sum(shares[holder] for holder in holders), hidden)
        return self._open.get(hidden) or self._public.get(hidden)

    def serve(self, request: Request[Any]) -> Steps[Any]:
        if isinstance(request, ask.Hide):
            return self.vault.hide(request.values)
        while True:
            try:
                yield from self._settle_roster()
                return (yield from self._answer(request))
            except Handover as handover:
                seats = self._see_off(handover.leavers)
            if seats:
                raise Departure(seats)

    def _serve_script(self) -> Steps[End]:
        self.agreement = yield from agree(self.circle)
        try:
            end = yield from super()._serve_script()
        except Abandoned as abandoned:
            end = End((), f"abandoned: {abandoned}")
        self.pending_end = end
        if electorate_of(self.circle.charter, self.circle.roster).holds_votes:
            try:
                yield from await_decision(Task.CLOSE, ())
            except Handover as handover:
                cheaters = tuple(leaver for leaver in handover.leavers if leaver.why == "cheated")
                self._strike_off(cheaters)
                seats = self.circle.charter.seats
                winners = [seat for seat in end.winners if seats[seat].peer in self.circle.roster]
                end = End(tuple(winners), end.why if len(winners) == len(end.winners) else "cheated")
        return end

    def _settle_roster(self) -> Steps[None]:
        """Peers that are out leave before anything else happens, so that they cannot void a coin for free.

        Those who stay escrow first: were one of them lost just after, the old pieces might be too few.
        """
        seats = self.circle.charter.seats
        playing = {seat.peer for number, seat in enumerate(seats) if not self.game.retired(number)}
        if self._escrowed:
            yield from self._escrows.recover()
            yield from self._escrows.renew(tuple(peer for peer in self.circle.roster if peer in playing))
        if leaving := tuple(peer for peer in self.circle.roster if peer not in playing):
            yield from await_decision(Task.FAREWELL, leaving)

    def _see_off(self, leavers: tuple[Leaver, ...]) -> dict[int, str]:
        """Returns the leavers' seats that the game still counted on."""
        self._strike_off(leavers)
        if not self._escrowed:
            self.keyring.void()
        return {
            seat: leaver.why
            for leaver in leavers
            for seat in self.circle.charter.seats_of(leaver.peer)
            if not self.game.retired(seat)
        }

    def _strike_off(self, leavers: tuple[Leaver, ...]) -> None:
        self.departed += leavers
        gone = {leaver.peer for leaver in leavers}
        self.circle.roster = tuple(peer for peer in self.circle.roster if peer not in gone)
        for leaver in leavers:
            # A notice signed on the other side of a fork may carry the share of another key.
            with suppress(Invalid):
                share = read_share(self.keyring.peers, leaver.peer, leaver.share or b"")
                self.keyring.published[leaver.peer] = share

    def _answer(self, request: Request[Any]) -> Steps[Any]:
        match request:
            case ask.Ask():
                return (yield from choices.ask(self.circle, request))
            case ask.AskSealed():
                self._sealed = yield from choices.ask_sealed(self.circle, request)
                return None
            case ask.Unseal(part):
                return (yield from choices.unseal(self.circle, self._sealed, part))
            case ask.Coin(bound):
                return (yield from chance.coin(self.circle, bound))
            case ask.Collect():
                return (yield from supply.collect(self.circle))
            case ask.ReadDeck(rows):
                return (yield from supply.read_deck(self.circle, rows))
            case ask.Roll(counts):
                return (yield from self._roll(counts))
            case ask.ShowDice():
                return (yield from self._show_dice())
        if not self.keyring.peers:
            yield from self.keyring.exchange(self.agreement)
        return (yield from self._answer_under_key(request))

    def _answer_under_key(self, request: Request[Any]) -> Steps[Any]:
        match request:
            case ask.Flip(pairs):
                return (yield from self.vault.flip(pairs))
            case ask.Shuffle(piles):
                return (yield from self.vault.shuffle(piles))
            case ask.ShuffleOwn(own_piles):
                return (yield from self.vault.shuffle_own(own_piles))
            case ask.Escrow():
                yield from self._escrows.renew(self.circle.roster)
                self._escrowed = True
                return None
            case ask.Peek(by_seat):
                seen = yield from self.vault.peek(by_seat)
                for seat, hidden in by_seat.items():
                    self._private[seat].update({each: seen[each] for each in hidden if each in seen})
                return None
            case ask.Reveal(hidden):
                return (yield from self._reveal(hidden))
            case ask.CountEqual(groups):
                return (yield from self.vault.count_equal(groups))
            case ask.AllAre(hidden, value):
                return (yield from self.vault.all_are(hidden, value))
        raise TypeError(f"unknown request {request!r}")

    def _reveal(self, hidden: Sequence[Hidden]) -> Steps[tuple[str, ...]]:
        unknown = [each for each in hidden if each not in self._public]
        self._public.update(zip(unknown, (yield from self.vault.reveal(unknown)), strict=True))
        return tuple(self._public[each] for each in hidden)

    def _roll(self, counts: Mapping[int, int]) -> Steps[Mapping[int, tuple[Hidden, ...]]]:
        self._cups = yield from chance.roll(self.circle, counts)
        self._dice = {
            seat: tuple(Hidden() for _ in range(count)) for seat, count in self._cups.counts.items()
        }
        for seat, dice in chance.known_dice(self.circle, self._cups).items():
            self._private[seat].update(self._faces(seat, dice))
            self._open.update(self._faces(seat, dice))
        return self._dice

    def _show_dice(self) -> Steps[Mapping[int, tuple[int, ...]]]:
        shown = self.shown_dice[self._cups.id] = yield from chance.show_dice(self.circle, self._cups)
        for seat, dice in shown.items():
            self._public.update(self._faces(seat, dice))
        return shown

    def _faces(self, seat: int, dice: tuple[int, ...]) -> dict[Hidden, str]:
        return dict(zip(self._dice[seat], map(str, dice), strict=True))
