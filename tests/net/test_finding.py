import asyncio
import socket
from dataclasses import replace

import pytest

from net import errors, finding
from net.address import Address, Contact
from net.finding import choose, locate
from net.invite import Invite
from net.limits import DEFAULT_PORT
from net.listing import NearbyTable, encode_listing, merged, parse_listing

INVITE = Invite(Contact((Address("100.64.0.7", 4800),), Address("relay.example", 1)), bytes(16))


def table(name, number=0, **changes):
    listed = NearbyTable(f"{number:02x}" * 16, name, "dice", INVITE, False, 1, 4, 1, False, name)
    return replace(listed, **changes)


def located(where):
    return asyncio.run(locate(where, bind="127.0.0.1", mdns=False))


@pytest.mark.parametrize(
    ("where", "host", "port"),
    [
        ("100.64.0.7", "100.64.0.7", DEFAULT_PORT),
        ("100.64.0.7:4800", "100.64.0.7", 4800),
        ("den-pc", "den-pc", DEFAULT_PORT),
        ("den-pc:4800", "den-pc", 4800),
        (" `Den-PC.local.:4800` ", "den-pc.local", 4800),
        ("[fd7a::7]:4800", "fd7a::7", 4800),
        ("[FD7A:0::7]", "fd7a::7", DEFAULT_PORT),
        ("fd7a::7", "fd7a::7", DEFAULT_PORT),
        ("[fe80::7%eth0]:4800", "fe80::7%eth0", 4800),
        ("[::ffff:100.64.0.7]:4800", "100.64.0.7", 4800),
        ("zoë.example", "xn--zo-ija.example", DEFAULT_PORT),
        ("p2pl1.example", "p2pl1.example", DEFAULT_PORT),
    ],
)
def test_every_form_of_address_is_understood(where, host, port):
    invite = located(where)
    assert invite == Invite(Contact((Address(host, port),)))
    assert located(str(invite)) == invite


@pytest.mark.parametrize(
    "where",
    [None, "", "Dr. Who", "den-pc:", "den-pc:0", "den-pc:99999", "[fd7a::7", "10.1", "1.2.3.256", "0.0.0.0",
     "224.0.0.251", "a..b", "x" * 300, "\0", "\ud800", "\x1b[2J"],
)  # fmt: skip
def test_what_is_no_address_is_a_wrong_call_in_harmless_words(where):
    with pytest.raises(errors.BadSetting) as caught:
        located(where)
    assert str(caught.value).isprintable()


@pytest.mark.parametrize("name", ["Dr. Who", "骰" * 22, "🎲" * 64, "a=b\0\n", ""])
def test_any_name_fits_an_mdns_entry(name):
    listed = table(name, private=True, playing=True)
    text = encode_listing(listed)
    assert all(len(key) + 1 + len(value) <= 255 for key, value in text.items())
    assert parse_listing(text, ["100.64.0.7"], 4800) == listed


def test_an_mdns_entry_never_holds_the_secret():
    secret = b"sixteen byte key"
    text = encode_listing(table("Den", invite=replace(INVITE, secret=secret), private=True))
    assert secret not in b"".join(text.values())
    assert parse_listing(text, [], 1).invite == INVITE


def test_twins_are_told_apart_and_one_table_is_listed_once():
    tables = merged([table("Den", 1), table("Den", 2), table("Den", 1), table("Attic", 3)])
    assert [each.label for each in tables] == ["Attic", "Den #0101", "Den #0202"]
    assert choose(tables, "den #0202") == tables[2]
    assert choose(tables, " ATTIC") == choose(tables[:1], "") == tables[0]
    assert choose(tables, "Cellar") is choose([], "") is None
    for ambiguous in ("Den", ""):
        with pytest.raises(errors.SeveralTables, match="'Den #0101', 'Den #0202'"):
            choose(tables, ambiguous)


@pytest.fixture
def nearby(monkeypatch):
    """Stands in for mDNS, which tests/hosts tries for real, and for a DNS that knows only den-pc."""
    tables, asked = [], []

    class Browser:
        def __init__(self, *_, **__):
            self.tables, self.failure = tables, ""

        async def start(self):
            pass

        close = start

    def look_up(name, *_, **__):
        asked.append(name)
        return [(0, 0, 0, "", ("100.64.0.9", 0))] if name == "den-pc" else []

    monkeypatch.setattr(finding, "Browser", Browser)
    monkeypatch.setattr(finding, "_GLANCE", 0.01)
    monkeypatch.setattr(finding, "_SEARCH", 0.02)
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return tables, asked


@pytest.mark.parametrize(
    "name", ["den-pc", "Dr. Who", "p2pl1 night", "a:1", "Lair 1.2.3.4", "Room 2024", "1.2", "骰" * 22, None]
)
def test_a_tables_name_comes_before_a_host_or_a_broken_invite_and_is_not_looked_up(nearby, name):
    tables, asked = nearby
    tables.append(table(name or "Den"))
    assert asyncio.run(locate(name)) == INVITE
    assert asked == []


def test_a_name_that_no_table_has_is_a_host_or_is_explained(nearby):
    with pytest.raises(errors.NoSuchTable, match=r"No table is nearby\. Most VPNs"):
        asyncio.run(locate(None))
    nearby[0].append(table("Attic"))
    assert asyncio.run(locate("den-pc:4800")).contact.addresses == (Address("den-pc", 4800),)
    with pytest.raises(errors.NoSuchTable, match=r"is called 'Atic'\. Give one of these names: 'Attic'"):
        asyncio.run(locate("Atic"))
    with pytest.raises(errors.DamagedInvite):
        asyncio.run(locate(str(INVITE)[:50]))


@pytest.mark.parametrize("where", ["127.0.0.1:99999", "[::1]:0"])
def test_an_ip_with_a_bad_port_is_not_taken_for_a_tables_name(where, monkeypatch):
    monkeypatch.setattr(finding, "_Search", None)
    with pytest.raises(errors.BadSetting, match="is no port"):
        asyncio.run(locate(where, bind="127.0.0.1"))
