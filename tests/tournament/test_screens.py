import json
from dataclasses import replace

import pytest

from p2pliar.client.tournament_state import TournamentFormat
from p2pliar.errors import UserError
from tests.browser.gallery import frame_of, keys_of
from tests.faults.tournaments import opened
from tests.ui.terminal.stage import Stage
from tests.ui.window.staging import Visitor, home_state
from tests.ui.window.tournaments import TOURNAMENT_STATES
from ui.cli.commands import run
from ui.present.tournament import heading
from ui.terminal.tournament import TournamentScreen


def staged(name):
    return TOURNAMENT_STATES[f"tournament-{name}"]()


def test_the_window_opens_a_tournament_with_the_rules_of_the_table_dialog():
    visitor = Visitor(home_state()).click("host/dice").click("setup/seats/less").click("setup/tournament")
    visitor.click("tournament/rounds/more").click("tournament/final").click("tournament/open")
    ((setup,),) = visitor.client.heard("host")
    assert (setup.game, setup.seats, setup.tournament) == ("dice", 3, TournamentFormat(8, 4, True))


@pytest.mark.parametrize(
    ("name", "clicks", "typed", "command"),
    [
        ("waiting", ["onward"], ["start"], ("start_tournament",)),
        ("playing", ["watch/2"], ["watch 2"], ("watch_table", "01")),
        ("break", ["onward"], ["ready"], ("end_break",)),
        ("playing", ["leave", "leave/pause"], ["leave", "2"], ("leave",)),
        ("playing", ["leave", "leave/withdraw"], ["leave", "3"], ("withdraw",)),
    ],
)
def test_the_window_and_the_terminal_give_the_same_commands(name, clicks, typed, command):
    visitor, stage = Visitor(staged(name)), Stage(TournamentScreen, staged(name))
    for key in clicks:
        visitor.click(key)
    for line in typed:
        stage.type(line)
    assert visitor.client.commands == [command]
    assert [(each[0], *each.args) for each in stage.client.mock_calls] == [command]


def test_every_front_end_shows_the_winner_and_offers_the_archive():
    state = staged("over")
    frame, printed = frame_of(state), Stage(TournamentScreen, state).read()
    assert all("Ada wins the tournament." in shown for shown in (frame, printed, Visitor(state).words))
    assert "archive" in keys_of(json.loads(frame)["tree"]) and state.tournament.archive in printed
    assert Visitor(state).click("archive").client.commands == [("export", state.tournament.archive)]


def test_every_state_of_a_real_tournament_with_a_final_can_be_drawn(world):
    ann, *_ = machines = opened(world, 4, 2, 1, final=True, unattended=False)
    states = {}
    ann.client.subscribe(lambda: states.setdefault(repr(ann.tournament), ann.state))
    world.run(lambda: len(ann.tournament.rows) == 4)
    ann.client.start_tournament()
    world.run(lambda: all(each.tournament.finish for each in machines))
    ann.client.to_lobby()
    world.wait(1)
    headings = []
    for state in (replace(each, screen="tournament", match=None) for each in states.values()):
        headings.append(heading(state.tournament))
        shown = frame_of(state), Stage(TournamentScreen, state).read(), Visitor(state).words
        assert all(headings[-1] in each for each in shown)
    assert list(dict.fromkeys(headings)) == ["Waiting room", "Round 1 of 1", "The final", "Final standings"]
    assert [row.final_place for row in ann.tournament.rows] == [1, 2, None, None]


def test_a_table_that_is_not_playing_cannot_be_watched():
    assert "No table with that number" in Stage(TournamentScreen, staged("playing")).type("watch 3")


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("dice --entrants 3", "4 to 32 entrants, not 3"),
        ("dice --entrants 33", "4 to 32 entrants, not 33"),
        ("dice --rounds 0", "1 to 12 rounds, not 0"),
        ("dice --bots -1", "0 to 32 bots, not -1"),
        ("poker --seats 3", "seats"),
        ("dice --leave-after x", "number of a round"),
    ],
)
def test_a_tournament_that_cannot_be_played_is_refused(tmp_path, flags, complaint):
    with pytest.raises(UserError, match=complaint):
        run(
            [
                "tournament",
                "host",
                *flags.split(),
                "--bind",
                "127.0.0.1",
                "--no-mdns",
                "--data-dir",
                str(tmp_path),
            ]
        )
