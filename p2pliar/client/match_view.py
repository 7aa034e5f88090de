"""A running match as front ends see it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from crypto.signing import fingerprint
from p2pliar.client.party_state import Sidelines
from p2pliar.client.state import DropVote, Leaving, MarkedBluff, MatchSeat, MatchState, Result, Wait
from p2pliar.games.base import GameSpec
from p2pliar.games.values import Moment
from p2pliar.log.status import Status
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.table.lobby.devices import Devices
from p2pliar.table.lobby.plan import table_terms
from p2pliar.table.match.running import RunningMatch


class MatchPainter:
    def __init__(self, match: RunningMatch, record: str) -> None:
        self.match = match
        self._record = record
        charter = match.charter
        names = distinct_names([*charter.names, *(charter.members[peer].name for peer in charter.witnesses)])
        named = {
            seat.peer: name for seat, name in zip(charter.seats, names, strict=False) if seat.bot is None
        }
        named |= zip(charter.witnesses, names[len(charter.seats) :], strict=True)
        members = distinct_names(member.name for member in charter.members)
        self._blank = MatchState(
            charter.match_id.hex(),
            charter.game,
            charter.options,
            table_terms(charter.terms, len(charter.witnesses), charter.full_quorum),
            tuple(
                MatchSeat(name, fingerprint(charter.members[seat.peer].key), seat.bot, number == match.seat)
                for number, (seat, name) in enumerate(zip(charter.seats, names, strict=False))
            ),
            match.seat,
            peers=tuple(named.get(peer, name) for peer, name in enumerate(members)),
            witnesses=charter.witnesses,
            my_peer=match.peer,
            signed_names=charter.names,
        )
        self._dealt = False
        # An estimate: the longest deal has two turns for each peer, and a few steps for all at once.
        self._deal_steps = 2 * len(charter.seated) + 7
        self._bluffs: tuple[MarkedBluff, ...] | None = None

    def paint(self, notes: Mapping[str, str], devices: Devices, sidelines: Sidelines) -> MatchState:
        match, keeper, status = self.match, self.match.keeper, self.match.status
        if keeper.loading and match.backlog is None:
            return replace(self._blank, doing="loading", notes=notes, progress=0.0)
        self._dealt |= status.choosing or match.over or status.step > 2 * self._deal_steps
        awaited = () if match.over or status.voting else self._awaited_seats()
        targets = dict.fromkeys(target for _, target in (() if match.over else status.wishes))
        return replace(
            self._blank,
            seats=self._seats(awaited),
            phones=tuple(
                peer for peer, each in enumerate(match.charter.members) if devices.of(each.key).phone
            ),
            breaks_ties=not match.over and match.peer in status.voters and match.peer not in status.roster,
            moments=keeper.moments,
            history=keeper.history,
            backlog=min(len(keeper.moments), len(keeper.moments) if match.backlog is None else match.backlog),
            question=match.turns.question,
            doing="catching-up" if match.backlog is None and not match.over else status.doing,
            progress=None if self._dealt else min(status.step / self._deal_steps, 0.95),
            wait=None if match.over else self._wait(awaited),
            votes=tuple(_drop_vote(status, target) for target in targets),
            verified=status.checked,
            steps=status.step,
            departed=tuple((each.peer, cast(Leaving, each.why)) for each in status.departed),
            findings=tuple(replace(each, rule=harmless(each.rule)) for each in status.findings),
            notes=notes,
            can_resign=match.in_play and not match.over,
            result=self._result(),
            begun=status.begun,
            sidelines=sidelines,
        )

    def _awaited_seats(self) -> tuple[int, ...]:
        match, charter = self.match, self.match.charter
        seats = [seat for peer in match.status.awaited for seat in charter.seats_of(peer)]
        if not match.status.choosing:
            return tuple(seat for seat in seats if charter.seats[seat].bot is None)
        step, mine = match.keeper.log.chain.main.step, {prompt.seat for prompt in match.turns.owed.values()}
        others = (
            seat
            for seat in seats
            if charter.seats[seat].peer != match.peer and step and seat in step.seats_asked
        )
        return tuple(sorted(mine.union(others)))

    def _seats(self, awaited: tuple[int, ...]) -> tuple[MatchSeat, ...]:
        match = self.match
        left = {leaver.peer: cast(Leaving, leaver.why) for leaver in match.status.departed}
        lost = () if match.over else set(match.status.roster) - {match.peer, *match.reachable}
        return tuple(
            MatchSeat(
                each.name,
                each.fingerprint,
                each.bot,
                each.me,
                number in awaited,
                seat.peer in lost,
                left.get(seat.peer),
                seat.bot is not None and seat.peer == match.peer,
            )
            for number, (each, seat) in enumerate(zip(self._blank.seats, match.charter.seats, strict=True))
        )

    def _wait(self, seats: tuple[int, ...]) -> Wait | None:
        match, status, due, since = self.match, self.match.status, self.match.due, self.match.timeouts.since
        if (resuming := match.resuming) and resuming.deadline is not None:
            lost = tuple(seat for peer in resuming.awaited for seat in match.charter.seats_of(peer))
            return Wait("catching-up", since, resuming.awaited, lost, resuming.deadline, trouble=True)
        if due.absent:
            lost = tuple(seat for peer in due.absent for seat in match.charter.seats_of(peer))
            return Wait(
                "outnumbered" if due.outnumbered else "unreachable",
                since,
                due.absent,
                lost,
                due.deadline,
                True,
            )
        if status.voting:
            return Wait("vote", since)
        if status.choosing and seats:
            return Wait("choice", since, (), seats, due.deadline, bool(due.drops))
        others = tuple(peer for peer in status.awaited if peer != match.peer)
        return Wait("step", since, others, seats, trouble=bool(due.drops)) if others else None

    def _result(self) -> Result | None:
        match, end = self.match, self.match.status.end
        if match.given_up:
            resumable = match.has_seed and match.peer in (*match.status.roster, *match.charter.witnesses)
            unreached = not match.timeouts.met_anyone
            return Result(
                (),
                f"abandoned: {match.given_up}",  # Not translated: the `end` event gives it.
                self._record,
                True,
                resumable,
                "undecided",
                unreached=unreached,
            )
        if end is None:
            return None
        if match.opened is not None and self._bluffs is None:
            self._bluffs = marked_bluffs(match.charter.spec, match.opened)
        return Result(
            end.winners,
            end.why,
            self._record,
            settled=match.sealed,
            hands="sealed" if match.charter.terms.sealed else "opening" if match.opened is None else "open",
            hidden_by=match.status.seeds_missing if match.sealed else (),
            corroborated=match.corroborated,
            opened=match.opened or (),
            bluffs=self._bluffs or (),
        )


def _drop_vote(status: Status, target: int) -> DropVote:
    """The fewest votes that can do are found by asking the players before those who only break ties."""
    voters = tuple(by for by, of in status.wishes if of == target)
    asked = [peer for peer in dict.fromkeys([*voters, *status.roster, *status.voters]) if peer != target]
    enough = (count for count in range(len(asked)) if status.can_drop(asked[:count], target))
    return DropVote(target, voters, next(enough, len(asked)))


def marked_bluffs(spec: GameSpec, moments: Sequence[Moment]) -> tuple[MarkedBluff, ...]:
    bluffs = enumerate(map(spec.bluff, moments))
    return tuple(MarkedBluff(index, bluff) for index, bluff in bluffs if bluff)
