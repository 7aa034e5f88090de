"""The signed grounds for taking a peer off the roster: its notice, a proof, or a majority's wish."""

from dataclasses import dataclass

from crypto.errors import require
from p2pliar.log.chain import Position
from p2pliar.log.council import Council
from p2pliar.log.status import Finding
from p2pliar.protocol.entries import Head, Leaver, Notice, Wish
from p2pliar.referee.joint.keyring import read_share
from p2pliar.referee.joint.steps import Task

WISH_REASONS = ("dropped", "timed-out")
_SPOKE_AFTER_LEAVING = "played on after its notice to leave"
_TOOK_BACK = "voted to take back steps that it had signed"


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
        self._wishes: dict[bytes, dict[int, dict[int, str]]] = {}
        self._voted_out: dict[tuple[int, int], dict[Head, set[str]]] = {}

    def note_step(self, sender: int, position: Position) -> str | None:
        epoch, step = position.place.epoch, position.place.step
        spoken = self._last_spoken.setdefault(sender, {})
        spoken[epoch] = max(step, spoken.get(epoch, step))
        return self._broken_notice(sender) or self._taken_back(sender, epoch)

    def note_head(self, sender: int, epoch: int, head: Head) -> str | None:
        """A peer adds no step once it votes, so a head behind its own last step would rewind the match."""
        self._lowest_head[sender, epoch] = min(head.step, self._lowest_head.get((sender, epoch), head.step))
        return self._taken_back(sender, epoch)

    def admit_notice(self, sender: int, position: Position, notice: Notice) -> str | None:
        step = position.step
        if notice.share is not None:
            read_share(position.keys, sender, notice.share)
        is_out = step is not None and step.task is Task.FAREWELL and sender in step.speakers
        leaver = Leaver(sender, "out" if is_out else "resigned", notice.share)
        farewells = self.farewells.setdefault(sender, [])
        farewells.append(Farewell(position, notice.spoke, leaver))
        return "signed two notices to leave" if len(farewells) > 1 else self._broken_notice(sender)

    def admit_wish(self, sender: int, position: Position, council: Council, wish: Wish) -> None:
        awaited = position.step.speakers if position.step else ()
        require(wish.peer in awaited and wish.peer != sender, "the table was not waiting for that peer")
        require(wish.why in WISH_REASONS, "that is no reason to drop a peer")
        voters = self._wishes.setdefault(position.place.previous, {}).setdefault(wish.peer, {})
        require(sender not in voters, "the sender has already asked for that")
        voters[sender] = wish.why
        if len(voters) >= council.majority:
            places = self._voted_out.setdefault((council.epoch, wish.peer), {})
            places[position.head] = set(voters.values())

    def wishes_at(self, position: Position) -> tuple[tuple[int, int], ...]:
        wishes = self._wishes.get(position.place.previous, {})
        return tuple((voter, peer) for peer, voters in wishes.items() for voter in voters)

    def quorums_against(self, council: Council, peer: int) -> dict[Head, tuple[int, ...]]:
        """Who wished the peer out, at each place of the epoch where enough did."""
        heads = self._voted_out.get((council.epoch, peer), {})
        return {head: tuple(sorted(self._wishes[head.previous][peer])) for head in heads}

    def against(self, council: Council, peer: int, tip: Head | None = None) -> list[Leaver]:
        """Every way in which the peer could be made to leave this epoch, the most telling first."""
        leavers = [each.leaver for each in self.farewells.get(peer, ())]
        if peer in self.findings:
            shares = [each.share for each in leavers] + [None]
            leavers = [Leaver(peer, "cheated", share) for share in shares] + leavers
        return leavers + [Leaver(peer, why) for why in sorted(self._reasons(council, peer, tip))]

    def leavers(self, council: Council, tip: Head | None = None) -> tuple[Leaver, ...]:
        return tuple(ways[0] for peer in council.roster if (ways := self.against(council, peer, tip)))

    def _reasons(self, council: Council, peer: int, tip: Head | None) -> set[str]:
        """Wishes count where a vote began, or at the tip, where one is about to. Elsewhere play went on,
        and an old wish must not let one more peer drop the same player whenever that suits it."""
        places = self._voted_out.get((council.epoch, peer), {})
        live = (whys for head, whys in places.items() if head == tip or head in council.promised_heads)
        return {why for whys in live for why in whys}

    def _taken_back(self, peer: int, epoch: int) -> str | None:
        last = self._last_spoken.get(peer, {}).get(epoch, 0)
        return _TOOK_BACK if self._lowest_head.get((peer, epoch), last) < last else None

    def _broken_notice(self, peer: int) -> str | None:
        if peer not in self.farewells:
            return None
        last = max(self._last_spoken.get(peer, {}).items(), default=(-1, -1))
        broken = any(last >= farewell.silent_from for farewell in self.farewells[peer])
        return _SPOKE_AFTER_LEAVING if broken else None
