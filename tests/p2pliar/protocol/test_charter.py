from dataclasses import replace

import pytest

from p2pliar.log.local_table import local_charter
from p2pliar.protocol.charter import (
    FULL_QUORUM,
    MAX_NAME,
    MAX_TURN_CLOCK,
    MAX_WITNESSES,
    Charter,
    Clause,
    LaterCharter,
    Seat,
    Setting,
    Terms,
    speaks_version_2,
    version_2_nonce,
)
from p2pliar.protocol.wire import Malformed, decode, encode, pack, unpack

CHARTER = local_charter("lair", [0, 1, 1])
SECOND = local_charter("lair", [0, 1, 1], version=2)
LONG = "x" * (MAX_NAME + 1)


def with_settings(**values):
    return {"settings": tuple(Setting(*each) for each in (CHARTER.options | values).items())}


def with_member(**changes):
    return {"members": (CHARTER.members[0], replace(CHARTER.members[1], **changes))}


def with_seat(*fields):
    return {"seats": (*CHARTER.seats[:2], Seat(*fields))}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"game": "chess"}, "unknown game"),
        ({"settings": CHARTER.settings[1:]}, "options are wrong"),
        ({"settings": CHARTER.settings[::-1]}, "options are wrong"),
        (with_settings(hand=5), "no such value"),
        (with_settings(hand="4"), "no such value"),
        (with_settings(characters="secret", mix="random"), "cannot go together"),
        ({"seats": CHARTER.seats[:2]}, "number of seats"),
        ({"terms": Terms(turn_clock=-1)}, "turn clock"),
        ({"terms": Terms(turn_clock=MAX_TURN_CLOCK + 1)}, "turn clock"),
        (with_member(key=b"short"), "wrong size"),
        (with_member(nonce=b""), "wrong size"),
        (with_member(key=CHARTER.members[0].key), "share a key"),
        (with_seat(2, "Nobody's", None), "peers and seats differ"),
        ({"seats": CHARTER.seats[:1] * 3}, "peers and seats differ"),
        ({"clauses": (FULL_QUORUM,)}, "clauses need version 2"),
        ({"table": LONG}, "too long"),
        (with_member(name=LONG), "too long"),
        (with_seat(1, LONG, None), "too long"),
        (with_seat(1, "Bot", LONG), "too long"),
    ],
)
def test_a_charter_that_cannot_be_played_is_refused(changes, reason):
    with pytest.raises(Malformed, match=reason):
        replace(CHARTER, **changes).check()


def test_the_match_id_changes_with_every_part_of_the_charter():
    changes = [{}, {"table": "Other"}, {"terms": Terms(strict=True)}, with_settings(hand=6)]
    changes += [with_member(nonce=bytes(32)), with_member(key=bytes(32)), with_member(name="Eve")]
    changes += [with_seat(0, "Bot 2", "casual"), with_seat(1, "Bot 2", "sharp"), {"game": "dice"}]
    assert len({replace(CHARTER, **each).match_id for each in changes}) == len(changes)


def test_a_charter_keeps_its_match_id_over_the_wire():
    assert decode(Charter, encode(CHARTER)).match_id == CHARTER.match_id


def test_peers_are_found_by_key_and_seats_by_peer():
    assert [CHARTER.peer_with(key) for key in (CHARTER.members[1].key, bytes(32))] == [1, None]
    assert [CHARTER.seats_of(peer) for peer in (0, 1)] == [(0,), (1, 2)]


def test_a_nonce_says_version_2_only_by_the_digest_of_its_start():
    nonce = version_2_nonce(bytes(range(24)))
    assert speaks_version_2(nonce) and len(nonce) == 32
    assert not any(
        map(speaks_version_2, [b"", nonce[:24], nonce[:-1] + b"x", b"x" + nonce[1:], nonce + b"x"])
    )


def test_one_older_nonce_holds_the_match_at_version_1_and_changes_its_id():
    mixed = replace(SECOND, members=(SECOND.members[0], CHARTER.members[1]))
    assert (SECOND.version, mixed.version) == (2, 1) and mixed.match_id != SECOND.match_id


def test_a_charter_keeps_the_released_shape_until_it_has_a_clause():
    full = replace(SECOND, clauses=(FULL_QUORUM,))
    assert [len(unpack(encode(each))) for each in (CHARTER, SECOND, full)] == [6, 6, 7]
    assert decode(Charter, encode(full)).full_quorum and not SECOND.full_quorum
    assert SECOND.fits_version_1 and not full.fits_version_1
    with pytest.raises(Malformed, match="shortest"):
        decode(Charter, pack((*unpack(encode(SECOND)), ())))


def test_a_witness_is_a_member_with_no_seat():
    charter = local_charter("poker", [0, 1], version=2, witnesses=MAX_WITNESSES)
    assert (charter.seated, charter.witnesses) == ((0, 1), tuple(range(2, 2 + MAX_WITNESSES)))
    assert not charter.fits_version_1
    with pytest.raises(Malformed, match="over 8 witnesses"):
        local_charter("poker", [0, 1], version=2, witnesses=MAX_WITNESSES + 1)


@pytest.mark.parametrize(
    ("clauses", "error", "reason"),
    [
        ((FULL_QUORUM, FULL_QUORUM), Malformed, "out of order"),
        ((Clause(FULL_QUORUM.name, b"no"),), Malformed, "a clause is wrong"),
        ((Clause("jokers"),), LaterCharter, "later version"),
    ],
)
def test_a_clause_that_is_wrong_or_unknown_refuses_the_whole_match(clauses, error, reason):
    with pytest.raises(error, match=reason):
        replace(SECOND, clauses=clauses).check()
