"""A session's table and lobby for the snapshot, drawn again only when they have changed."""

import time

from p2pliar.client.lobby.view import chat_view, lobby_view, people_view, shown_names
from p2pliar.client.recognition import Carriers, warnings_for
from p2pliar.client.session import Session
from p2pliar.client.state import Lobby, Table
from p2pliar.plain_text import harmless


class TablePainter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._carriers = Carriers()
        self._drawn_from: object = None
        self._drawn: tuple[Table | None, Lobby | None] = (None, None)

    def paint(self) -> tuple[Table | None, Lobby | None]:
        session = self._session
        company, links, chat = session.company, session.links, session.chat
        plan = company.plan
        if plan is None or company.me.key not in company.present:
            return None, None
        carriers = self._carriers.lasting(links.carriers, time.monotonic())
        talk = (chat.lines[-1] if chat.lines else None, frozenset(chat.muted))
        scores = session.scoreboard.scores
        source = (company.me, company.present, plan, company.leader, links.reachable, links.invite, carriers)
        if (source, talk, scores) != self._drawn_from:
            self._drawn_from = (source, talk, scores)
            names = shown_names(company, plan)
            has_new_key = session.recognition.has_new_key
            people = people_view(company, plan, names, links.reachable, chat.muted, has_new_key)
            table = Table(
                name=harmless(plan.table),
                invite=links.invite,
                port=links.port,
                private=links.private,
                people=people,
                chat=chat_view(chat, names, company.me.key),
                scores=scores,
                warnings=warnings_for(people, carriers, names),
            )
            self._drawn = table, lobby_view(company, plan, names)
        return self._drawn
