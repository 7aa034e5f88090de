"""The match on offer, which each peer builds for itself from the plan and from what each member signed."""

from collections.abc import Mapping
from dataclasses import dataclass

from crypto.hashing import digest, number
from p2pliar.protocol.charter import FULL_QUORUM, Charter, Member, Seat
from p2pliar.table.decks.choice import charter_clauses
from p2pliar.table.lobby.plan import Plan
from p2pliar.table.lobby.presence import Presence


@dataclass(frozen=True)
class Offer:
    draft: Charter
    seats: int
    witnesses_wanted: int

    @property
    def revision(self) -> bytes:
        return digest("lobby revision", self.draft.match_id, number(self.seats))

    @property
    def full(self) -> bool:
        return len(self.draft.seats) == self.seats and len(self.draft.witnesses) >= self.witnesses_wanted


def offer_of(plan: Plan, leader: bytes, present: Mapping[bytes, Presence]) -> Offer | None:
    keys = list(dict.fromkeys([*plan.players, *([leader] if plan.bots else []), *plan.witnesses]))
    if not all(key in present for key in keys):
        return None
    members = tuple(Member(key, present[key].nonce, present[key].name) for key in keys)
    seats = [Seat(peer, members[peer].name, None) for peer in range(len(plan.players))]
    seats += [Seat(keys.index(leader), bot.name, bot.level) for bot in plan.bots]
    wanted = plan.table_terms
    clauses = charter_clauses(plan, members, (FULL_QUORUM,) * wanted.full_quorum)
    draft = Charter(plan.table, plan.game, plan.settings, plan.terms, members, tuple(seats), clauses)
    return Offer(draft, plan.seats, wanted.witnesses) if draft.version > 1 or not plan.clauses else None
