"""What clients say on a link. The first byte picks raw bytes, or a soundly signed presence or chat line."""

from p2pliar.log.local_table import local_charter, local_key
from p2pliar.protocol.wire import Malformed, encode
from p2pliar.table import messages
from p2pliar.table.lobby import chat, presence
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.plan import plan_after, with_witnesses
from p2pliar.table.messages import Batch, Chat, Done, Have, Present, Statement

_TABLE = bytes(16)
_ME, _OTHER = local_key(1), local_key(0)
_SIGNED = {1: (Present, presence.LABEL), 2: (Chat, chat._LABEL)}


def _signed(selector, content):
    kind, label = _SIGNED[selector]
    return messages.to_bytes(kind(Statement(_OTHER.public, content, _OTHER.sign(label, _TABLE + content))))


def samples():
    contents = [(2, encode(chat.Remark(1, "Hello")))]
    for game, owners in (("lair", [0, 1, 0]), ("dice", [0, 1]), ("poker", [0, 1])):
        charter = local_charter(game, owners)
        for playing in (None, charter):
            said = presence.Presence(
                _OTHER.public, 1, "Ann", bytes(32), playing=playing, plan=plan_after(charter)
            )
            contents.append((1, encode(said)))
    witnessed = local_charter("poker", [0, 1], version=2, witnesses=1, full_quorum=True)
    plan = with_witnesses(plan_after(witnessed), [witnessed.members[2].key])
    said = presence.Presence(
        _OTHER.public, 1, "Ann", witnessed.members[0].nonce, playing=witnessed, plan=plan
    )
    contents.append((1, encode(said)))
    plain = [Have(bytes(32), bytes(16)), Batch(bytes(32), (b"entry",)), Done(bytes(32))]
    raw = [*map(messages.to_bytes, plain), *(_signed(*each) for each in contents[:2])]
    return [b"\0" + each for each in raw] + [bytes([selector]) + content for selector, content in contents]


def feed(data):
    selector = sum(data[:1]) % 3
    lobby = Lobby(_ME, _TABLE, "Me", 1, bytes)
    try:
        match messages.from_bytes(_signed(selector, data[1:]) if selector else data[1:]):
            case Present(statement):
                lobby.hear(statement, 0.0)
            case Chat(statement):
                chat.ChatRoom(_ME, _TABLE, 1).hear(statement, [_OTHER.public], 0.0)
    except Malformed:
        return False
    lobby.settle([_OTHER.public], 0.0)
    if lobby.offer:
        lobby.agree(lobby.offer.revision)
    if charter := lobby.agreed_match(0.0) or lobby.running_match():
        charter.check()
    return True
