"""Who is at the table, who leads, and whether all have agreed to a match.

The leader only proposes. Every peer builds the charter for itself, from the plan and from what each member
signed, and a ready mark is the hash of that charter. So nobody starts a match that they have not seen.
"""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from crypto.signing import SigningKey
from languages import _
from p2pliar.errors import UserError
from p2pliar.games.decks import OwnDeck
from p2pliar.protocol.charter import NONCE_RANDOMNESS, Charter, version_2_nonce
from p2pliar.protocol.decks import DeckLabel
from p2pliar.protocol.wire import Malformed
from p2pliar.table.allowance import Allowance
from p2pliar.table.decks.choice import can_deal, keeping_cards_fit
from p2pliar.table.lobby import devices, stance
from p2pliar.table.lobby.arranging import in_line, seated
from p2pliar.table.lobby.bulletins import Bulletins
from p2pliar.table.lobby.house import House, after_match, rotated
from p2pliar.table.lobby.offer import Offer, offer_of
from p2pliar.table.lobby.plan import (
    MAX_PEOPLE,
    Plan,
    with_bans_lifted,
)
from p2pliar.table.lobby.presence import LABEL, WITNESSING, Presence
from p2pliar.table.lobby.twins import TwinWatch
from p2pliar.table.messages import Statement, believe, state
from p2pliar.table.setup import Role

ABSENCE_GRACE = 4.0
# A ready mark that is withdrawn can cross with the start on the wire. For so long, the start wins.
CROSSING_GRACE = 5.0
NEWS_BURST = 40
NEWS_PER_SECOND = 10.0
_LAST_COUNTER = 2**63


class Lobby:
    """Change it, then call `settle`, and send `news` to every link."""

    def __init__(
        self, key: SigningKey, table: bytes, name: str, counter: int, random: Callable[[int], bytes]
    ) -> None:
        """`counter` should be above any that this key has used at this table; the time of day will do."""
        self._random = random
        self.me = Presence(key.public, counter, name, self._new_nonce())
        self.twins = TwinWatch()
        self.devices = Bulletins(devices.Device(), devices.LABEL, key, table, counter)
        self.stance = stance.Stance()
        self.stances = Bulletins(self.stance, stance.LABEL, key, table, counter)
        self.house = House()
        self.sent_away: dict[bytes, float] = {}
        """The bans that this peer, as leader, will lift, and when."""
        self.decks: dict[DeckLabel, OwnDeck] = {}
        """Those that this peer holds and has checked."""
        self.plan: Plan | None = None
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
        self._plain: Statement | None = None
        """This peer's latest statement that an older client can read."""
        self._under_own_key: deque[Statement] = deque(maxlen=NEWS_BURST)
        self._seen: dict[bytes, float] = {}
        self._allowances: dict[bytes, Allowance] = {}
        self._own_allowance = Allowance(NEWS_BURST, NEWS_PER_SECOND)
        self._agreed: dict[Charter, float] = {}

    @property
    def leading(self) -> bool:
        return self.leader == self.me.key

    @property
    def phones_welcome(self) -> bool:
        return not any(self.devices.of(key).refuses_phones for key in (self.me.key, self.leader))

    @property
    def member(self) -> bool:
        """Whether the match on offer needs this peer, for its player, for its bots or as a witness."""
        return self.offer is not None and self.offer.draft.peer_with(self.me.key) is not None

    @property
    def role(self) -> Role:
        """What this peer asks to be. To the match, a screen is a spectator."""
        return "witness" if WITNESSING in self.me.offers else "spectator" if self.me.watching else "player"

    def ask_to_be(self, role: Role) -> None:
        self.change(watching=role != "player", offers=(WITNESSING,) * (role == "witness"))
        self.take_stance(screen=role == "screen")
        if role == "player" and self.house.is_stood_up(self.me.key):
            self.take_stance(seat_requests=self.stance.seat_requests + 1)

    def take_stance(self, **changes: Any) -> None:
        self.stance = replace(self.stance, **changes)

    def stance_of(self, key: bytes) -> stance.Stance:
        return self.stance if key == self.me.key else self.stances.of(key)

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
            if statement not in self._under_own_key:
                self._under_own_key.append(statement)
                self.change(counter=self.twins.hear(presence, self.me.counter, now))
            return False
        known = self.others.get(author)
        if known is None:
            self._make_room()
        elif known.counter >= presence.counter:
            return False
        allowance = self._allowances.setdefault(author, Allowance(10 * NEWS_BURST, 2 * NEWS_PER_SECOND))
        if not allowance.spend(now):
            return False
        self.others[author], self._statements[author], self._seen[author] = presence, statement, now
        return True

    def change(self, **changes: Any) -> None:
        self.me = replace(self.me, **changes)

    def edit(self, change: Callable[[Plan], Plan]) -> None:
        if not (self.leading and self.plan):
            raise UserError(_("Only the table's leader can change that. Ask them in the chat."))
        self.plan = keeping_cards_fit(self.plan, change(self.plan))

    def agree(self, revision: bytes) -> None:
        dealable = self.plan is not None and can_deal(self.plan, self.decks)
        if self.offer and self.member and dealable and revision == self.offer.revision:
            self.change(ready=revision)

    def enter(self, charter: Charter) -> None:
        """This peer now plays or watches the match."""
        self._agreed.clear()
        self.change(playing=charter, ready=b"", nonce=self._new_nonce())
        if self.plan:
            self.plan = replace(self.plan, elastic=True)

    def rotate(self, charter: Charter, winners: Collection[int]) -> None:
        """After a match, the leader gives its seats to those who have been waiting."""
        plan, house = self.plan, self.house
        if self.leading and plan and not house.has_played(charter.match_id):
            self.house = after_match(house, charter.match_id)
            keys = {n: charter.members[seat.peer].key for n, seat in enumerate(charter.seats) if not seat.bot}
            if any(key in self.present and key not in plan.players for key in house.queue):
                self.house = rotated(self.house, keys.values(), [keys[n] for n in winners if n in keys])
                self.plan = replace(plan, players=())

    def settle(self, reachable: Collection[bytes], now: float) -> None:
        self._seen.update((key, now) for key in reachable if key in self.others)
        self._remember_agreement(now)
        removed = self.plan.removed if self.plan else ()
        self.present = {
            key: presence
            for key, presence in self.others.items()
            if not presence.gone and key not in removed and now - self._seen[key] < ABSENCE_GRACE
        }
        self._lift_bans(now)
        self._follow_or_lead(reachable)
        self.present[self.me.key] = self.me
        offer = offer_of(self.plan, self.leader, self.present) if self.plan and self.leader else None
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
        if self._plain is None and not self.me.fits_version_1:
            # Others send nothing of version 2 until they have read a nonce that says so.
            self._sign(replace(self.me, playing=None, plan=None, offers=()))
        statement = self._statements[self.me.key] = self._sign(self.me)
        self._told = self.me
        return statement

    def statements_for(self, peer: bytes) -> list[Statement]:
        """The leader's comes first, since a newcomer takes up the first plan that it hears."""
        gone = (key for key, presence in self.others.items() if presence.gone)
        keys = dict.fromkeys([self.leader or self.me.key, *self.present, *gone, peer])
        return [statement for key in keys if (statement := self.readable(peer, key))]

    def readable(self, reader: bytes, author: bytes) -> Statement | None:
        """An older client refuses what it does not know, so that goes only to those known to be newer."""
        written = self._told if author == self.me.key else self.others.get(author)
        if written and (written.fits_version_1 or self.speaks_version_2(reader)):
            return self._statements[author]
        return self._plain if author == self.me.key else None

    def statement_playing(self, key: bytes, charter: Charter) -> Statement | None:
        """That person's signed word that they play this match at this table, while it is their latest."""
        written = self._told if key == self.me.key else self.others.get(key)
        return self._statements[key] if written and written.playing == charter else None

    def speaks_version_2(self, key: bytes) -> bool:
        return key in self.others and not self.others[key].older

    def older_people(self) -> list[bytes]:
        return [key for key, presence in self.present.items() if presence.older]

    def worth_linking(self) -> set[bytes]:
        """Spectators keep their links up themselves."""
        if self.plan is None:
            return set()
        known = (self.others[key] for key in self.plan.line if key in self.others)
        needed = {self.leader, *self.plan.witnesses}
        return {each.key for each in known if not each.gone and (not each.watching or each.key in needed)}

    def taking_part(self, reachable: Collection[bytes], charter: Charter) -> set[bytes]:
        """Someone who is at the table but has given the match up counts as missing from it."""
        return {key for key in reachable if key not in self.others or self.others[key].playing == charter}

    def _sign(self, presence: Presence) -> Statement:
        self.change(counter=self.me.counter + 1)
        statement = state(self._key, LABEL, self._table, replace(presence, counter=self.me.counter))
        self._under_own_key.append(statement)
        self._plain = statement if presence.fits_version_1 else self._plain
        return statement

    def _new_nonce(self) -> bytes:
        return version_2_nonce(self._random(NONCE_RANDOMNESS))

    def _lift_bans(self, now: float) -> None:
        over = {key for key, until in self.sent_away.items() if now >= until}
        if self.plan and over:
            self.plan = with_bans_lifted(self.plan, over)
            self.sent_away = {key: until for key, until in self.sent_away.items() if key not in over}

    def _follow_or_lead(self, reachable: Collection[bytes]) -> None:
        offering = {key: presence.plan for key, presence in self.present.items() if presence.plan}
        if offering and self.provisional:
            self.plan, self.provisional = None, False
        line = (*self.plan.line, self.me.key) if self.plan else tuple(offering)
        # A phone never leads. It links only to desktops, so without one it has nobody to lead.
        may_lead = offering.keys() if self.devices.of(self.me.key).phone else {*offering, self.me.key}
        self.leader = next((key for key in line if key in may_lead), None)
        if self.leader in offering:
            self.plan = offering[self.leader]
            self.house = self.stances.of(self.leader).house or self.house
        elif self.plan and self.leading:
            self.plan = self._arranged(self.plan, reachable)
        if self.me.plan != (plan := self.plan if self.leading else None):
            self.change(plan=plan)
        self.take_stance(house=self.house if self.leading else None)

    def _arranged(self, plan: Plan, reachable: Collection[bytes]) -> Plan:
        people = {self.me.key: self.me} | self.present
        requests = {key: self.stance_of(key).seat_requests for key in (*plan.line, *people)}
        plan = in_line(plan, people, self.others, {self.me.key, *reachable})
        plan, self.house = seated(plan, self.house, people, self.others, requests)
        return plan

    def _remember_agreement(self, now: float) -> None:
        self._agreed = {charter: at for charter, at in self._agreed.items() if now - at < CROSSING_GRACE}
        if self.offer and self.offer.full and self.me.ready == self.offer.revision:
            self._agreed[self.offer.draft] = now

    def _make_room(self) -> None:
        """Made-up keys push out only each other, and so cannot fill the table."""
        if len(self.others) >= 2 * MAX_PEOPLE:
            kept = set(self.plan.line if self.plan else ())
            kept.update(each.key for each in (self.me.playing.members if self.me.playing else ()))
            oldest = min((key for key in self._seen if key not in kept), key=self._seen.__getitem__)
            del self.others[oldest], self._statements[oldest], self._seen[oldest], self._allowances[oldest]
