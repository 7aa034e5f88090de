from types import SimpleNamespace

from p2pliar.client.messages import Have, to_bytes
from p2pliar.client.switchboard import GREETING_BURST, Switchboard

PEER = bytes(32)


def connected():
    heard, notices = [], []
    switchboard = Switchboard(notices.append)
    switchboard.link_up(PEER)
    switchboard.connect(
        SimpleNamespace(
            link_up=lambda _: None, hear=lambda _, each: heard.append(each), name_of=lambda _: "Mal"
        )
    )
    return switchboard, heard, notices


def test_an_invalid_message_is_refused_and_its_sender_named_once():
    switchboard, heard, notices = connected()
    for data in (b"", b"\xff", b"\x00\xc1", b"\x02" + b"\x91" * 5000):
        switchboard.message(PEER, data)
    assert heard == [] and len(notices) == 1 and "Mal" in notices[0]


def test_a_link_cannot_ask_for_the_whole_record_again_and_again():
    switchboard, heard, notices = connected()
    for _ in range(10 * GREETING_BURST):
        switchboard.message(PEER, to_bytes(Have(b"match", b"")))
    assert GREETING_BURST <= len(heard) < 2 * GREETING_BURST and "too many" in notices[0]
