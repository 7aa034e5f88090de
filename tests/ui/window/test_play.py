from dataclasses import replace

import pytest

from p2pliar.client.party_state import Sidelines
from p2pliar.client.state import Question, Wait
from p2pliar.log.status import Finding
from tests.ui.window import gallery, mishaps
from tests.ui.window.staging import FRIENDS, LONGEST, Visitor, match_state, played, result_state
from ui.present.wording import wording_of
from ui.window.kit.actions import Choose, EditNote


def choice(visitor):
    return next(stop for stop in visitor.app.steering.reach.stops if isinstance(stop.action, Choose))


def asked_just_now():
    state = match_state()
    visitor = Visitor(replace(state, match=replace(state.match, question=None)))
    visitor.show(state)
    return visitor


def answers(visitor):
    if visitor.control("confirm/yes"):
        visitor.wait(0.5)
        visitor.click("confirm/yes")
    return visitor.client.heard("answer")


@pytest.mark.parametrize(("seconds", "count"), [(0, 0), (0.39, 0), (0.41, 1)])
def test_a_click_in_the_first_400_ms_of_a_prompt_is_ignored(seconds, count):
    visitor = asked_just_now()
    visitor.wait(seconds)
    assert len(answers(visitor.click(choice(visitor).key))) == count


def test_a_question_is_answered_once_with_the_move_that_was_pressed():
    visitor = Visitor(match_state())
    control, question = choice(visitor), visitor.client.state.match.question
    answers(visitor.click(control.key))
    visitor.app.act(control.action)
    assert visitor.client.heard("answer") == [(question.id, question.prompt.moves.index(control.action.move))]


def at_a_risky_move():
    prompts = played("lair", 4)[1]
    number, move = next((n, m) for n, (_, prompt) in enumerate(prompts) for m in prompt.moves if m.risky)
    visitor = Visitor(match_state("lair", prompt=number))
    visitor.app.act(Choose(move))
    visitor.wait(0)
    return visitor


def test_a_risky_move_asks_first_and_a_double_click_does_not_agree():
    visitor = at_a_risky_move().click("confirm/yes")
    assert visitor.client.heard("answer") == []
    assert len(visitor.click("confirm/yes").client.heard("answer")) == 1


def test_enter_backs_out_of_a_risky_move():
    visitor = at_a_risky_move()
    visitor.wait(1)
    visitor.press("enter")
    assert visitor.control("confirm/yes") is None
    assert visitor.client.heard("answer") == []


def test_a_confirmation_closes_when_its_question_is_withdrawn():
    visitor = at_a_risky_move()
    visitor.show(question=None)
    assert visitor.control("confirm/yes") is None


def test_my_turn_changes_the_title_and_makes_a_sound():
    visitor = asked_just_now()
    assert (visitor.app.title, visitor.app.desk.sounds) == ("Your turn! - p2pliar", ["turn"])
    visitor.show(question=None)
    assert visitor.app.title == "p2pliar"


def test_a_prompt_does_not_take_the_keyboard_from_the_chat():
    state = match_state()
    visitor = Visitor(replace(state, match=replace(state.match, question=None))).press("t", *"I ")
    visitor.show(state)
    visitor.wait(1)
    visitor.press(*"call", "enter")
    assert (visitor.client.heard("say"), visitor.client.heard("answer")) == ([("I call",)], [])


def test_a_stray_enter_shows_the_focus_before_it_presses_anything():
    visitor = Visitor(match_state()).press("enter")
    assert answers(visitor) == []
    assert visitor.app.steering.by_keyboard


def test_moments_are_shown_one_by_one_and_the_prompt_waits_for_them():
    visitor, counts = Visitor(match_state(prompt=0, question=None)), []
    later = match_state(prompt=1).match
    visitor.show(moments=later.moments, question=later.question)
    while visitor.app.play.asked is None:
        counts.append(visitor.app.play.playback.shown)
        visitor.wait(visitor.app.desk.wake_at - visitor.now + 0.001)
    assert len(set(counts)) >= 3
    assert counts[-1] == len(later.moments) == visitor.client.heard("shown")[-1][0]


def test_a_long_queue_is_hurried_and_old_news_is_skipped():
    moments = played("dice", 4)[0]
    visitor = Visitor(match_state(prompt=0, question=None))
    visitor.show(moments=moments[:70])
    assert visitor.app.play.playback.until - visitor.now < 0.5
    visitor.show(moments=moments, backlog=len(moments))
    assert visitor.app.play.playback.shown == len(moments)


def test_a_history_that_a_vote_shortened_is_shown_at_once():
    visitor = Visitor(match_state(prompt=3))
    earlier = match_state(prompt=1).match
    visitor.show(
        moments=earlier.moments, history=1, backlog=0, question=Question(99, earlier.question.prompt)
    )
    assert (visitor.app.play.playback.shown, visitor.app.play.asked.id) == (len(earlier.moments), 99)


def test_the_table_says_whom_it_waits_for_and_counts_the_time():
    visitor = Visitor(match_state(question=None, wait=Wait("choice", 936, seats=(1,))))
    assert "Waiting for Bruno to choose." in visitor.words and "1:05" in visitor.words
    visitor.wait(visitor.app.desk.wake_at - visitor.now)
    assert "1:06" in visitor.words


def test_nothing_is_redrawn_while_a_prompt_waits():
    assert Visitor(match_state()).app.desk.wake_at is None


def test_a_finding_of_cheating_opens_by_itself_and_stays_marked():
    visitor = Visitor(match_state())
    visitor.show(findings=(Finding(1, 0, 9, "sent a false share"),))
    assert "false share" in visitor.words
    visitor.wait(1)
    assert "Cheating found" in visitor.press("escape").words


def test_resigning_asks_first():
    visitor = Visitor(match_state()).press("escape").click("menu/resign")
    assert visitor.client.heard("resign") == []
    assert visitor.click("confirm/yes").client.heard("resign") == [()]


def test_a_note_is_typed_and_saved():
    visitor = Visitor(match_state("lair"))
    visitor.app.act(EditNote("7a", "Herons can whistle"))
    visitor.wait(0)
    assert visitor.press(*"hm, 李明?", "enter").client.heard("set_note") == [("7a", "hm, 李明?")]


@pytest.mark.parametrize("key", ["f1", "?"])
def test_the_rules_open_on_a_key_even_over_the_result(key):
    assert "Raise or call".upper() in Visitor(result_state()).press(key).words


def test_no_guide_holds_up_a_table_of_people():
    state = match_state("dice", FRIENDS[:2], 0)
    assert (
        Visitor(replace(state, settings=replace(state.settings, tutorials_seen=()))).app.play.lesson is None
    )


def test_the_result_says_why_the_match_was_won():
    visitor = Visitor(result_state("lair", FRIENDS[:3]))
    assert "wins the match" not in visitor.words
    assert visitor.words.count("Bruno wins as the last seat in.") == 2  # The bottom bar says it too.


def test_the_result_tells_who_bluffed_and_offers_a_rematch():
    state = result_state("lair")
    visitor = Visitor(state)
    assert wording_of(state.match.game).bluff(state.match.result.bluffs[0].bluff, "") in visitor.words
    assert visitor.click("result/hide").click("result/show").press("r").client.heard("rematch") == [()]


def test_the_deal_shows_its_progress():
    assert "40%" in Visitor(match_state("lair", question=None, moments=(), progress=0.4)).words


def test_pressing_what_a_lesson_lights_up_goes_on_and_makes_no_move():
    visitor = gallery.guided("poker")
    first = visitor.app.play.lesson
    assert visitor.click("lesson/lit").app.play.lesson != first
    assert visitor.client.heard("answer") == []


def test_a_player_who_is_out_among_bots_can_skip_to_the_end_and_keeps_their_pace():
    visitor = mishaps.out_among_bots("dice").click("side/skip")
    visitor.show(sidelines=Sidelines(yet_to_skip=("Bruno",), would_skip=True))
    assert "Waiting for Bruno to agree" in visitor.words
    assert visitor.click("side/watch").client.heard("hurry_bots") == [(True,), (False,)]
    assert visitor.client.heard("change_settings") == []


def test_nobody_skips_while_still_in_or_among_people():
    state = match_state(question=None)
    assert Visitor(replace(state, table=None)).control("side/skip") is None
    assert Visitor(mishaps.after_leaving("dice", FRIENDS[:4], 0, "timed-out")).control("side/skip") is None


def test_a_lost_peer_is_marked_and_the_table_says_how_long_it_waits():
    words = mishaps.lost("dice", FRIENDS[:4]).words
    assert "Link lost" in words and "back within 1:39" in words


def test_a_vote_keeps_its_count_however_long_the_names_and_shows_no_spent_clock():
    words = mishaps.vote("dice", LONGEST).words
    assert "(5 of 6)" in words and LONGEST[1] not in words.partition("Play is paused")[2]
    assert "0:00" not in words


def test_a_cheat_is_named_in_the_title():
    assert "Bruno cheated, and here is the proof" in mishaps.cheat("lair", FRIENDS[:5]).words


def test_an_abandoned_match_says_why_even_with_the_result_put_away():
    visitor = mishaps.abandoned("poker", FRIENDS[:2], resumable=True)
    assert "Unfinished" in visitor.words and "WHO BLUFFED" not in visitor.words
    assert "too few players" in visitor.click("result/hide").words


def test_the_result_says_how_the_last_rival_went_out():
    assert "has no dice left" in Visitor(result_state("dice", FRIENDS[:2])).words
