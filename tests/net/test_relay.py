import asyncio
import time
from dataclasses import replace

import pytest

from crypto.signing import SigningKey
from net import errors
from net.invite import key_id, parse_invite
from net.relay.protocol import RelayAction, RelayRequest, listen_request, parse_request
from net.stream import READ_SIZE
from tests.net.support import at, fully_linked, in_room, keep_all, until


def behind_nat(room):
    return {"advertise": (str(room.closed_port()),)}


@in_room
async def test_guests_reach_each_other_through_the_relay_and_outlast_the_opener(room):
    relay = await room.relay()
    cable = await room.cable(relay.port)
    host = await room.host(private=True, relay=str(cable.address), **behind_nat(room))
    invite = parse_invite(str(host.mesh.invite()))
    guests = [await room.guest(invite, **behind_nat(room)) for _ in range(2)]
    keep_all([host, *guests])
    await until(lambda: fully_linked([host, *guests]))
    await host.mesh.close()
    guests[0].mesh.send(guests[1].public, b"my cards" * 100_000)
    await guests[0].mesh.close()
    await until(lambda: guests[1].received == [b"my cards" * 100_000])
    assert len(cable.seen) > 2 * 800_000
    assert not any(hidden in cable.seen for hidden in (b"my cards", invite.secret, host.mesh.table))


@in_room
async def test_a_guest_who_joins_by_address_learns_the_relay(room):
    relay = await room.relay()
    host = await room.host(relay=str(relay))
    guest = await room.guest(at(*host.mesh.invite().contact.addresses))
    assert guest.mesh.invite().contact.relay == relay


@in_room
async def test_a_relay_that_is_down_is_one_notice_and_direct_links_work(room):
    relay = room.closed_port()
    host = await room.host(relay=str(relay))
    guest = await room.guest(host.mesh.invite())
    await asyncio.sleep(0.6)
    [notice] = host.notices
    assert f"The relay at {relay} cannot be reached" in notice
    assert guest.up == {host.public}


@in_room
async def test_a_table_that_has_left_the_relay_is_explained(room):
    host = await room.host(relay=str(await room.relay()), **behind_nat(room))
    with pytest.raises(errors.RelayTrouble, match="that table has left"):
        await room.guest(replace(host.mesh.invite(), key_id=bytes(16)))


@pytest.mark.parametrize("limit", [{"connections": 2}, {"connections_per_host": 1}])
@in_room
async def test_a_full_relay_says_so(room, limit):
    host = await room.host(relay=str(await room.relay(**limit)), **behind_nat(room))
    with pytest.raises(errors.RelayTrouble, match="is full"):
        await room.guest(host.mesh.invite())


@in_room
async def test_a_call_past_its_bytes_is_ended_and_its_room_is_given_back(room):
    relay = await room.relay(bytes_per_call=50_000, connections=4)
    host = await room.host(relay=str(relay), **behind_nat(room))
    guest = await room.guest(host.mesh.invite(), **behind_nat(room))
    guest.mesh.send(host.public, bytes(60_000))
    await until(lambda: len(host.changes) >= 3)
    assert host.received == []


@in_room
async def test_a_call_past_four_seconds_worth_is_slowed_to_the_rate(room):
    rate = 200_000
    host = await room.host(relay=str(await room.relay(bytes_per_second=rate)), **behind_nat(room))
    guest = await room.guest(host.mesh.invite(), **behind_nat(room))
    began = time.monotonic()
    guest.mesh.send(host.public, bytes(4 * rate + READ_SIZE + rate // 2))
    await until(lambda: host.received)
    assert time.monotonic() - began >= 0.5


@in_room
async def test_a_relay_and_a_table_are_not_taken_for_each_other(room):
    with pytest.raises(errors.NotATable):
        await room.guest(at(await room.relay()))
    table = (await room.host()).mesh.invite().contact.addresses[0]
    assert "as a relay" in (await room.host(relay=str(table))).notices[0]


@in_room
async def test_silent_connections_do_not_fill_the_relay(room):
    relay = await room.relay(connections=10)
    for _ in range(100):
        await room.connection(relay.port)
    host = await room.host(relay=str(relay), **behind_nat(room))
    assert (await room.guest(host.mesh.invite())).up == {host.public}


def test_only_the_holder_of_a_key_can_take_its_calls():
    key = SigningKey.generate()
    request = listen_request(key, b"a" * 32)
    assert parse_request(request, b"a" * 32) == RelayRequest(RelayAction.LISTEN, key_id(key.public))
    with pytest.raises(errors.BadBytes):
        parse_request(request, b"b" * 32)
