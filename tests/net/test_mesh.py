import asyncio
import socket
import time

import pytest

from net import limits, mesh, peers
from net.address import Address
from net.errors import BadSetting, Refused
from net.limits import MAX_MESSAGE
from tests.net.support import LOOPBACK, at, fully_linked, in_room, keep_all, until


@pytest.fixture
def hurried(monkeypatch):
    monkeypatch.setattr(limits, "KEEP_ALIVE_AFTER", 0.25)
    monkeypatch.setattr(limits, "QUIET_AFTER", 0.75)
    monkeypatch.setattr(limits, "DOWN_AFTER", 1.25)


@in_room
async def test_eight_peers_who_know_only_the_opener_link_to_each_other(room):
    players = await room.table(8)
    await until(lambda: fully_linked(players) and not any(each.mesh.carriers() for each in players))
    players[3].mesh.broadcast(b"hello", skip={players[0].public})
    await until(lambda: sum(len(each.received) for each in players) == 6)
    assert players[0].received == players[3].received == []
    assert {each.mesh.table for each in players} == {players[0].mesh.table}


@in_room
async def test_messages_of_every_size_arrive_whole_and_in_order(room):
    host, guest = await room.table(2)
    sizes = [0, 1, 65513, 65514, 65515, 65519, MAX_MESSAGE, *[20] * 2000]
    messages = [bytes([number % 256]) * size for number, size in enumerate(sizes)]
    assert all(guest.mesh.send(host.public, message) for message in messages)
    await guest.mesh.drained(host.public)
    await until(lambda: len(host.received) == len(messages))
    assert host.received == messages
    with pytest.raises(ValueError, match="over the limit"):
        guest.mesh.send(host.public, bytes(MAX_MESSAGE + 1))
    assert not guest.mesh.send(bytes(32), b"to nobody")


@in_room
async def test_small_sends_share_a_frame_and_are_encrypted(room):
    host = await room.host()
    cable = await room.cable(host.mesh.port)
    guest = await room.guest(at(cable.address))
    await until(lambda: host.reach and guest.reach)
    before = len(cable.seen)
    for _ in range(1000):
        guest.mesh.send(host.public, b"my cards")
    await until(lambda: len(host.received) == 1000)
    assert len(cable.seen) - before < 1000 * (8 + 5 + 2)
    assert b"my cards" not in cable.seen
    assert guest.public not in cable.seen


@in_room
async def test_what_was_sent_before_closing_still_arrives(room):
    host, guest = await room.table(2)
    host.mesh.send(guest.public, b"unread when the guest closes")
    guest.mesh.send(host.public, bytes(MAX_MESSAGE))
    guest.mesh.send(host.public, b"bye")
    await guest.mesh.close()
    await until(lambda: not host.up)
    assert host.received[1:] == [b"bye"]
    assert guest.received == []


@in_room
async def test_guests_who_reach_only_the_opener_still_reach_each_other_through_it(room):
    host, *guests = players = await room.table(4, advertise=(str(room.closed_port()),))
    await until(lambda: all(len(each.reach) == 3 for each in players))
    assert all(each.mesh.links() == {host.public} for each in guests)
    assert all(each.mesh.carriers() == {host.public} for each in players)
    await host.mesh.close()
    await until(lambda: not any(each.reach for each in guests))


@in_room
async def test_a_guest_who_lets_nothing_in_links_to_everyone_by_dialling_out(room):
    players = await room.table(3)
    players.append(await room.guest(players[0].mesh.invite(), advertise=(str(room.black_hole()),)))
    keep_all(players)
    await until(lambda: fully_linked(players))
    assert len(players[-1].mesh.links()) == 3


@in_room
async def test_the_table_outlives_its_opener_and_any_member_can_invite(room):
    host = await room.host(private=True)
    guests = [await room.guest(host.mesh.invite()) for _ in range(2)]
    keep_all([host, *guests])
    await until(lambda: fully_linked([host, *guests]))
    await host.mesh.close()
    guests.append(await room.guest(guests[1].mesh.invite()))
    keep_all(guests)
    await until(lambda: fully_linked(guests))
    assert guests[-1].mesh.table == host.mesh.table
    assert guests[-1].mesh.private


@pytest.mark.parametrize("by_broadcast", [False, True])
@in_room
async def test_whoever_hears_from_a_peer_can_find_it_once_the_go_between_is_gone(
    room, monkeypatch, by_broadcast
):
    monkeypatch.setattr(mesh, "_SETTLING", 3600)
    host, ann, bob = await room.table(3)
    await until(lambda: len(host.up) == 2)
    ann.mesh.send(host.public, b"from Ann")
    await until(lambda: host.received)
    if by_broadcast:
        host.mesh.broadcast(b"from Ann", skip={ann.public})
    else:
        host.mesh.send(bob.public, b"from Ann")
    await until(lambda: bob.received)
    assert Address(LOOPBACK, ann.mesh.port).encode() in bob.mesh.address_book()
    await host.mesh.close()
    await until(lambda: fully_linked([ann, bob]))


@in_room
async def test_a_restarted_peer_returns_from_its_book_with_a_new_address(room):
    *others, leaver = players = await room.table(3)
    await until(lambda: fully_linked(players) and leaver.book == leaver.mesh.address_book())
    await leaver.mesh.close()
    returned = room.player(leaver.key)
    await returned.mesh.resume(leaver.book)
    await until(lambda: fully_linked([*others, returned]))
    new_address = Address(LOOPBACK, returned.mesh.port).encode()
    await until(lambda: all(new_address in each.book for each in others))
    assert returned.mesh.table == leaver.mesh.table


@in_room
async def test_a_restarted_peer_takes_its_old_port_if_none_is_given(room):
    host = await room.host()
    await host.mesh.close()
    returned = room.player(host.key, port=None)
    await returned.mesh.resume(host.mesh.address_book())
    assert returned.mesh.invite() == host.mesh.invite()


@in_room
async def test_a_silent_cut_is_noticed_and_redialled_but_an_idle_link_stays_up(room, hurried):
    host = await room.host(advertise=(str(room.closed_port()),))
    cable = await room.cable(host.mesh.port)
    guest = await room.guest(at(cable.address))
    await asyncio.sleep(1.5)
    assert host.changes == [("up", guest.public)]
    cable.cut()
    await until(lambda: not host.up and not guest.up and not guest.reach)
    cable.plugged = True
    await until(lambda: fully_linked([host, guest]))
    guest.mesh.send(host.public, b"back")
    await until(lambda: host.received == [b"back"])


@in_room
async def test_a_quiet_link_is_replaced_before_it_counts_as_down(room, hurried, monkeypatch):
    monkeypatch.setattr(limits, "DOWN_AFTER", 1000)
    host = await room.host(advertise=(str(room.closed_port()),))
    cable = await room.cable(host.mesh.port)
    guest = await room.guest(at(cable.address))
    cable.cut()
    cable.plugged = True
    await until(lambda: len(guest.changes) == 3)
    assert [change for change, _ in host.changes] == ["up", "down", "up"]


@in_room
async def test_two_peers_who_dial_each_other_at_once_keep_one_link(room):
    first, second = await room.table(2)
    await until(lambda: first.reach and second.reach)
    books = [each.mesh.address_book() for each in (first, second)]
    for each in (first, second):
        await each.mesh.close()
    pair = [room.player(each.key, port=None) for each in (first, second)]
    await asyncio.gather(*(each.mesh.resume(book) for each, book in zip(pair, books, strict=True)))
    await until(lambda: all(each.reach for each in pair))
    await asyncio.sleep(0.3)
    assert fully_linked(pair)
    assert all(len(each.changes) <= 3 for each in pair)


@in_room
async def test_a_spectator_links_to_players_who_do_not_keep_it(room):
    players = await room.table(3)
    spectator = await room.guest(players[0].mesh.invite())
    spectator.mesh.keep(each.public for each in players)
    await until(lambda: fully_linked([*players, spectator]))
    assert len(spectator.mesh.links()) == 3


@in_room
async def test_a_removed_guest_hears_why_and_cannot_come_back(room):
    host, guest = await room.table(2)
    host.mesh.send(guest.public, b"goodbye")
    host.mesh.disconnect(guest.public, ban=True)
    assert host.up, "no callback comes from inside a plain method"
    await until(lambda: not guest.up and not host.up)
    assert guest.received == [b"goodbye"]
    with pytest.raises(Refused, match="removed"):
        await room.player(guest.key).mesh.join(host.mesh.invite())


@in_room
async def test_idle_guests_give_way_and_active_ones_fill_the_table(room, monkeypatch):
    monkeypatch.setattr(peers, "MAX_GUESTS", 2)
    host = await room.host()
    idler = await room.guest(host.mesh.invite())
    idler.mesh.keep([])
    for number in (1, 2):
        guest = await room.guest(host.mesh.invite())
        guest.mesh.send(host.public, b"a seat, please")
        await until(lambda number=number: len(host.received) == number)
    assert idler.public not in host.mesh.links()
    with pytest.raises(Refused, match="as many guests"):
        await room.guest(host.mesh.invite())


@in_room
async def test_a_link_with_too_much_unsent_is_dropped(room, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNSENT", 100_000)
    host, guest = await room.table(2)
    assert [host.mesh.send(guest.public, bytes(40_000)) for _ in range(4)] == [True, True, False, False]
    await until(lambda: ("down", guest.public) in host.changes)


@in_room
async def test_a_fault_in_a_callback_is_reported_and_the_link_lives(room):
    host, guest = await room.table(2)
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: faults.append(context["exception"]))
    host.message = lambda peer, data: host.received.append(1 / len(data))
    for data in (b"", b"ab"):
        guest.mesh.send(host.public, data)
    await until(lambda: host.received == [0.5])
    assert [type(fault) for fault in faults] == [ZeroDivisionError]


@in_room
async def test_ipv6_links_work(room):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this computer has no IPv6 loopback")
    host = await room.host(bind="::1")
    guest = await room.guest(host.mesh.invite())
    assert str(host.mesh.invite().contact.addresses[0]) == f"[::1]:{host.mesh.port}"
    assert guest.up == {host.public}


@in_room
async def test_a_taken_port_is_an_error_only_if_it_was_asked_for(room, monkeypatch):
    taken = (await room.host()).mesh.port
    with pytest.raises(BadSetting, match=f"Port {taken} is in use"):
        await room.host(port=taken)
    monkeypatch.setattr("net.mesh.DEFAULT_PORT", taken)
    assert (await room.host(port=None)).mesh.port not in (0, taken)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"bind": "den-pc"}, "--bind needs an IP address"),
        ({"port": 70000}, "no port"),
        ({"advertise": ("two words",)}, "no computer's address"),
        ({"relay": "relay.example:0"}, "no port"),
        ({"relay": "relay.example"}, "keeps to this computer"),
    ],
)
@in_room
async def test_a_wrong_setting_is_a_wrong_call(room, settings, complaint):
    with pytest.raises(BadSetting, match=complaint) as caught:
        await room.host(**settings)
    assert caught.value.wrong_call


@in_room
async def test_advertise_overrides_what_the_invite_holds(room):
    host = await room.host(advertise=("den-pc", "[fd7a::7]:4800"))
    addresses = host.mesh.invite().contact.addresses
    assert addresses == (Address("den-pc", host.mesh.port), Address("fd7a::7", 4800))


@in_room
async def test_a_sender_past_its_burst_is_slowed_to_the_rate_and_loses_nothing(room, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 100)
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 400)
    host, guest = await room.table(2)
    began = time.monotonic()
    for sent in (150, 300, 450, 600):
        for _ in range(150):
            guest.mesh.send(host.public, b"again")
        await until(lambda sent=sent: len(host.received) == sent)
    # A read is paid for after it is delivered, so the second and third are waited for, at a burst each.
    assert time.monotonic() - began >= 2 * 100 / 400
