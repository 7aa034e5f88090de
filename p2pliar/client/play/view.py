"""A match in plain words, as front ends see it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import cast

from crypto.signing import fingerprint
from p2pliar.client.lobby.view import terms_view
from p2pliar.client.play.engine import Report
from p2pliar.client.play.patience import Counsel
from p2pliar.client.state import Leaving, MatchSeat, MatchState, Question, Result, Wait
from p2pliar.games.endings import LEAVING_WORDS, narrate_ending
from p2pliar.games.spelling import listed
from p2pliar.games.values import End
from p2pliar.log.status import Status
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.protocol.charter import Charter
from p2pliar.referee.joint.steps import majority_of


class MatchPainter:
    def __init__(self, charter: Charter, peer: int | None) -> None:
        own = charter.seats_of(peer) if peer is not None else ()
        self.me = next((seat for seat in own if charter.seats[seat].bot is None), None)
        self._charter = charter
        self._peer = peer
        names = distinct_names(charter.names)
        players = {
            seat.peer: name for seat, name in zip(charter.seats, names, strict=True) if seat.bot is None
        }
        members = distinct_names(member.name for member in charter.members)
        self._peer_names = [players.get(peer, name) for peer, name in enumerate(members)]
        seats = tuple(
            MatchSeat(name, fingerprint(charter.members[seat.peer].key), seat.bot, number == self.me)
            for number, (seat, name) in enumerate(zip(charter.seats, names, strict=True))
        )
        terms = terms_view(charter.terms)
        self._blank = MatchState(
            charter.match_id.hex(),
            charter.game,
            charter.options,
            terms,
            seats,
            self.me,
            signed_names=charter.names,
        )
        self._dealt = False
        # An estimate: the longest deal has two turns for each peer, and a few steps for all at once.
        self._deal_steps = 2 * len(charter.members) + 7

    def paint(
        self,
        report: Report | None,
        reachable: Collection[int],
        counsel: Counsel,
        since: float,
        *,
        question: Question | None,
        notes: Mapping[str, str],
        can_resign: bool,
        result: Result | None,
    ) -> MatchState:
        if report is None:
            return replace(self._blank, doing="checking the record", notes=notes, progress=0.0)
        status = report.status
        self._dealt |= status.choosing or result is not None or status.step > 2 * self._deal_steps
        awaited = () if result or status.voting else self._awaited_seats(report)
        return replace(
            self._blank,
            seats=self._seats(status, awaited, None if result else reachable),
            moments=report.moments,
            history=report.history,
            backlog=report.backlog,
            question=question,
            doing=status.doing if report.live or result else "catching up with the table",
            progress=None if self._dealt else min(status.step / self._deal_steps, 0.95),
            wait=None if result else self._wait(status, awaited, counsel, since),
            votes=() if result else self._votes(status),
            verified=status.checked,
            verified_detail=self._detail(status),
            findings=tuple(
                f"{self._peer_names[each.peer]} cheated at step {each.step}: {harmless(each.rule)}."
                for each in status.findings
            ),
            notes=notes,
            can_resign=can_resign,
            result=result,
            begun=status.begun,
        )

    def closed_hands(self, seeds_missing: Collection[int]) -> str:
        if not seeds_missing:
            return ""
        return f"{self._listed(seeds_missing)} left before the reveal, so some hands stay hidden."

    def _listed(self, peers: Iterable[int]) -> str:
        return listed([self._peer_names[peer] for peer in peers], "and")

    def _awaited_seats(self, report: Report) -> tuple[int, ...]:
        status = report.status
        seats = [seat for peer in status.awaited for seat in self._charter.seats_of(peer)]
        if status.choosing:
            mine = {prompt.seat for prompt in report.prompts}
            others = (seat for seat in seats if self._charter.seats[seat].peer != self._peer)
            return tuple(sorted(mine.union(seat for seat in others if seat in report.asked)))
        return tuple(seat for seat in seats if self._charter.seats[seat].bot is None)

    def _seats(
        self, status: Status, awaited: Collection[int], reachable: Collection[int] | None
    ) -> tuple[MatchSeat, ...]:
        left = {leaver.peer: cast(Leaving, leaver.why) for leaver in status.departed}
        lost = () if reachable is None else set(status.roster) - {self._peer, *reachable}
        return tuple(
            MatchSeat(
                shown.name,
                shown.fingerprint,
                shown.bot,
                shown.me,
                number in awaited,
                seat.peer in lost,
                left.get(seat.peer),
            )
            for number, (shown, seat) in enumerate(zip(self._blank.seats, self._charter.seats, strict=True))
        )

    def _wait(self, status: Status, seats: tuple[int, ...], counsel: Counsel, since: float) -> Wait | None:
        if counsel.absent:
            sentence = f"Waiting for {self._listed(counsel.absent)}, who cannot be reached."
            if counsel.outnumbered:
                sentence += " Too few players are linked to go on without them."
            lost = tuple(seat for peer in counsel.absent for seat in self._charter.seats_of(peer))
            return Wait(sentence, since, lost, counsel.deadline, trouble=True)
        if status.voting:
            return Wait("Waiting for the table to confirm what happened.", since)
        if status.choosing and seats:
            names = ["you" if seat == self.me else self._blank.seats[seat].name for seat in seats]
            sentence = f"Waiting for {listed(names, 'and')} to choose."
            return Wait(sentence, since, seats, counsel.deadline, bool(counsel.drops))
        if others := [peer for peer in status.awaited if peer != self._peer]:
            sentence = f"Waiting for {self._listed(others)}: {status.doing}."
            return Wait(sentence, since, seats, trouble=bool(counsel.drops))
        return None

    def _votes(self, status: Status) -> tuple[str, ...]:
        voters: dict[int, list[int]] = {}
        for voter, target in status.wishes:
            voters.setdefault(target, []).append(voter)
        needed = majority_of(len(status.roster))
        return tuple(
            f"{self._listed(peers)} voted to drop {self._peer_names[target]} ({len(peers)} of {needed})."
            for target, peers in voters.items()
        )

    def _detail(self, status: Status) -> tuple[str, ...]:
        return (
            f"This computer has checked {status.checked} signed messages over {status.step} steps.",
            "Each signature, proof and move was checked as it arrived, before it counted.",
            "Proof of cheating is in the record." if status.findings else "No message has broken a rule.",
            *(f"{self._peer_names[each.peer]} {LEAVING_WORDS[each.why]}." for each in status.departed),
            f"The match id begins {self._blank.id[:16]}.",
        )


def decided_result(charter: Charter, end: End, record: Path) -> Result:
    sentence = narrate_ending(end, distinct_names(charter.names), {})
    sealed = "This table is sealed, so the hands stay hidden."
    revealing = sealed if charter.terms.sealed else "Opening every hand."
    return Result(end.winners, end.why, sentence, str(record), revealing=revealing)


def abandoned_result(reason: str, record: Path, resumable: bool) -> Result:
    sentence = f"The match is abandoned: {reason}."
    if resumable:
        sentence += " It is saved, and goes on if enough of its players resume it."
    revealing = "The match was not decided, so the hands stay hidden."
    return Result((), f"abandoned: {reason}", sentence, str(record), True, resumable, revealing)
