"""Who is at the table, who leads, and whether all have agreed to a match.

The leader only proposes. Every peer builds the charter for itself, from the plan and from what each member
signed, and a ready mark is the hash of that charter. So nobody starts a match that they have not seen.
"""

import secrets
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import Any

from crypto.hashing import digest, number
from crypto.signing import SigningKey
from p2pliar.client.allowance import Allowance
from p2pliar.client.lobby.plan import MAX_PEOPLE, Plan, lined_up, seating
from p2pliar.client.lobby.presence import LABEL, Presence
from p2pliar.client.messages import Statement, believe, state
from p2pliar.errors import UserError
from p2pliar.protocol.charter import Charter, Member, Seat
from p2pliar.protocol.wire import Malformed

ABSENCE_GRACE = 4.0
# A ready mark that is withdrawn can cross with the start on the wire. For so long, the start wins.
CROSSING_GRACE = 5.0
NEWS_BURST = 40
NEWS_PER_SECOND = 10.0
_LAST_COUNTER = 2**63


@dataclass(frozen=True)
class Offer:
    draft: Charter
    seats: int

    @property
    def revision(self) -> bytes:
        return digest("lobby revision", self.draft.match_id, number(self.seats))

    @property
    def full(self) -> bool:
        return len(self.draft.seats) == self.seats


class Company:
    """Change it, then call `settle`, and send `news` to every link."""

    def __init__(self, key: SigningKey, table: bytes, name: str, counter: int, plan: Plan | None) -> None:
        """`counter` must be above any that this key has used at this table; the time of day will do."""
        self.me = Presence(key.public, counter, name, secrets.token_bytes(32))
        self.plan = plan
        self.provisional = False
        """The plan is only a guess, and gives way to the first that is heard."""
        self.leader: bytes | None = None
        self.offer: Offer | None = None
        self.present: dict[bytes, Presence] = {}
        self.others: dict[bytes, Presence] = {}
        self._key = key
        self._table = table
        self._statements: dict[bytes, Statement] = {}
        self._told: Presence | None = None
        self._seen: dict[bytes, float] = {}
        self._allowances: dict[bytes, Allowance] = {}
        self._own_allowance = Allowance(NEWS_BURST, NEWS_PER_SECOND)
        self._agreed: dict[Charter, float] = {}

    @property
    def leading(self) -> bool:
        return self.leader == self.me.key

    @property
    def member(self) -> bool:
        """Whether the match on offer needs this peer, for its player or its bots."""
        return self.offer is not None and self.offer.draft.peer_with(self.me.key) is not None

    def hear(self, statement: Statement, now: float) -> bool:
        """Whether it was news, to be passed on. Raises `Malformed`."""
        author = statement.author
        if self._statements.get(author) == statement:
            return False
        presence = believe(statement, LABEL, self._table, Presence)
        if presence.key != author or not 0 <= presence.counter < _LAST_COUNTER:
            raise Malformed("it is not its author's")
        presence.check()
        if author == self.me.key:
            if presence.counter > self.me.counter:
                self.change(counter=presence.counter)
            return False
        known = self.others.get(author)
        if known is None:
            self._make_room()
        elif known.counter >= presence.counter:
            return False
        if not self._allowances.setdefault(author, Allowance(10 * NEWS_BURST, 2 * NEWS_PER_SECOND)).spend(
            now
        ):
            return False
        self.others[author], self._statements[author], self._seen[author] = presence, statement, now
        return True

    def change(self, **changes: Any) -> None:
        self.me = replace(self.me, **changes)

    def edit(self, change: Callable[[Plan], Plan]) -> None:
        if not (self.leading and self.plan):
            raise UserError("Only the table's leader can change that. Ask them in the chat.")
        self.plan = change(self.plan)

    def agree(self, revision: bytes) -> None:
        if self.offer and self.member and revision == self.offer.revision:
            self.change(ready=revision)

    def enter(self, charter: Charter) -> None:
        """This peer now plays or watches the match."""
        self._agreed.clear()
        self.change(playing=charter, ready=b"", nonce=secrets.token_bytes(32))
        if self.plan:
            self.plan = replace(self.plan, elastic=True)

    def settle(self, reachable: Collection[bytes], now: float) -> None:
        self._seen.update((key, now) for key in reachable if key in self.others)
        self._remember_agreement(now)
        removed = self.plan.removed if self.plan else ()
        self.present = {
            key: presence
            for key, presence in self.others.items()
            if not presence.gone and key not in removed and now - self._seen[key] < ABSENCE_GRACE
        }
        self._follow_or_lead(reachable)
        self.present[self.me.key] = self.me
        offer = self._draft()
        # The old one is kept for the sake of its cached hash.
        self.offer = self.offer if offer == self.offer else offer
        if self.me.ready and not (self.offer and self.me.ready == self.offer.revision):
            self.change(ready=b"")
        self.present[self.me.key] = self.me

    def agreed_match(self, now: float) -> Charter | None:
        """The match to start now, if this peer has agreed to it and so have the others."""
        self._remember_agreement(now)
        for charter in self._agreed:
            people = [self.others.get(member.key) for member in charter.members if member.key != self.me.key]
            if any(person and person.playing == charter for person in people):
                return charter
            if self.offer and charter == self.offer.draft and self.me.ready and not self.unready():
                return charter
        return None

    def running_match(self) -> Charter | None:
        """The match to watch: the leader's, or for a leader without a seat that of the players."""
        if self.plan is None or self.leader is None:
            return None
        for key in self.plan.players if self.leading else (self.leader,):
            if key != self.me.key and key in self.present and self.present[key].playing:
                return self.present[key].playing
        return None

    def unready(self) -> list[bytes]:
        if self.offer is None:
            return []
        people = self.present | {self.me.key: self.me}
        revision = self.offer.revision
        return [each.key for each in self.offer.draft.members if people[each.key].ready != revision]

    def news(self, now: float) -> Statement | None:
        """This peer's presence, signed afresh, if it has changed. A flurry of changes is spread out."""
        if self.me == self._told or not (self._own_allowance.spend(now) or self.me.gone):
            return None
        self.change(counter=self.me.counter + 1)
        self._told = self.me
        self._statements[self.me.key] = state(self._key, LABEL, self._table, self.me)
        return self._statements[self.me.key]

    def statements_for(self, peer: bytes) -> list[Statement]:
        """The leader's comes first, since a newcomer takes up the first plan that it hears."""
        gone = (key for key, presence in self.others.items() if presence.gone)
        keys = dict.fromkeys([self.leader or self.me.key, *self.present, *gone, peer])
        return [self._statements[key] for key in keys if key in self._statements]

    def _follow_or_lead(self, reachable: Collection[bytes]) -> None:
        offering = {key: presence.plan for key, presence in self.present.items() if presence.plan}
        if offering and self.provisional:
            self.plan, self.provisional = None, False
        line = (*self.plan.line, self.me.key) if self.plan else tuple(offering)
        self.leader = next((key for key in line if key in offering or key == self.me.key), None)
        if self.leader in offering:
            self.plan = offering[self.leader]
        elif self.plan:
            self.plan = self._arranged(self.plan, reachable)
        if self.me.plan != (plan := self.plan if self.leading else None):
            self.change(plan=plan)

    def _arranged(self, plan: Plan, reachable: Collection[bytes]) -> Plan:
        people = {self.me.key: self.me} | self.present
        here = [key for key in people if key in reachable or key in plan.line or key == self.me.key]
        plan = lined_up(plan, here, {key for key, presence in self.others.items() if presence.gone})
        return seating(plan, [key for key in plan.line if key in people and not people[key].watching])

    def _draft(self) -> Offer | None:
        plan = self.plan
        if plan is None or self.leader is None:
            return None
        keys = list(dict.fromkeys([*plan.players, *([self.leader] if plan.bots else [])]))
        if not all(key in self.present for key in keys):
            return None
        members = tuple(Member(key, self.present[key].nonce, self.present[key].name) for key in keys)
        seats = [Seat(peer, members[peer].name, None) for peer in range(len(plan.players))]
        seats += [Seat(keys.index(self.leader), bot.name, bot.level) for bot in plan.bots]
        draft = Charter(plan.table, plan.game, plan.settings, plan.terms, members, tuple(seats))
        return Offer(draft, plan.seats)

    def _remember_agreement(self, now: float) -> None:
        self._agreed = {charter: at for charter, at in self._agreed.items() if now - at < CROSSING_GRACE}
        if self.offer and self.offer.full and self.me.ready == self.offer.revision:
            self._agreed[self.offer.draft] = now

    def _make_room(self) -> None:
        """Made-up keys push out only each other, and so cannot fill the table."""
        if len(self.others) >= 2 * MAX_PEOPLE:
            line = self.plan.line if self.plan else ()
            oldest = min((key for key in self._seen if key not in line), key=self._seen.__getitem__)
            del self.others[oldest], self._statements[oldest], self._seen[oldest], self._allowances[oldest]
