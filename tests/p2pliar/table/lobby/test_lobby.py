import os
from dataclasses import replace
from random import Random

import pytest

from p2pliar.client.state import Setup
from p2pliar.log.local_table import local_key
from p2pliar.protocol.wire import Malformed
from p2pliar.table.lobby import plan as plans
from p2pliar.table.lobby.lobby import ABSENCE_GRACE, CROSSING_GRACE, Lobby
from p2pliar.table.lobby.presence import LABEL
from p2pliar.table.messages import Present, from_bytes, state, to_bytes

TABLE = b"t" * 16


def lobby_of(key, table, name, counter, plan):
    lobby = Lobby(key, table, name, counter, os.urandom)
    lobby.plan = plan
    return lobby


class Room:
    def __init__(self, people, seats=None):
        plan = plans.first_plan(Setup("dice", seats or people), "Den", local_key(0).public)
        self.all = [lobby_of(local_key(n), TABLE, f"P{n}", 0, None if n else plan) for n in range(people)]
        self.now = 0.0
        self.talk()

    def talk(self, *groups):
        """Everyone hears everyone in their group, until there is nothing new."""
        for _ in range(6):
            for group in groups or [self.all]:
                for speaker in group:
                    speaker.settle([each.me.key for each in group if each is not speaker], self.now)
                    speaker.news(self.now)
                    for listener in group:
                        for statement in speaker.statements_for(listener.me.key):
                            listener.hear(statement, self.now)

    def agree(self, *lobbies):
        for lobby in lobbies:
            lobby.agree(lobby.offer.revision)
        self.talk()


def test_everyone_builds_the_same_charter_with_their_own_nonce():
    room = Room(3)
    room.agree(*room.all[:2])
    assert [each.agreed_match(room.now) for each in room.all] == [None] * 3
    room.agree(room.all[2])
    (charter,) = {each.agreed_match(room.now) for each in room.all}
    assert [member.nonce for member in charter.members] == [each.me.nonce for each in room.all]


def test_a_table_with_a_free_seat_does_not_start():
    room = Room(2, seats=3)
    room.agree(*room.all)
    assert [each.agreed_match(room.now) for each in room.all] == [None] * 2


def test_a_leader_cannot_start_a_match_that_a_guest_did_not_agree_to():
    room = Room(2)
    leader, guest = room.all
    room.agree(guest)
    leader.edit(lambda plan: plans.with_options(plan, {"dice": 1}))
    leader.settle([guest.me.key], room.now)
    leader.enter(leader.offer.draft)
    room.talk()
    assert guest.agreed_match(room.now) is None


def test_a_charter_is_agreed_to_once_only():
    room = Room(2)
    leader, guest = room.all
    room.agree(leader, guest)
    charter = guest.agreed_match(room.now)
    guest.enter(charter)
    leader.enter(charter)
    guest.change(playing=None)
    room.talk()
    room.agree(guest)
    assert guest.agreed_match(room.now) is None


def test_changing_an_option_back_does_not_bring_ready_marks_back():
    room = Room(2)
    leader, guest = room.all
    room.agree(guest)
    for dice in (1, 5):
        leader.edit(lambda plan, dice=dice: plans.with_options(plan, {"dice": dice}))
        room.talk()
    assert guest.me.key in leader.unready()


@pytest.mark.parametrize(("delay", "starts"), [(0.1, True), (CROSSING_GRACE + 1, False)])
def test_a_withdrawn_mark_loses_only_to_a_start_that_it_crossed(delay, starts):
    room = Room(2)
    leader, guest = room.all
    room.agree(leader, guest)
    leader.enter(charter := leader.agreed_match(room.now))
    guest.change(ready=b"")
    room.now += delay
    room.talk()
    assert guest.agreed_match(room.now) == (charter if starts else None)


def test_a_guest_cannot_seize_the_lead():
    room = Room(3)
    leader, honest, usurper = room.all
    line = (usurper.me.key, honest.me.key)
    coup = replace(usurper.me, counter=99, plan=replace(usurper.plan, line=line, players=line))
    for lobby in (leader, honest):
        assert lobby.hear(state(local_key(2), LABEL, TABLE, coup), room.now)
    room.talk([leader, honest])
    assert leader.leading and honest.plan == leader.plan


def test_a_split_table_has_one_leader_again_when_it_heals():
    room = Room(4)
    room.now += ABSENCE_GRACE + 1
    room.talk(room.all[:2], room.all[2:])
    assert [each.leading for each in room.all] == [True, False, True, False]
    room.talk()
    assert [each.leading for each in room.all] == [True, False, False, False]
    assert len({each.offer.revision for each in room.all}) == 1


def test_an_opener_who_said_goodbye_and_resumes_follows_the_new_leader():
    room = Room(3)
    charter = room.all[0].offer.draft
    room.all[0].change(gone=True, plan=None)
    goodbye = room.all[0].news(room.now)
    for lobby in room.all[1:]:
        lobby.hear(goodbye, room.now)
    room.talk(room.all[1:])
    room.all[0] = lobby_of(local_key(0), TABLE, "P0", 1000, plans.plan_after(charter))
    room.all[0].provisional = True
    room.talk(room.all[:1])
    room.talk()
    assert [each.leading for each in room.all] == [False, True, False]


def test_a_peer_whose_clock_went_back_is_still_heard():
    room = Room(2)
    room.all[1] = lobby_of(local_key(1), TABLE, "Renamed", -1, None)
    room.talk()
    assert room.all[0].offer.draft.names == ("P0", "Renamed")


def test_a_flood_of_made_up_keys_takes_no_seat_and_keeps_nobody_out():
    room = Room(2, seats=3)
    leader, guest = room.all
    for key in map(local_key, range(10, 300)):
        leader.hear(state(key, LABEL, TABLE, replace(guest.me, key=key.public)), room.now)
    room.all.append(lobby_of(local_key(2), TABLE, "P2", 0, None))
    room.talk()
    assert leader.offer.draft.names == ("P0", "P1", "P2")
    assert len(leader.others) <= 2 * plans.MAX_PEOPLE


def test_forged_and_misplaced_presences_are_refused():
    room = Room(2)
    leader, guest = room.all
    newer = replace(guest.me, counter=99)
    wrong = [
        state(local_key(5), LABEL, TABLE, newer),
        state(local_key(1), LABEL, b"another table", newer),
        state(local_key(1), "chat", TABLE, newer),
        state(local_key(1), LABEL, TABLE, replace(newer, name="x" * 65)),
        state(local_key(1), LABEL, TABLE, replace(newer, plan=replace(guest.plan, game="chess"))),
        state(local_key(1), LABEL, TABLE, replace(newer, plan=replace(guest.plan, seats=2**40))),
        state(
            local_key(1), LABEL, TABLE, replace(newer, plan=replace(guest.plan, players=(guest.me.key,) * 2))
        ),
    ]
    for statement in wrong:
        with pytest.raises(Malformed):
            leader.hear(statement, room.now)


def test_a_mangled_presence_is_refused():
    room, random = Room(2), Random(1)
    leader, guest = room.all
    sound = to_bytes(Present(leader.statements_for(guest.me.key)[0]))
    for _ in range(500):
        data = bytearray(sound[: random.choice([len(sound), random.randrange(2, len(sound))])])
        data[random.randrange(1, len(data))] ^= 1 << random.randrange(8)
        with pytest.raises(Malformed):
            guest.hear(from_bytes(bytes(data)).statement, room.now)
