import time

from net.mesh import Mesh
from p2pliar.audit import audit_files
from p2pliar.client.state import Setup, TableTerms
from p2pliar.log.player import Player
from p2pliar.table.match import timeouts
from p2pliar.table.match.turns import Turns
from tests.p2pliar.desktop.driving import (
    gather,
    join,
    noticed,
    person,
    play_out,
    question,
    quick_dice,
    result,
    start,
    until,
)
from ui.present.table.lobby import notes, waiting_for, warnings
from ui.present.table.match import MatchWords


def seated(client):
    lobby = client.state.lobby
    return [seat and seat.name for seat in lobby.seats] if lobby else None


def left(client):
    return [seat.left for seat in client.state.match.seats]


def test_a_change_clears_ready_marks_and_an_old_revision_agrees_to_nothing(open_client):
    ann, bob = open_client("Ann"), open_client("Bob")
    gather(ann, quick_dice(), bob)
    old = until(lambda: seated(bob) == ["Ann", "Bob"] and bob.state.lobby.revision)
    bob.set_ready(True, old)
    until(lambda: person(ann, "Bob").ready)
    ann.set_options({"wild": "off"})
    until(lambda: bob.state.lobby.options["wild"] == "off")
    bob.set_ready(True, old)
    bob.set_seats(3)
    noticed(bob, "Only the table's leader")
    assert not bob.state.lobby.ready
    start(ann, bob)
    assert bob.state.match.options["wild"] == "off"


def test_the_leader_arranges_bots_and_a_waiting_guest_gets_the_freed_seat(open_client):
    ann, bob = open_client("Ann"), open_client("Bob")
    gather(ann, Setup("poker", bots=("random",)), bob)
    assert "full" in waiting_for(bob.state.table, bob.state.lobby)
    assert "knows their cards" in notes(bob.state.table, bob.state.lobby)[0]
    ann.add_bot("sharp")
    noticed(ann, "seats are taken")
    ann.set_bot_level(1, "sharp")
    until(lambda: bob.state.lobby.seats[1].bot == "sharp")
    ann.remove_seat(1)
    until(lambda: seated(bob) == ["Ann", "Bob"])


def test_a_removed_guest_is_told_and_stays_out(open_client):
    ann, bob = open_client("Ann"), open_client("Bob")
    gather(ann, quick_dice(), bob)
    ann.ban(person(ann, "Bob").id)
    first = until(lambda: bob.state.failure)
    assert first.about == "removed"
    bob.join(ann.state.table.invite)
    until(lambda: bob.state.failure not in (None, first))
    assert seated(ann) == ["Ann", None]


def test_chat_is_harmless_limited_and_can_be_muted(open_client):
    ann, bob = open_client("Ann"), open_client("Bob")
    gather(ann, quick_dice(), bob)
    bob.say("hi \x1b[31m\u202eall")
    assert [(line.name, line.text) for line in until(lambda: ann.state.table.chat)] == [("Bob", "hi [31mall")]
    ann.mute(person(ann, "Bob").id)
    until(lambda: ann.state.table.chat == ())
    bob.say("x" * 301)
    noticed(bob, "300 characters")
    for _ in range(30):
        bob.say("again")
    noticed(bob, "too much chat")


def test_twins_who_are_both_new_are_not_taken_for_borrowers(open_client):
    ann, bob, twin = open_client("Ann"), open_client("Bob"), open_client("Bob", "elsewhere")
    gather(ann, quick_dice(3), bob, twin)
    start(ann, bob, twin)
    play_out(ann, bob, twin)
    assert not any(each.new_key for each in ann.state.table.people)


def test_a_known_name_with_a_new_key_is_flagged(open_client):
    ann, bob = open_client("Ann"), open_client("Bob")
    gather(ann, quick_dice(), bob)
    start(ann, bob)
    play_out(ann, bob)
    ann.close()
    ann, borrower = open_client("Ann"), open_client("bob", "elsewhere")
    gather(ann, quick_dice(3), bob_again := open_client("Robert"), borrower)
    assert person(ann, "bob").new_key and not person(ann, "Robert").new_key
    assert borrower.state.fingerprint in warnings(ann.state.table, None)[0]
    assert warnings(bob_again.state.table, None) == ()


def test_the_rest_play_a_rematch_with_a_latecomer_after_the_opener_has_left(open_client):
    ann, bob, cat, dan = map(open_client, ("Ann", "Bob", "Cat", "Dan"))
    gather(ann, quick_dice(4, bots=("casual",)), bob, cat)
    first = start(ann, bob, cat)
    join(dan, cat)
    assert until(lambda: dan.state.match).me is None
    assert len({each.winners for each in play_out(ann, bob, cat, dan)}) == 1
    ann.close()
    for client in (bob, cat, dan):
        client.to_lobby()
    until(lambda: all(seated(each) == ["Bob", "Cat", "Dan", "Ash (bot)"] for each in (bob, cat, dan)))
    assert bob.state.lobby.leading
    assert start(bob, cat, dan) != first
    results = play_out(bob, cat, dan)
    assert audit_files([each.record for each in results])[0].verdict == "valid"
    assert {each.name: each.played for each in cat.state.table.scores}["Ash (bot)"] == 2


def test_a_rematch_is_one_click_each_and_takes_a_spectator_along(open_client):
    ann, bob, cat = map(open_client, ("Ann", "Bob", "Cat"))
    gather(ann, quick_dice(), bob)
    join(cat, ann, watch=True)
    first = start(ann, bob)
    play_out(ann, bob, cat)
    ann.rematch()
    bob.rematch()
    until(lambda: all(each.state.match and each.state.match.id != first for each in (ann, bob, cat)))


def test_resigning_and_timing_out_are_told_apart(open_client, monkeypatch):
    monkeypatch.setattr(timeouts, "CLOCK_GRACE", 3.0)
    clients = ann, bob, cat, dan = [open_client(name) for name in ("Ann", "Bob", "Cat", "Dan")]
    # Cat's client is broken: it makes no move when the clock runs out.
    honest = Turns.run_out_of_time
    monkeypatch.setattr(
        Turns,
        "run_out_of_time",
        lambda turns: turns.question and turns.question.prompt.seat != 2 and honest(turns),
    )
    gather(ann, quick_dice(4, dice=3, terms=TableTerms(turn_clock=1)), bob, cat, dan)
    start(*clients)
    until(lambda: dan.state.match.verified > 8)
    dan.resign()
    dan.leave()
    play_out(ann, bob, stop=lambda: left(ann)[2])
    assert left(ann) == [None, None, "timed-out", "resigned"]
    until(lambda: left(cat)[2] == "timed-out" and not cat.state.match.can_resign)
    report = audit_files([each.record for each in play_out(ann, bob, cat)])[0]
    assert [(each.peer, each.why) for each in report.drop_outs] == [(3, "resigned"), (2, "timed-out")]
    dan.resume()
    noticed(dan, "no unfinished match")


def test_a_match_starts_with_no_flash_of_an_unready_lobby_or_of_lost_links(open_client):
    ann, bob = open_client("Ann"), open_client("Bob")
    gather(ann, quick_dice(), bob)
    until(lambda: all(ann.state.lobby.seats))
    ann.set_ready(True, ann.state.lobby.revision)
    until(lambda: ann.state.lobby.ready and all(bob.state.lobby.seats))
    shown = []
    ann.subscribe(lambda: shown.append(ann.state))
    bob.set_ready(True, bob.state.lobby.revision)
    until(lambda: ann.state.match and ann.state.match.begun)
    assert all(state.lobby.ready for state in shown if state.lobby)
    assert not any(seat.unreachable for state in shown if state.match for seat in state.match.seats)


def test_the_turn_clock_moves_for_a_player_who_does_not(open_client):
    ann = open_client("Ann")
    ann.play_bots(Setup("lair", 3, terms=TableTerms(turn_clock=1)))
    asked = question(ann)
    assert ann.state.match.wait.deadline is not None
    noticed(ann, "time ran out")
    assert question(ann).id != asked.id


def test_a_slow_player_is_not_dropped_but_a_missing_one_is_named(open_client):
    clients = ann, bob, cat = [open_client(name, drop_after=0.3) for name in ("Ann", "Bob", "Cat")]
    gather(ann, quick_dice(3, dice=2), bob, cat)
    start(*clients)
    slow = until(lambda: next((each for each in clients if each.state.match.question), None))
    other = next(each for each in clients if each is not slow)
    time.sleep(1)
    assert (
        MatchWords(other.state.match).wait(other.state.match.wait)
        == f"Waiting for {slow.state.settings.name} to choose."
    )
    assert other.state.match.votes == ()
    seat = slow.state.match.me
    slow.close()
    until(lambda: left(other)[seat] == "dropped")


def test_a_match_that_was_given_up_goes_on_when_the_other_player_returns(open_client):
    ann, bob = open_client("Ann", drop_after=1), open_client("Bob")
    gather(ann, Setup("poker", options={"rounds": 1}), bob)
    start(ann, bob)
    question(bob)
    bob.close()
    assert until(lambda: result(ann)).resumable
    bob = open_client("Bob")
    bob.resume()
    until(lambda: result(ann) is None)
    assert audit_files([each.record for each in play_out(ann, bob)])[0].verdict == "valid"


def test_two_who_both_gave_up_play_on_when_their_link_is_back(open_client, monkeypatch):
    ann, bob = open_client("Ann", drop_after=1), open_client("Bob", drop_after=1)
    gather(ann, Setup("poker", options={"rounds": 1}), bob)
    start(ann, bob)
    question(ann), question(bob)
    with monkeypatch.context() as cut:
        cut.setattr(
            Mesh, "_redial_the_missing", lambda mesh: [mesh.disconnect(each) for each in mesh.links()]
        )
        until(lambda: result(ann) and result(bob))
    until(lambda: not result(ann) and not result(bob))
    assert audit_files([each.record for each in play_out(ann, bob)])[0].verdict == "valid"


def test_a_bad_message_names_its_sender_and_the_rest_play_on(open_client, monkeypatch):
    honest = Player._signed

    def crooked(player, kind, body, *rest):
        forges = player.peer == 2 and player.status.step == 3
        return honest(player, kind, b"forged" if forges else body, *rest)

    monkeypatch.setattr(Player, "_signed", crooked)
    ann, bob, cat = map(open_client, ("Ann", "Bob", "Cat"))
    gather(ann, quick_dice(3), bob, cat)
    start(ann, bob, cat)
    report = audit_files([each.record for each in play_out(ann, bob)])[0]
    assert MatchWords(ann.state.match).findings()[0].startswith("Cat cheated at step 3: ")
    assert (left(bob)[2], report.verdict, report.cheaters) == ("cheated", "cheating", (2,))


def test_guests_who_reach_only_the_opener_play_and_are_warned(open_client, monkeypatch):
    monkeypatch.setattr("p2pliar.client.table_view.CARRYING_GRACE", 0.2)
    monkeypatch.setattr(Mesh, "_redial_the_missing", lambda _: None)
    clients = ann, bob, cat = [open_client(name) for name in ("Ann", "Bob", "Cat")]
    gather(ann, quick_dice(3), bob, cat)
    assert until(lambda: warnings(cat.state.table, None))[0].startswith("Ann's computer carries")
    start(*clients)
    assert audit_files([each.record for each in play_out(*clients)])[0].verdict == "valid"


def test_leaving_while_connecting_frees_the_identity_for_the_next_table(open_client):
    ann = open_client("Ann")
    fingerprint = ann.state.fingerprint
    for _ in range(3):
        ann.host(quick_dice())
        ann.leave()
    ann.host(quick_dice(table="Last"))
    until(lambda: ann.state.table and ann.state.table.name == "Last")
    assert ann.state.fingerprint == fingerprint
