from dataclasses import replace

from p2pliar.table.messages import PlayedHere
from p2pliar.table.party.evening import FETCH_WAIT
from tests.p2pliar.table.party.room import QUICK_DICE, arrive, gather, play, table_of


def score(machine):
    return [replace(each, me=False) for each in machine.state.table.scores]


def test_latecomers_work_out_the_same_score_even_when_those_who_played_have_gone(world):
    ann, bob = room = gather(world, QUICK_DICE, 2)
    winners = [*play(world, room), *play(world, room), *play(world, room)]
    evening = score(ann)
    assert {each.name: each.wins for each in evening} == {
        name: winners.count(name) for name in ("Ann", "Bob")
    }
    cat = arrive(world, ann)
    world.wait(5)
    assert score(cat) == score(bob) == evening
    ann.crash()
    bob.crash()
    world.wait(8)
    dan = arrive(world, cat)
    world.wait(5)
    assert score(dan) == evening


def test_a_cut_or_altered_record_counts_for_nothing_and_another_copy_is_fetched(world):
    ann, bob = room = gather(world, QUICK_DICE, 2)
    play(world, room)
    entries = table_of(ann).matches._replications[world.charter.match_id]._entries
    entries[3] = entries[3][0], entries[3][1][:-1] + b"?"
    bob.sleep(4)
    cat = arrive(world, ann)
    world.wait(2)
    assert score(cat) == []
    world.wait(FETCH_WAIT)
    assert score(cat) == score(bob) != []


def test_a_winner_alone_cannot_bring_in_a_match(world):
    ann, bob = room = gather(world, QUICK_DICE, 2)
    play(world, room)
    bob.crash()
    evening = table_of(ann).evening
    presences = tuple(evening._vouchers[world.charter].values())
    evening._told.clear()
    evening._vouchers.clear()
    cat = arrive(world, ann)
    for offered, counts in (presences[:1] * 2, False), (presences, True):
        table_of(cat).evening.hear_played(table_of(ann).lobby.me.key, PlayedHere(offered))
        world.wait(5)
        assert bool(score(cat)) == counts


def test_a_match_that_the_leader_never_saw_is_not_counted(world):
    ann, bob = room = gather(world, QUICK_DICE, 2)
    play(world, room)
    table_of(ann).matches.current = None
    table_of(ann).lobby.house = replace(table_of(ann).lobby.house, played=())
    cat = arrive(world, bob)
    world.wait(5)
    assert score(cat) == []
