from types import SimpleNamespace

import pytest

from crypto.signing import SigningKey
from net import gossip
from net.address import Address, Contact
from net.errors import BadBytes
from net.gossip import Gossip
from net.linkstate import Graph, LinkState, parse_record, sign_record
from net.redial import Redial

TABLE = bytes(16)
KEY = SigningKey(bytes(32))
CONTACT = Contact((Address("100.64.0.7", 4800),))


def graph(**claims):
    links = {peer.encode(): frozenset(each.encode() for each in others) for peer, others in claims.items()}
    return Graph(
        b"a", links[b"a"], [LinkState(peer, 1, Contact(), others, b"") for peer, others in links.items()]
    )


def letters(peers):
    return b"".join(sorted(peers)).decode()


def link():
    return SimpleNamespace(peer=bytes(32), told={}, sent=(sent := []), send=sent.append)


@pytest.mark.parametrize(
    ("claims", "reachable", "carriers"),
    [
        ({"a": ""}, "", ""),
        ({"a": "b", "b": "a"}, "b", ""),
        ({"a": "bc", "b": "ac", "c": "ab"}, "bc", ""),
        ({"a": "bcd", "b": "a", "c": "a", "d": "a"}, "bcd", "a"),
        ({"a": "b", "b": "ac", "c": "bd", "d": "c"}, "bcd", "bc"),
        ({"a": "bd", "b": "ac", "c": "bd", "d": "ac"}, "bcd", ""),
        # c has gone and left a stale record; b claims d falsely.
        ({"a": "b", "b": "ad", "c": "ab", "d": ""}, "b", ""),
        # z only watches, so it matters as a carrier but not as somebody to be cut off.
        ({"a": "b", "b": "az", "z": "b"}, "bz", ""),
        ({"a": "z", "b": "z", "z": "ab"}, "bz", "z"),
    ],
)
def test_reach_and_carriers_follow_the_links_that_both_ends_claim(claims, reachable, carriers):
    assert letters(graph(**claims).reachable()) == reachable
    assert letters(graph(**claims).carriers({b"b", b"c", b"d"})) == carriers


def test_a_record_cannot_be_altered_or_carried_to_another_table():
    record = sign_record(KEY, TABLE, 7, CONTACT, [b"b" * 32])
    assert parse_record(record.signed, TABLE) == record
    with pytest.raises(BadBytes):
        parse_record(record.signed, b"t" * 16)
    for place, byte in enumerate(record.signed):
        with pytest.raises(BadBytes):
            parse_record(record.signed[:place] + bytes([byte ^ 1]) + record.signed[place + 1 :], TABLE)


def test_an_older_record_never_replaces_a_newer_and_none_is_sent_twice():
    store, source, other = Gossip(SigningKey.generate(), TABLE), link(), link()
    for serial in (5, 4):
        store.hear(source, sign_record(KEY, TABLE, serial, CONTACT, []).signed, lambda _: 0)
        store.spread(Contact(), [source, other])
    assert store.records[KEY.public].serial == 5
    assert (len(source.sent), len(other.sent)) == (1, 2)


def test_a_peer_whose_clock_went_back_still_outbids_its_old_record():
    store = Gossip(KEY, TABLE)
    store.hear(link(), sign_record(KEY, TABLE, 2**63, Contact(), []).signed, lambda _: 0)
    store.spread(CONTACT, [])
    assert (store.records[KEY.public].serial, store.records[KEY.public].contact) == (2**63 + 1, CONTACT)


def test_a_flood_of_made_up_peers_does_not_push_out_a_member(monkeypatch):
    monkeypatch.setattr(gossip, "MAX_RECORDS", 4)
    store = Gossip(SigningKey.generate(), TABLE)
    for key in [SigningKey.generate() if number != 6 else KEY for number in range(20)]:
        store.hear(link(), sign_record(key, TABLE, 1, CONTACT, []).signed, lambda peer: peer == KEY.public)
    assert len(store.records) == 4
    assert KEY.public in store.records


@pytest.mark.parametrize(("reached_otherwise", "longest_gap"), [(False, 1), (True, 8)])
def test_a_missing_peer_is_dialled_every_second_and_one_reached_otherwise_seldom(
    reached_otherwise, longest_gap
):
    redial = Redial(defers=False)
    times = [tick / 4 for tick in range(480) if redial.due(tick / 4, reached_otherwise=reached_otherwise)]
    assert times[0] == 0
    assert times[-1] - times[-2] == longest_gap
    redial.learn(CONTACT)
    assert redial.due(times[-1], reached_otherwise=reached_otherwise)
