"""The lobby and the chat on the links: what is said, what is passed on, and to whom."""

from p2pliar.table.effects import Emit, WarnOlder
from p2pliar.table.links import Links
from p2pliar.table.lobby.chat import ChatRoom
from p2pliar.table.lobby.devices import Device
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.messages import Chat, OnDevice, OnStance, Present, Said

# Not translated: it is sent to clients that speak only English.
UPGRADE_REMARK = (
    "(Automatic.) This table uses protocol version 2, which your p2pliar cannot follow. Please upgrade it."
)
"""Part of the wire, since the clients that it is for cannot word it themselves."""


class Talk:
    def __init__(self, lobby: Lobby, chat: ChatRoom, links: Links, emit: Emit) -> None:
        self._lobby = lobby
        self._chat = chat
        self._links = links
        self._emit = emit

    def introduce(self, peer: bytes) -> None:
        for statement in self._lobby.statements_for(peer):
            self._links.send(peer, Present(statement))
        for statement in self._lobby.devices.statements.values():
            self._links.send(peer, OnDevice(statement))
        for statement in self._lobby.stances.statements.values():
            self._links.send(peer, OnStance(statement))

    def hear(self, peer: bytes, message: Said, now: float) -> bool:
        """Whether it was news. Raises `Malformed`."""
        lobby, statement = self._lobby, message.statement
        if not isinstance(message, Present):
            if isinstance(message, Chat):
                news = self._chat.hear(statement, lobby.present, now)
            else:
                bulletins = lobby.devices if isinstance(message, OnDevice) else lobby.stances
                news = bulletins.hear(statement, lobby.others)
            others = (each for each in self._links.direct if each not in (peer, statement.author))
            self._links.spread(message, others if news else ())
            return news
        could_read_all = lobby.speaks_version_2(statement.author)
        if not lobby.hear(statement, now):
            return False
        self._pass_on(statement.author, peer)
        if (
            statement.author in self._links.direct
            and lobby.speaks_version_2(statement.author) > could_read_all
        ):
            self.introduce(statement.author)
            self._links.send_held(statement.author)
        return True

    def tell_news(self, now: float) -> None:
        stance = self._lobby.stances.report(self._lobby.stance)
        if statement := self._lobby.news(now):
            self._pass_on(statement.author, statement.author)
            # Only someone whose presence has come is listened to, so it must follow that.
            if device := self._lobby.devices.statements.get(statement.author):
                self._links.spread(OnDevice(device), self._links.direct)
            stance = self._lobby.stances.statements.get(statement.author)
        if stance:
            self._links.spread(OnStance(stance), self._links.direct)

    def tell_device(self, device: Device) -> None:
        if statement := self._lobby.devices.report(device):
            self._links.spread(OnDevice(statement), self._links.direct)

    def say(self, text: str, now: float) -> None:
        if statement := self._chat.say(text, now):
            self._links.spread(Chat(statement), self._links.direct)

    def tell_older_to_upgrade(self) -> None:
        """A program sees no chat, and a client behind a router cannot be dialled, so both ways are tried."""
        lobby = self._lobby
        for peer in lobby.older_people():
            if (link := self._links.direct.get(peer)) and not link.told_to_upgrade:
                link.told_to_upgrade = True
                self._emit(WarnOlder(peer))
                if lobby.leading or lobby.leader in lobby.older_people():
                    self._links.send(peer, Chat(self._chat.aside(UPGRADE_REMARK)))

    def _pass_on(self, author: bytes, source: bytes) -> None:
        for peer in self._links.direct:
            if peer not in (source, author) and (statement := self._lobby.readable(peer, author)):
                self._links.send(peer, Present(statement))
