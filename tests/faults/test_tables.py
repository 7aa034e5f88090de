"""What holds of any table, shown on the simulator's ports."""

from p2pliar.protocol.entries import read_entry
from p2pliar.storage.journal import salvage
from p2pliar.table.effects import Send
from p2pliar.table.links import GREETING_BURST
from p2pliar.table.match.timeouts import GivenUp
from p2pliar.table.messages import Batch, Have, from_bytes, to_bytes
from p2pliar.table.setup import Setup, TableTerms
from tests.faults.judge import judge
from tests.faults.network import Plug
from tests.faults.scenes import answer, asked, at_a_choice, play_on, table


def plug_of(world, machine):
    return next(plug for plug in world.network.plugs if plug.machine is machine)


def test_an_entry_of_ones_own_is_on_disk_before_it_is_sent(world, monkeypatch):
    own, carry_out = [], Plug.carry_out

    def watched(plug, effect):
        if isinstance(effect, Send) and isinstance(message := from_bytes(effect.data), Batch):
            (synced,) = plug.machine.synced.values()
            (copy := world.root / "synced part").write_bytes(
                plug.machine.files("records")[0].read_bytes()[:synced]
            )
            for entry in message.entries:
                if world.machine_of(read_entry(world.charter, entry).message.sender) is plug.machine:
                    own.append(entry in salvage(copy).entries)
        carry_out(plug, effect)

    monkeypatch.setattr(Plug, "carry_out", watched)
    table(world, "dice", 3)
    assert judge(world) == "finished"
    assert len(own) > 20
    assert all(own)


def test_invalid_messages_name_their_sender_once_and_the_match_goes_on(world):
    sender, hearer = at_a_choice(world, "dice", 2)
    for data in b"", b"\x00junk", b"\x03\xc1":
        plug_of(world, sender).carry_out(Send(plug_of(world, hearer).key, data))
    play_on(sender, hearer)
    assert judge(world) == "finished"
    (alert,) = hearer.alerts
    assert alert.about == "message-refused"
    assert alert.names[0].startswith(sender.name)


def test_a_flood_of_greetings_gets_only_so_many_answers(world, monkeypatch):
    flooder, other = at_a_choice(world, "dice", 2)
    for _ in range(10 * GREETING_BURST):
        greeting = to_bytes(Have(world.charter.match_id, b""))
        plug_of(world, flooder).carry_out(Send(plug_of(world, other).key, greeting))
    answers = []
    monkeypatch.setattr(plug_of(world, other), "carry_out", answers.append)
    world.wait(3)
    greetings = [
        each for each in answers if isinstance(each, Send) and isinstance(from_bytes(each.data), Have)
    ]
    assert GREETING_BURST / 2 < len(greetings) <= GREETING_BURST + 3


def test_a_missing_player_is_shown_with_a_deadline_and_then_the_vote(world):
    missing, watcher, patient = at_a_choice(world, "dice", 3)
    seat, peer = missing.match.me, missing.match.my_peer
    patient.crash()
    patient.drop_after = 100.0
    patient.boot().resume()
    world.wait(10)
    missing.crash()
    world.wait(2)
    assert watcher.match.seats[seat].unreachable
    assert (watcher.match.wait.about, watcher.match.wait.peers) == ("unreachable", (peer,))
    assert watcher.match.wait.deadline <= world.now + 20
    (vote,) = world.run(lambda: watcher.match.votes)
    assert (vote.target, vote.voters, vote.needed) == (peer, (watcher.match.my_peer,), 2)


def test_one_client_plays_at_two_tables_under_one_identity(world):
    both, left, right = world.add(3)
    both.think = lambda: None
    setup = Setup("dice", 2, {"dice": 1})
    world.seat(setup, [left, both])
    world.run(lambda: both.match)
    right.boot().host(setup)
    both.client.join(world.run(lambda: right.state.table).invite, beside=True)
    world.run(lambda: right.match and both.match and both.state.beside)
    assert (both.match.id, both.state.beside[0].match.id) == (right.match.id, left.match.id)
    assert both.state.fingerprint == both.state.beside[0].fingerprint
    for _ in range(100):
        if asked(both):
            answer(both)
        both.client.show_table(0)
        world.wait(0.5)
    assert all(each.result.settled and each.result.winners for each in (left, right))
    assert len(both.files("records")) == 2


def test_a_table_waits_for_its_witness_who_holds_no_seat(world):
    *players, witness = world.add(3)
    world.seat(Setup("poker", 2, {"rounds": 1}, terms=TableTerms(witnesses=1)), players)
    world.wait(30)
    assert [each.state.screen for each in players] == ["lobby", "lobby"]
    witness.boot().join(players[0].state.table.invite, "witness")
    world.run(lambda: witness.result)
    assert (witness.match.me, witness.match.witnesses, world.charter.version) == (None, (2,), 2)
    assert judge(world) == "finished"


def test_an_end_that_is_learnt_while_giving_up_is_the_result(world):
    ann, _ = table(world, "dice", 2)
    world.run(lambda: ann.match and ann.status.end)
    match = list(ann.client._tables)[-1].table.matches.current
    match.given_up = GivenUp.SILENT
    match.close()
    world.wait(3)
    assert ann.result.winners == ann.status.end.winners
