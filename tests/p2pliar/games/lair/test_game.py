"""Seeded properties over random options, seat counts and departures."""

import json
from random import Random

import pytest

from p2pliar.bots import decide, strategy_of
from p2pliar.games import requests
from p2pliar.games.lair import SPEC
from p2pliar.games.lair.moves import Challenge, Claim, Pass, Play
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.values import as_json
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from tests.p2pliar.games.lair.judged_matches import check_all, judged_match
from tests.p2pliar.games.lair.rig import Table, random_table
from ui.present.lair import WORDING

STREAM_KEYS = {
    "start": {"game", "seats", "options"},
    "deal": {"hands", "truths"},
    "round": {"starter"},
    "play": {"seat", "card"},
    "reclaim": {"seat", "card"},
    "contradiction": {"truth", "lie"},
    "spoils": {"card"},
    "claim": {"seat", "claim"},
    "challenge": {"seat", "card"},
    "out": {"seat", "why"},
    "end": {"winners", "why"},
}


@pytest.mark.parametrize("batch", range(4))
def test_moves_views_and_notebooks_agree_with_an_independent_reading_of_the_stream(batch):
    for seed in range(30 * batch, 30 * batch + 30):
        referee, judge = judged_match(seed, check_all)
        assert len(judge.winners) <= 1
        check_disclosures(referee, judge)


def check_disclosures(referee, judge):
    """No seat peeks at more than the rules show it, and nothing is revealed twice or without cause."""
    peeks = [request for request, _ in referee.served if isinstance(request, requests.Peek)]
    for peek in peeks[1:]:
        ((seat, handles),) = peek.values.items()
        values = set(referee.values(handles))
        assert values <= set(judge.deck)
        # A gift is seen just before it is announced, so a victor who then leaves has seen one card more.
        assert len(values - judge.seen[seat] - judge.public) <= (seat in judge.leavers)
    revealed = [
        each
        for request, _ in referee.served
        if isinstance(request, requests.Reveal)
        for each in request.values
    ]
    values = referee.values(revealed)
    assert len(set(revealed)) == len(revealed)
    assert {value for value in values if value[0].isdigit()} == judge.public
    truths = values.count("true") + values.count("false")
    assert len(judge.proven) <= truths <= len(judge.proven) + len(referee.game.out)


@pytest.mark.parametrize("seed", range(12))
def test_every_moment_has_words_and_a_json_form_from_every_viewpoint(seed):
    random = Random(seed)
    seats, options = random_table(random)
    viewpoint = (Viewpoint(0), Viewpoint(), Viewpoint(None, True), Viewpoint(1, with_views=False))[seed % 4]
    referee = OpenReferee(SPEC, seats, options, SeededChance(seed), viewpoint)

    def choose(prompt):
        assert WORDING.ask(prompt.view, prompt.moves).endswith((".", "?"))
        assert len({WORDING.describe(move, prompt.view) for move in prompt.moves}) == len(prompt.moves)
        return decide(strategy_of("lair", "random"), prompt, random)

    referee.play(choose)
    json.dumps(as_json([referee.moments[0], referee.moments[-1]]))
    for moment in referee.moments[1:]:
        sentence = WORDING.narrate(moment, "ABCDEFGHIJ")
        assert sentence.endswith(".") and "None" not in sentence
        if moment.event.streamed:
            about = {"about"} if moment.event.kind == "deal" and options["characters"] != "off" else set()
            assert set(as_json(moment.event)) == {"event"} | STREAM_KEYS[moment.event.kind] | about


def test_a_spectator_is_told_nothing_of_the_deal():
    referee = OpenReferee(SPEC, 3, SPEC.defaults | {"characters": "secret"}, SeededChance(0), Viewpoint())
    next(referee.run())
    event = referee.moments[-1].event
    assert (event.hands, event.truths, event.about) == (((None,) * 4,) * 3, (None,) * 6, (None,) * 3)


def test_a_replay_shows_every_hand_and_truth_and_marks_a_known_lie_as_a_bluff():
    table = Table()
    table.lay("4b 2a")
    lie, truth = table.referee.moments[-2:]
    hands = [[(held.card, held.truth) for held in seat.hand] for seat in truth.view.seats]
    assert hands[2] == [("2b", False), ("3b", False), ("4a", True), ("5a", True)]
    assert [laid.truth for laid in truth.view.table] == [False, True]
    assert (SPEC.bluff(lie).seat, SPEC.bluff(truth)) == (0, None)


def test_moves_read_well_as_json_and_only_claims_and_challenges_are_risky():
    moves = [Play("7a"), Pass(), Claim(ClaimKind.ALL_TRUTH), Challenge("7b")]
    assert as_json(moves[:3]) == [
        {"move": "play", "card": "7a"},
        {"move": "pass"},
        {"move": "claim", "claim": "all-truth"},
    ]
    assert [move.risky for move in moves] == [False, False, True, True]
