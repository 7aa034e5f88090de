"""Nothing that is said in the lobby costs an honest member their place in a running match."""

from tests.faults.judge import judge
from tests.faults.scenes import at_a_choice, play_on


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
