"""The signed grounds for taking a peer off the roster: its notice, a proof, or a quorum's wish."""

from collections.abc import Container
from dataclasses import dataclass, replace

from crypto.errors import require
from languages import N_
from p2pliar.log.chain import Position
from p2pliar.log.council import Cast, Council
from p2pliar.log.status import Finding
from p2pliar.protocol.entries import Decision, Head, Leaver, Notice, Promise, Proposal, Vote, Wish
from p2pliar.referee.joint.keyring import read_share
from p2pliar.referee.joint.steps import Task

WISH_REASONS = ("dropped", "timed-out")
# Translators: what a cheat did.
_SPOKE_AFTER_LEAVING = N_("played on after its notice to leave")
# Translators: what a cheat did.
_TOOK_BACK = N_("voted to take back steps that it had signed")
# Translators: what a cheat did.
_VOTED_AND_LEFT = N_("both voted and gave notice, as one of the last two")


@dataclass(frozen=True)
class Farewell:
    position: Position
    spoke: bool
    leaver: Leaver

    @property
    def silent_from(self) -> tuple[int, int]:
        return self.position.place.epoch, self.position.place.step + self.spoke

    @property
    def last_word_heard(self) -> bool:
        return not self.spoke or self.leaver.peer in self.position.signers


class Grounds:
    def __init__(self) -> None:
        self.findings: dict[int, Finding] = {}
        self.farewells: dict[int, list[Farewell]] = {}
        self._last_spoken: dict[int, dict[int, int]] = {}
        self._lowest_head: dict[tuple[int, int], int] = {}
        self._pair_votes: dict[int, int] = {}
        self._wishes: dict[bytes, dict[int, dict[int, set[str]]]] = {}
        self._voted_out: dict[tuple[int, int], dict[Head, set[str]]] = {}

    @property
    def leaving(self) -> set[int]:
        """The peers that have given notice or are proven cheats."""
        return self.farewells.keys() | self.findings.keys()

    def note_step(self, sender: int, position: Position) -> str | None:
        epoch, step = position.place.epoch, position.place.step
        spoken = self._last_spoken.setdefault(sender, {})
        spoken[epoch] = max(step, spoken.get(epoch, step))
        return self._broken_notice(sender) or self._taken_back(sender, epoch)

    def note_vote(self, sender: int, council: Council, vote: Vote) -> str | None:
        """A peer adds no step once it votes, so a head behind its own last step would rewind the match."""
        if _names_own_head(vote, council):
            step, key = council.head_of(vote).step, (sender, council.epoch)
            self._lowest_head[key] = min(step, self._lowest_head.get(key, step))
        if (
            council.electorate.is_voting_pair
            and sender in council.roster
            and not _sees_both_off(sender, council, vote)
        ):
            self._pair_votes[sender] = max(council.epoch, self._pair_votes.get(sender, 0))
        return self._taken_back(sender, council.epoch) or self._voted_and_left(sender)

    def may_give_notice(self, peer: int, council: Council) -> bool:
        voted = self._pair_votes.get(peer) == council.epoch
        return peer in council.roster and peer not in self.farewells and not voted

    def admit_notice(self, cast: Cast[Notice], position: Position, council: Council) -> str | None:
        sender, notice = cast.sender, cast.vote
        if notice.share is not None:
            read_share(position.keys, sender, notice.share)
        cited = cast.id if council.electorate.cites_notices else b""
        leaver = Leaver(sender, _why_leaving(sender, position), notice.share, cited)
        farewells = self.farewells.setdefault(sender, [])
        farewells.append(Farewell(position, notice.spoke, leaver))
        if len(farewells) > 1:
            # Translators: what a cheat did.
            return N_("signed two notices to leave")
        return self._broken_notice(sender) or self._voted_and_left(sender)

    def repeats(self, sender: int, position: Position, notice: Notice) -> bool:
        """Whether an earlier notice gives the same grounds."""
        earlier = ((each.leaver.why, each.leaver.share) for each in self.farewells.get(sender, ()))
        return (_why_leaving(sender, position), notice.share) in earlier

    def admit_wish(self, sender: int, position: Position, council: Council, wish: Wish) -> str | None:
        """A second wish counts with its reason too, since other peers may have seen it first."""
        require(
            wish.peer in position.speakers and wish.peer != sender, "the table was not waiting for that peer"
        )
        require(wish.why in WISH_REASONS, "that is no reason to drop a peer")
        voters = self._wishes.setdefault(position.place.previous, {}).setdefault(wish.peer, {})
        twice = sender in voters
        voters.setdefault(sender, set()).add(wish.why)
        if council.electorate.can_drop(voters):
            places = self._voted_out.setdefault((council.epoch, wish.peer), {})
            places[position.head] = set().union(*voters.values())
        return "sent a bad vote: the sender has already asked for that" if twice else None

    def wishes_at(self, position: Position) -> tuple[tuple[int, int], ...]:
        wishes = self._wishes.get(position.place.previous, {})
        return tuple((voter, peer) for peer, voters in wishes.items() for voter in voters)

    def quorums_against(self, council: Council, peer: int) -> dict[Head, tuple[int, ...]]:
        """Who wished the peer out, at each place of the epoch where enough did."""
        heads = self._voted_out.get((council.epoch, peer), {})
        return {head: tuple(sorted(self._wishes[head.previous][peer])) for head in heads}

    def wishes_wanted(self, position: Position, council: Council) -> set[int]:
        """Who could still add a wish to a drop that has its quorum here, but not over half of the charter."""
        electorate, wanted = council.electorate, set()
        for peer, wishers in self._wishes.get(position.place.previous, {}).items():
            if electorate.can_drop(wishers) and not electorate.is_most_of_charter(wishers):
                others = set(electorate.voters) - {peer, *wishers, *self.findings}
                if electorate.is_most_of_charter({*wishers, *others}):
                    wanted |= others
        return wanted

    def allow(self, council: Council, leaver: Leaver) -> bool:
        return leaver in self._against(council, leaver.peer, council.stopped_at)

    def leavers(self, council: Council, tip: Head | None = None) -> tuple[Leaver, ...]:
        """Whom an honest peer would see off. Wishes at the `tip` count, as a vote is about to begin there."""
        live = self._stops_believed(council) | ({tip} if tip else set())
        return tuple(ways[0] for peer in council.roster if (ways := self._against(council, peer, live)))

    def allow_without_cheats(self, council: Council, leaver: Leaver) -> bool:
        return leaver in self._against(council, leaver.peer, self._stops_believed(council))

    def _stops_believed(self, council: Council) -> set[Head]:
        """A named cheat's word that it stopped at some place does not count, or it could revive any wish."""
        return {head for head, peers in council.stopped_at.items() if peers - self.findings.keys()}

    def _against(self, council: Council, peer: int, live: Container[Head]) -> list[Leaver]:
        """Every way in which the peer could be made to leave this epoch, the most telling first."""
        leavers = [each.leaver for each in self.farewells.get(peer, ())]
        if peer in self.findings:
            with_share = [replace(each, why="cheated") for each in leavers if each.share is not None]
            leavers = [*with_share, Leaver(peer, "cheated"), *leavers]
        return leavers + [Leaver(peer, why) for why in sorted(self._reasons(council, peer, live))]

    def _reasons(self, council: Council, peer: int, live: Container[Head]) -> set[str]:
        """Wishes count where a vote began. Elsewhere play went on, and an old wish must not let one more
        peer drop the same player whenever that suits it."""
        places = self._voted_out.get((council.epoch, peer), {})
        return {why for head, whys in places.items() if head in live for why in whys}

    def _voted_and_left(self, peer: int) -> str | None:
        voted_in = self._pair_votes.get(peer, -1)
        both = any(each.position.place.epoch <= voted_in for each in self.farewells.get(peer, ()))
        return _VOTED_AND_LEFT if both else None

    def _taken_back(self, peer: int, epoch: int) -> str | None:
        last = self._last_spoken.get(peer, {}).get(epoch, 0)
        return _TOOK_BACK if self._lowest_head.get((peer, epoch), last) < last else None

    def _broken_notice(self, peer: int) -> str | None:
        if peer not in self.farewells:
            return None
        last = max(self._last_spoken.get(peer, {}).items(), default=(-1, -1))
        broken = any(last >= farewell.silent_from for farewell in self.farewells[peer])
        return _SPOKE_AFTER_LEAVING if broken else None


def _why_leaving(peer: int, position: Position) -> str:
    is_out = position.step is not None and position.step.task is Task.FAREWELL and peer in position.speakers
    return "out" if is_out else "resigned"


def _names_own_head(vote: Vote, council: Council) -> bool:
    """Other votes pass on a head that came from someone else."""
    if isinstance(vote, Decision):
        return vote.accepted is None
    return isinstance(vote, Promise) or (isinstance(vote, Proposal) and not council.votes)


def _sees_both_off(sender: int, council: Council, vote: Vote) -> bool:
    """If both of a pair have given notice, the first must still decide."""
    return isinstance(vote, Decision) and sender == council.roster[0] and len(vote.outcome.leavers) == 2
