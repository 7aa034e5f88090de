import pytest

from p2pliar.log.local_table import local_key
from p2pliar.protocol.wire import Malformed
from p2pliar.table.lobby.chat import CHAT_BURST, MAX_CHAT, ChatRoom, Remark
from p2pliar.table.messages import state

TABLE, BOB = b"table", local_key(1)


def remark(counter, text="hello"):
    return state(BOB, "chat", TABLE, Remark(counter, text))


def test_a_line_counts_once_and_only_from_someone_present():
    room = ChatRoom(local_key(0), TABLE, 0)
    assert [room.hear(remark(1), present, 0) for present in ([], [BOB.public], [BOB.public])] == [
        False,
        True,
        False,
    ]


def test_a_client_that_ignores_the_limits_is_cut_short():
    room = ChatRoom(local_key(0), TABLE, 0)
    assert sum(room.hear(remark(n), [BOB.public], 0) for n in range(100)) == 2 * CHAT_BURST
    with pytest.raises(Malformed):
        room.hear(remark(200, "x" * (MAX_CHAT + 1)), [BOB.public], 60)


def test_a_muted_line_is_passed_on_but_not_kept():
    room = ChatRoom(local_key(0), TABLE, 0)
    room.mute(BOB.public, True)
    assert room.hear(remark(1), [BOB.public], 0) and not room.lines
