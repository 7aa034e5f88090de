"""The staged first matches and the tips, in the window, on a phone and in the terminal."""

import asyncio
import io
import json
from random import Random
from unittest.mock import AsyncMock

import pytest

from p2pliar.browser.shelf import Shelf
from p2pliar.browser.store import BrowserStore
from p2pliar.client.settings import Settings
from p2pliar.client.state import Setup
from tests.browser.gallery import frame_of, keys_of
from tests.ui.window.gallery import as_newcomer, guided
from tests.ui.window.layout import enlarged, faults
from tests.ui.window.staging import FRIENDS, Listener, Visitor, home_state, lobby_state, match_state
from ui.present.guide.staged_match import GuideLabel, StagedMatch
from ui.present.tips import Tips, is_new_to
from ui.terminal.display import Display
from ui.terminal.guide import GuideScreen
from ui.web.app.frames import Frames
from ui.window.kit.actions import Choose

DECISIONS = {
    "lair": {"volunteer", "play", "reclaim", "take", "pass", "claim", "challenge"},
    "dice": {"bid", "call"},
    "poker": {"show", "name", "suspect", "fold"},
}
LESSONS = {
    "lair": {"lair-lay", "lair-reclaim", "lair-clash", "lair-spoils", "lair-claim", "lair-challenge"},
    "dice": {"dice-own", "dice-bid", "dice-raise", "dice-call", "dice-showing"},
    "poker": {"poker-hand", "poker-bet", "poker-name", "poker-suspect", "poker-settle"},
}
MOST_STEPS = 400


def wanted(guide):
    return next(filter(guide.accepts, guide.match.question.prompt.moves))


def marked_seen(client):
    return [change for change in client.heard("change_settings") if change[0][0] == "tutorials_seen"]


@pytest.mark.parametrize("game", DECISIONS)
def test_whatever_the_learner_presses_they_make_every_kind_of_decision_and_win(game):
    for seed in range(12):
        guide, random, made = StagedMatch(game, "Mira"), Random(seed), set()
        for _ in range(20_000):
            if not (question := guide.match.question):
                break
            index = random.randrange(len(question.prompt.moves))
            guide.answer(question.id, index)
            if guide.match.question is not question:
                made.add(question.prompt.moves[index].kind)
        assert (made, guide.match.result.winners) == (DECISIONS[game], (0,))
        assert len(set(guide.match.names)) == len(guide.match.names)


@pytest.mark.parametrize("game", DECISIONS)
def test_the_window_teaches_it_all_asks_nothing_of_the_client_and_only_then_counts_it_as_seen(game):
    visitor, taught = enlarged(guided(game)), set()
    play, client = visitor.app.play, visitor.client
    visitor.app.context.after_guide = Setup(game)
    for _ in range(MOST_STEPS):
        if play.over:
            break
        assert not marked_seen(client)
        if play.lesson or play.asked:
            assert faults(visitor.app.elements) == [] and "Verified" not in visitor.words
        if play.lesson:
            taught.add(play.lesson.key)
            visitor.click("lesson/next")
        elif visitor.control("confirm/yes"):
            visitor.click("confirm/yes")
        elif play.asked:
            assert play.guide.instruction in visitor.words
            visitor.app.act(Choose(wanted(play.guide)))
            visitor.wait(0)
        visitor.wait(3)
    assert taught >= LESSONS[game]
    assert marked_seen(client) == [(("tutorials_seen", (game,)),)]
    assert {command[0] for command in client.commands} <= {"change_settings", "shown", "hold_bots", "browse"}
    visitor.wait(1)
    assert visitor.click("lesson/next").client.heard("play_bots") == [(Setup(game),)]


def test_a_newcomer_is_led_to_it_in_the_window_and_offered_it_on_a_phone():
    visitor = Visitor(as_newcomer(home_state())).click("play/lair").click("setup/start")
    assert visitor.app.play.guide and not visitor.client.heard("play_bots")
    assert GuideLabel.PRACTICE.text in frame_of(lobby_state(), "guide/")


def test_a_guide_that_is_ended_early_does_not_count_as_seen():
    visitor = guided("lair").click("lesson/skip").click("confirm/yes")
    assert visitor.control("play/lair") and not marked_seen(visitor.client)


def test_a_move_off_the_plan_is_explained_and_not_made():
    visitor = guided("dice")
    while visitor.app.play.lesson or not visitor.app.play.asked:
        visitor.click("lesson/next") if visitor.app.play.lesson else visitor.wait(1)
    asked = visitor.app.play.asked
    assert "follows a plan" in visitor.click("bid").words and visitor.app.play.asked == asked
    assert visitor.click("more").click("bid").app.play.asked is None


@pytest.mark.parametrize("game", DECISIONS)
def test_a_phone_plays_it_from_the_lobby(game):
    async def played():
        client, sent, taught, clock = Listener(as_newcomer(lobby_state(game))), [], set(), [0]
        client.store = BrowserStore(Shelf(AsyncMock(), {"identity": bytes(32)}))
        asyncio.get_running_loop().time = lambda: clock[0]
        frames = Frames(client, sent.append)
        frames.phone.guide = guide = StagedMatch(game, "Ada")
        for _ in range(MOST_STEPS):
            clock[0] += 3
            frames.draw()
            keys, play = list(keys_of(json.loads(sent[-1])["tree"])), frames._play
            if key := next((key for key in keys if key.startswith(("lesson/", "yes", "guide/done"))), None):
                taught.add(key.removeprefix("lesson/"))
                frames.hear(json.dumps({"key": key, "value": ""}))
            elif play is None:
                break
            elif play.asked:
                assert not marked_seen(client)
                play.move_button(wanted(guide)).action("")
        return taught, client

    taught, client = asyncio.run(played())
    assert taught >= LESSONS[game] | {"guide/done"}
    assert [command[0] for command in client.commands if command[0] != "shown"] == [
        "subscribe",
        "change_settings",
    ]


@pytest.mark.parametrize("game", DECISIONS)
def test_the_terminal_plays_it(game):
    client, out, guide = Listener(as_newcomer(home_state())), io.StringIO(), StagedMatch(game, "Ada")
    screen = GuideScreen(client, Display(out, live=False, colour=False), client.state, guide)
    while screen.guide:
        screen.catch_up()
        if guide.match.question:
            screen.follow(wanted(guide))
    assert GuideLabel.DONE_WORDS.text[:30] in out.getvalue() and marked_seen(client)


def test_a_tip_at_a_friends_table_holds_nobody_up():
    state = as_newcomer(match_state("dice", FRIENDS[:2], 0))
    visitor = Visitor(state)
    assert "Tip:" in visitor.words and "Tip:" in frame_of(state)
    assert not visitor.app.steering.reach.modal and not visitor.client.heard("hold_bots")
    assert visitor.click("bid").client.heard("answer") and not marked_seen(visitor.client)
    assert "Tip:" not in Visitor(state).click("tips/end").words


def test_a_tip_waits_for_the_first_match_that_asks_its_question():
    changes, (lay, reclaim) = {}, (match_state("lair", prompt=n).match.question.prompt.moves for n in (1, 2))
    first = Tips("lair", Settings(), changes.update)
    first.answered(lay)
    second = Tips("lair", Settings(**changes), changes.update)
    assert first.about(lay) and not second.about(lay) and second.about(reclaim)
    assert is_new_to("dice", Settings(**changes)) and not is_new_to("lair", Settings(**changes))
