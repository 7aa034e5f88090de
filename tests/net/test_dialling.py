import asyncio
import errno
import random
import socket
from dataclasses import replace

import pytest

from net import errors
from net.address import Address, Contact
from net.connecting import explain, resolve
from net.dialling import Dial
from net.hello import Credentials
from net.invite import Invite, new_secret, parse_invite
from net.limits import MAX_PENDING
from net.listing import NearbyTable, merged
from net.settings import MeshSettings
from tests.net.support import LOOPBACK, Player, at, in_room, until


@in_room
async def test_four_addresses_that_swallow_packets_do_not_hold_up_the_fifth(room):
    host = await room.host()
    contact = Contact((*(room.black_hole() for _ in range(4)), *host.mesh.invite().contact.addresses))
    # Tried in turn, they would outlast the test.
    dial = Dial(Credentials(Player().key, 1), contact, None, MeshSettings(LOOPBACK).connect, timeout=10_000)
    reached = await dial.first_to_answer()
    reached.abandon()
    assert reached.address == contact.addresses[4]


@in_room
async def test_a_blocked_opener_is_explained_by_its_port_and_firewall(room):
    blocked = room.black_hole()
    dial = Dial(
        Credentials(Player().key, 1),
        Contact((room.closed_port(), blocked)),
        None,
        MeshSettings(LOOPBACK).connect,
        timeout=0.3,
    )
    with pytest.raises(errors.Firewalled, match=f"firewall lets in TCP port {blocked.port}"):
        await dial.first_to_answer()


@in_room
async def test_a_table_that_is_not_there_is_no_wrong_call(room):
    with pytest.raises(errors.NothingThere, match="No table is open at 127") as caught:
        await room.guest(at(room.closed_port()))
    assert not caught.value.wrong_call


@pytest.mark.parametrize(
    ("platform", "host", "kind", "words"),
    [
        ("darwin", "192.168.1.20", errors.LocalNetworkDenied, "Privacy & Security > Local Network"),
        ("darwin", "fe80::1%4", errors.LocalNetworkDenied, "Local Network"),
        ("darwin", "100.64.0.7", errors.NoRoute, "same network"),
        ("linux", "192.168.1.20", errors.NoRoute, "firewall lets in TCP port 4800"),
    ],
)
def test_no_route_to_a_lan_address_on_macos_names_the_setting(platform, host, kind, words):
    explained = explain(OSError(errno.EHOSTUNREACH, "No route to host"), Address(host, 4800), platform)
    assert type(explained) is kind
    assert words in str(explained)


@in_room
async def test_another_key_at_the_invites_address_is_refused_but_does_not_spoil_the_race(room):
    host, other = await room.host(), await room.host()
    invite, wrong = host.mesh.invite(), other.mesh.invite().contact.addresses[0]
    with pytest.raises(errors.WrongKey, match="new invite"):
        await room.guest(at(wrong, like=invite))
    guest = await room.guest(at(wrong, *invite.contact.addresses, like=invite))
    assert guest.up == {host.public}
    assert not other.changes


@in_room
async def test_joining_with_the_openers_own_key_says_so(room):
    host = await room.host()
    with pytest.raises(errors.Refused, match="--data-dir"):
        await room.player(host.key).mesh.join(host.mesh.invite())


@pytest.mark.parametrize(("version", "guest_told", "host_told"), [(2, "They", "You"), (0, "You", "They")])
@in_room
async def test_both_sides_learn_both_versions_and_who_should_upgrade(room, version, guest_told, host_told):
    host = await room.host()
    for _ in range(2):
        with pytest.raises(errors.OtherVersion) as caught:
            await room.guest(host.mesh.invite(), version=version)
    assert f"version 1 and you speak version {version}. {guest_told} should upgrade" in str(caught.value)
    [notice] = host.notices
    assert f"version {version} and you speak version 1. {host_told} should upgrade" in notice


@in_room
async def test_a_private_table_admits_only_holders_of_its_invite(room):
    host = await room.host(private=True)
    invite = host.mesh.invite()
    for secret, words in ((None, "is private"), (new_secret(), "Ask for a new one")):
        with pytest.raises(errors.PrivateTable, match=words):
            await room.guest(replace(invite, secret=secret))
    assert not host.changes
    assert (await room.guest(invite)).up == {host.public}
    assert repr(invite.secret) not in repr(invite)


@in_room
async def test_a_peer_who_has_moved_to_another_table_is_not_linked(room):
    host, guest = await room.table(2)
    await host.mesh.close()
    moved = room.player(host.key, port=host.mesh.port)
    await moved.mesh.open()
    await asyncio.sleep(1)
    assert not moved.changes
    assert not guest.up


@in_room
async def test_a_web_server_is_told_from_a_table(room):
    async def serve(reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with pytest.raises(errors.NotATable, match="Check the port"):
        await room.guest(at(await room.server(serve)))


@in_room
async def test_noise_web_requests_and_200_silent_connections_do_not_keep_players_out(room):
    host = await room.host()
    seated = await room.guest(host.mesh.invite())
    noise = random.Random(1).randbytes
    openings = [b"GET / HTTP/1.1\r\nHost: x\r\n\r\n", noise(5000), b"p2pliar\n\0\1\xff\xff" + noise(99)]
    openings += [b"p2pliar\n\0\1\0\x20" + noise(32)]
    connections = []
    for opening in openings * 20 + [b""] * 200:
        reader, writer = await room.connection(host.mesh.port)
        writer.write(opening)
        connections.append(reader)
    guests = await asyncio.gather(*(room.guest(host.mesh.invite()) for _ in range(7)))
    assert host.up == {each.public for each in (seated, *guests)}
    assert len(host.changes) == 8
    assert not host.notices
    silent = connections[-200:]
    await until(lambda: sum(not (each.at_eof() or each.exception()) for each in silent) <= MAX_PENDING)


@pytest.mark.parametrize("host", ["192.0.2.1", "2001:db8::1", "den-pc.example"])
@in_room
async def test_bound_to_loopback_nothing_is_dialled_or_looked_up_beyond_it(room, host, monkeypatch):
    monkeypatch.setattr(asyncio, "open_connection", None)
    monkeypatch.setattr(socket, "getaddrinfo", None)
    beyond = Address(host, 4800)
    with pytest.raises(errors.BeyondLoopback):
        await room.guest(Invite(Contact((beyond,), beyond), bytes(16)), port=None)


def test_a_name_is_looked_up_and_an_unknown_one_explained(monkeypatch):
    def look_up(name, *_, **__):
        if name != "den-pc":
            raise socket.gaierror
        return [(0, 0, 0, "", (host, 0)) for host in ("100.64.0.7", "fd7a::7", "100.64.0.7")]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    found = asyncio.run(resolve(Address("den-pc", 1), confined=False))
    assert found == (Address("100.64.0.7", 1), Address("fd7a::7", 1))
    with pytest.raises(errors.UnknownHost, match="No computer is called dne-pc"):
        asyncio.run(resolve(Address("dne-pc", 1), confined=False))


@in_room
async def test_a_nearby_table_is_joined_through_whichever_announcer_lets_us_in(room):
    host, stranger = await room.host(), await room.host()
    # Both guests announce the table too. One's address is firewalled, and the other's leads to another table.
    elsewhere = (room.black_hole(), *stranger.mesh.invite().contact.addresses)
    members = [await room.guest(host.mesh.invite(), advertise=(str(each),)) for each in elsewhere] + [host]
    [table] = merged(
        NearbyTable(host.mesh.table.hex(), "Den", "dice", each.mesh.invite(), False, 1, 4, 3, False, "Den")
        for each in members
    )
    assert (await room.guest(parse_invite(str(table.invite)))).up == {host.public}
    with pytest.raises(errors.WrongKey, match="Another table"):
        await room.guest(at(elsewhere[1], like=table.invite))


@in_room
async def test_a_table_id_cannot_stand_in_for_the_key_that_an_invite_names(room):
    host = await room.host()
    with pytest.raises(errors.WrongKey):
        await room.guest(replace(host.mesh.invite(), key_id=host.mesh.table))
