"""A table and its lobby as front ends see them, drawn again only when they have changed."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from crypto.signing import fingerprint
from p2pliar.client import party_view
from p2pliar.client.cards_view import cards_state
from p2pliar.client.match_view import MatchPainter
from p2pliar.client.party_state import Sidelines
from p2pliar.client.ports import Store
from p2pliar.client.runner import TableRunner
from p2pliar.client.state import ChatLine, LobbySeat, LobbyState, Person, State, TableState
from p2pliar.plain_text import distinct_names, harmless
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.plan import Plan
from p2pliar.table.table import Table

# Links take a moment to form, and until then whoever was dialled first carries them all.
CARRYING_GRACE = 3.0


class TablePainter:
    def __init__(self, runner: TableRunner, store: Store) -> None:
        self._runner = runner
        self._store = store
        self._carrying_since: dict[bytes, float] = {}
        self._drawn_from: object = None
        self._drawn: tuple[TableState, LobbyState] | None = None
        self._names: Mapping[bytes, str] = {}
        self._match: MatchPainter | None = None
        self._painted: State | None = None

    def paint(self, home: State) -> State:
        """While a match's files open, the screen stays as it was: the lobby is already the next match's."""
        table = self._runner.table
        if self._painted is None or not (table and table.matches.opening):
            self._painted = self._paint(home)
        return self._painted

    def _paint(self, home: State) -> State:
        runner, table = self._runner, self._runner.table
        match = table.matches.current if table and not table.in_lobby else None
        drawn = self._draw(table, table.lobby.plan) if table and table.welcomed and table.lobby.plan else None
        if drawn is None or (runner.busy == "returning" and table and table.matches.current is None):
            return replace(home, screen="connecting", busy=runner.busy)
        shown, mine = drawn[0], next(person.fingerprint for person in drawn[0].people if person.me)
        if table is None or match is None:
            return replace(home, screen="lobby", fingerprint=mine, table=shown, lobby=drawn[1])
        if self._match is None or self._match.match is not match:
            self._match = MatchPainter(match, runner.record)
        sidelines = Sidelines() if table.preferences.unattended else party_view.sidelines(table, self._names)
        return replace(
            home,
            screen="match",
            fingerprint=mine,
            table=shown,
            match=self._match.paint(runner.notes, table.lobby.devices, sidelines),
        )

    def _draw(self, table: Table, plan: Plan) -> tuple[TableState, LobbyState] | None:
        lobby, chat, info, me = table.lobby, table.chat, self._runner.info, table.lobby.me.key
        self._carrying_since = {key: self._carrying_since.get(key, table.now) for key in info.carriers}
        carriers = {key for key, since in self._carrying_since.items() if table.now - since >= CARRYING_GRACE}
        talk = (chat.lines[-1] if chat.lines else None, frozenset(chat.muted))
        people = (lobby.me, lobby.present, lobby.leader, table.links.reachable, carriers, lobby.devices.known)
        points = party_view.side_points(table, self._names)
        party = (
            lobby.house,
            lobby.stances.known,
            tuple(table.party.reactions),
            points,
            tuple(lobby.sent_away),
        )
        cards = cards_state(table, plan)
        source = (people, plan, cards, info, talk, party, len(table.matches.results))
        if source != self._drawn_from and me in lobby.present:
            names = self._names = _shown_names(lobby, plan)
            lines = (line for line in chat.lines if line.author not in chat.muted)
            shown = TableState(
                harmless(plan.table),
                info.invite,
                info.port,
                info.private,
                self._people(table, plan, names, carriers),
                tuple(
                    ChatLine(
                        each.number,
                        each.author.hex(),
                        names.get(each.author, "?"),
                        each.text,
                        each.author == me,
                    )
                    for each in lines
                ),
                party_view.scores(table.matches.results, me),
                lobby.phones_welcome,
                info.url if lobby.phones_welcome else "",
                info.far_url if lobby.phones_welcome else "",
                info.entrance,
                lobby.house.winner_stays,
                tuple(
                    Person(key.hex(), names.get(key, "?"), fingerprint(key))
                    for key in plan.removed
                    if key not in lobby.sent_away
                ),
                party_view.reactions(table, names),
                points,
            )
            self._drawn_from, self._drawn = source, (shown, replace(_lobby(lobby, plan, names), cards=cards))
        return self._drawn

    def _people(
        self, table: Table, plan: Plan, names: Mapping[bytes, str], carriers: Collection[bytes]
    ) -> tuple[Person, ...]:
        lobby, reachable = table.lobby, {table.lobby.me.key, *table.links.reachable}
        house, screens = lobby.house, {key for key in lobby.present if lobby.stance_of(key).screen}
        watching = {key for key, each in lobby.present.items() if each.watching or house.is_stood_up(key)}
        line = () if table.tournament else dict.fromkeys([*house.queue, *plan.line])
        queue = [key for key in line if key in lobby.present and key not in (*plan.players, *watching)]
        return tuple(
            Person(
                id=key.hex(),
                name=name,
                fingerprint=fingerprint(key),
                me=key == lobby.me.key,
                leads=key == lobby.leader and key not in screens,
                seated=key in plan.players,
                watching=key in watching,
                ready=lobby.offer is not None and presence.ready == lobby.offer.revision,
                reachable=key in reachable,
                muted=key in table.chat.muted,
                new_key=self._store.has_new_key(presence.name, key),
                witness=key in plan.witnesses,
                older=presence.older,
                carries=key in carriers,
                phone=lobby.devices.of(key).phone,
                served_by=lobby.devices.of(key).served_by.hex(),
                screen=key in screens,
                stood_up=house.is_stood_up(key),
                waiting=queue.index(key) + 1 if key in queue else 0,
            )
            for key, name in names.items()
            if (presence := lobby.present.get(key)) and (key in plan.line or key in reachable)
        )


def _shown_names(lobby: Lobby, plan: Plan) -> dict[bytes, str]:
    """Namesakes are numbered in seat order, as in the match, and then in order of arrival."""
    known = lobby.others | {lobby.me.key: lobby.me}
    here = (key for key in plan.line if key in lobby.present)
    keys = [key for key in dict.fromkeys([*plan.players, *here, *lobby.present, *known]) if key in known]
    return dict(zip(keys, distinct_names(known[key].name for key in keys), strict=True))


def _lobby(lobby: Lobby, plan: Plan, names: Mapping[bytes, str]) -> LobbyState:
    leader, offer, unready = (lobby.leader or b"").hex(), lobby.offer, lobby.unready()
    shown = iter(
        distinct_names([*(names.get(key, "?") for key in plan.players), *(bot.name for bot in plan.bots)])
    )
    seats = [
        LobbySeat(next(shown), key.hex(), None, bool(offer) and key not in unready, key == lobby.me.key)
        for key in plan.players
    ]
    seats += [LobbySeat(next(shown), leader, bot.level, True) for bot in plan.bots]
    return LobbyState(
        game=plan.game,
        options=plan.options,
        terms=plan.table_terms,
        seats=(*seats, *[None] * plan.free),
        seat_counts=plan.seat_counts,
        revision=offer.revision.hex() if offer else "",
        leading=lobby.leading,
        seated=lobby.member,
        ready=bool(lobby.me.ready),
        unready=tuple(key.hex() for key in unready),
        witnessing=lobby.role == "witness",
        party=lobby.house.party,
    )
