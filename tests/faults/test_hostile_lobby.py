"""Nothing that is said in the lobby costs an honest member their place in a running match."""

from dataclasses import replace

import pytest

from crypto.signing import SigningKey
from p2pliar.protocol.charter import FULL_QUORUM
from p2pliar.protocol.wire import Malformed
from p2pliar.storage.journal import salvage
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.lobby.plan import MAX_PEOPLE, first_plan
from p2pliar.table.lobby.presence import LABEL, Presence
from p2pliar.table.messages import state
from p2pliar.table.setup import Setup
from tests.faults.judge import judge
from tests.faults.scenes import asked, at_a_choice, play_on


def table_of(machine):
    return list(machine.client._tables)[-1].table


def test_a_witness_stays_when_the_leader_claims_to_be_an_older_client(world):
    at_a_choice(world, "dice", 2, witnesses=1)
    leader, other, witness = world.machines
    lobby = table_of(leader).lobby
    lobby.change(nonce=bytes(32))
    world.wait(5)
    assert not witness.told("cannot-witness")
    play_on(leader, other)
    assert judge(world) == "finished"
    assert witness.result.winners == other.result.winners


def test_made_up_keys_cannot_make_room_for_a_members_stale_presence(world):
    leader, victim, hearer = world.add(3)
    for machine in world.machines:
        machine.think = lambda: None
    world.seat(Setup("dice", 3, {"dice": 1}), [leader, victim])
    hostile, honest = table_of(leader), table_of(victim).lobby
    stale = hostile.lobby.readable(hostile.lobby.me.key, honest.me.key)
    hearer.boot().join(leader.state.table.invite)
    world.run(lambda: any(map(asked, world.machines)))
    plan = replace(hostile.lobby.plan, players=(), line=(hostile.lobby.me.key,))
    hostile.lobby._arranged = lambda *_: plan
    world.wait(2)
    lobby = table_of(hearer).lobby
    for _ in range(2 * MAX_PEOPLE):
        key = SigningKey(world.random.randbytes(32))
        lobby.hear(state(key, LABEL, honest._table, Presence(key.public, 1, "", bytes(32))), world.now)
    lobby.hear(stale, world.now)
    world.wait(2)
    assert not any(seat.unreachable for seat in hearer.match.seats)


def test_a_padded_plan_is_refused_since_it_would_make_the_next_leaders_presence_too_long():
    plan = first_plan(Setup("dice"), "", bytes(32))
    replace(plan, clauses=(FULL_QUORUM,)).check()
    with pytest.raises(Malformed):
        replace(plan, clauses=(FULL_QUORUM,) * 1000).check()


def test_a_leader_who_must_keep_changing_its_plan_does_not_keep_every_statement(world):
    lobby = Lobby(SigningKey(bytes(32)), b"table", "Ann", 0, world.random.randbytes)
    for second in range(500):
        lobby.change(name=str(second))
        latest = lobby.news(second)
    assert latest in lobby._under_own_key
    assert len(lobby._under_own_key) < 100


def test_a_member_whom_the_leader_removes_leaves_with_a_whole_record(world):
    at_a_choice(world, "dice", 3)
    leader, removed, slow = world.machines
    leader.client.ban(table_of(removed).lobby.me.key.hex())
    world.on_signing = lambda machine: machine is slow and slow.status.end and slow.sleep(3)
    play_on(*world.machines)
    world.run(lambda: removed.told("removed"))
    world.come_to_rest()
    assert set(salvage(removed.files("records")[0]).entries) == set(world.entries)
