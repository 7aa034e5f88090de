from dataclasses import replace

import pytest

from crypto.errors import Invalid
from p2pliar.log.local_table import local_charter, local_key
from p2pliar.protocol.entries import MAX_ENTRY, Message, entry_id, read_entry, sign
from p2pliar.protocol.wire import encode

CHARTER = local_charter("dice", [0, 1])
KEY = local_key(1)
MESSAGE = Message(1, "step", CHARTER.match_id, 0, 0, CHARTER.match_id, 1, b"body")
SIGNED = sign(KEY, MESSAGE)


def test_a_signed_message_is_read_back():
    assert read_entry(CHARTER, SIGNED.entry) == SIGNED


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"body": bytes(MAX_ENTRY)}, "too large"),
        ({"version": 2}, "another version"),
        ({"kind": "chat"}, "unknown kind"),
        ({"kind": "decision"}, "unknown kind"),
        ({"match": bytes(32)}, "another match"),
        ({"sender": -1}, "not a member"),
        ({"sender": 2}, "not a member"),
        ({"sender": 0}, "signature"),
        ({"epoch": "0"}, "should be int"),
    ],
)
def test_a_sound_signature_does_not_excuse_the_rest(changes, reason):
    with pytest.raises(Invalid, match=reason):
        read_entry(CHARTER, sign(KEY, replace(MESSAGE, **changes)).entry)


def test_no_byte_of_an_entry_can_be_changed():
    for at in range(len(SIGNED.entry)):
        entry = bytearray(SIGNED.entry)
        entry[at] ^= 1
        with pytest.raises(Invalid):
            read_entry(CHARTER, bytes(entry))


def test_a_signature_under_another_label_is_refused():
    content = encode(MESSAGE)
    with pytest.raises(Invalid, match="signature"):
        read_entry(CHARTER, KEY.sign("chat", content) + content)


def test_another_signature_on_the_same_words_is_the_same_entry():
    assert entry_id(bytes(64) + encode(MESSAGE)) == SIGNED.id != sign(KEY, replace(MESSAGE, body=b"")).id
