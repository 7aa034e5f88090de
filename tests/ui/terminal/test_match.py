import re
import time
from dataclasses import replace
from itertools import islice

import pytest

from p2pliar.bots import strategy_of
from p2pliar.client.state import MarkedBluff, Result, Wait
from p2pliar.games.dice.bluffs import UnbackedBid
from p2pliar.games.dice.moves import Bid, Call
from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.moves import Claim, Play
from p2pliar.games.poker.moves import Name, Show
from p2pliar.log.status import Finding
from tests.ui.terminal.stage import MatchStage
from ui.terminal.menu import Menu
from ui.terminal.screen import Quit

TABLES = [
    ("lair", 4, {}),
    ("lair", 10, {"edition": "original", "hand": 8, "characters": "secret", "spoils": "table"}),
    ("lair", 3, {"characters": "on", "spoils": "gift", "absolution": "on", "sudden-death": 1}),
    ("dice", 10, {"dice": 1, "spot-on": "on"}),
    ("poker", 2, {"rounds": 3, "ante": 5}),
]


def offering(kind):
    return lambda prompt: any(isinstance(move, kind) for move in prompt.moves)


def moves_in(menu):
    for choice in menu.choices:
        yield from moves_in(choice.outcome) if isinstance(choice.outcome, Menu) else [choice.outcome]


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_menus_offer_only_legal_moves_and_every_page_prints_in_ascii(game, seats, options):
    stage = MatchStage(game, seats, options, encoding="ascii")
    asked = 0
    for prompt in islice(stage.prompts(), 8):
        asked += 1
        offered = set(moves_in(stage.screen.menus[0]))
        assert offered <= set(prompt.moves)
        assert {move.kind for move in offered} == {move.kind for move in prompt.moves}
        assert re.search(r"Ann[^|(]* \(you", stage.type("t"))
    assert asked
    for command in stage.screen.own_commands():
        if " " not in command.usage and command.name != "resign":
            assert stage.type(command.name)


@pytest.mark.parametrize(("game", "seats", "options"), TABLES)
def test_a_spectator_is_told_the_match_and_asked_nothing(game, seats, options):
    stage = MatchStage(game, seats, options, me=None)
    assert list(stage.prompts()) == []
    assert "as a spectator" in stage.read()
    assert "Ann" in stage.type("table")
    assert "Nothing is asked of you" in stage.type("1")


def test_names_that_the_terminal_cannot_spell_stay_apart():
    assert "Ann (you), ??, ?? (2), Zoe" in MatchStage("dice", encoding="ascii").read()


@pytest.mark.parametrize("typed", ["9 4", "9x4", "bid nine fours", "9 4s", "9, 4"])
def test_a_bid_may_be_typed_in_any_usual_way(typed):
    stage = MatchStage("dice")
    stage.until(offering(Call))
    stage.type(typed)
    assert stage.answered == Bid(9, 4)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("1 1", "does not beat"),
        ("21 3", "count must be from 1 to"),
        ("3 7", "No die shows 7"),
        ("99", "from 1 to 7"),
        ("ruels", "Did you mean rules"),
    ],
)
def test_an_illegal_answer_is_explained_and_asked_again(typed, words):
    stage = MatchStage("dice")
    stage.until(offering(Call))
    reply = " ".join(stage.type(typed).split())
    assert words in reply and "The bid is" in reply
    assert stage.answered is None
    stage.type("call")
    assert stage.answered == Call()


def test_a_line_begun_before_the_question_does_not_answer_it():
    stage = MatchStage("dice")
    begun = time.monotonic() - 1
    stage.until(offering(Call))
    assert "choose again" in stage.type("1", begun)
    assert stage.answered is None
    stage.type("say hello", begun)
    stage.client.say.assert_called_once_with("hello")


def test_a_risky_move_needs_a_yes():
    stage = MatchStage("lair")
    stage.until(offering(Claim))
    assert "If this claim fails, you are out." in " ".join(stage.type("2").split())
    for reply in ("1", "n", "claim"):
        stage.type(reply)
        assert stage.answered is None
    stage.type("y")
    assert stage.answered == Claim("unprovable")


@pytest.mark.parametrize("hints", [True, False])
def test_laying_a_card_against_its_partner_needs_a_yes_unless_it_is_known_to_be_true(hints):
    cases = set()
    for seed in range(40):
        stage = MatchStage("lair", hints=hints, seed=seed)
        stage.strategy = strategy_of("lair", "random")
        for prompt in islice(filter(offering(Play), stage.prompts()), 4):
            view = prompt.view
            laid = {each.card for each in view.table}
            move = max(prompt.moves, key=lambda move: partner_of(move.card) in laid)
            meets = partner_of(move.card) in laid
            dealt = {each.card: each.truth for each in view.seats[0].hand}
            truth = view.notebook.note(move.card).truth if hints else dealt[move.card]
            cases.add((meets, truth))
            reply = " ".join(stage.type(move.card).split())
            if meets and not truth:
                assert stage.answered is None
                assert ("you will be out" if truth is False else "If this card is the lie") in reply
                stage.type("y")
            assert stage.answered == move
    assert cases >= {(True, True), (True, False), (True, None), (False, False)}


def test_a_lair_card_is_picked_by_its_name_and_carries_its_note():
    stage = MatchStage("lair")
    card = stage.until(offering(Play)).moves[-1].card
    stage.type(f"note {card.upper()}: Bob flinched")
    stage.client.set_note.assert_called_once_with(card, "Bob flinched")
    stage.change("match", notes={card: "flinch"})
    assert "note: flinch" in " ".join(stage.type("t").split())
    assert "no card 40a" in stage.type("note 40a what")
    assert "cannot pick 40a" in stage.type("40a")
    stage.type(f"lay {card}")
    assert stage.answered == Play(card)


@pytest.mark.parametrize(
    ("game", "page", "hint"), [("lair", "notebook", "held by"), ("dice", "odds", "Chance it holds")]
)
@pytest.mark.parametrize("hints", [True, False])
def test_hints_follow_the_tables_terms(game, page, hint, hints):
    stage = MatchStage(game, hints=hints)
    transcript = "".join(stage.read() for _ in islice(stage.prompts(), 5))
    assert (hint in transcript) is hints
    assert ("without hints" in stage.type(page)) is not hints


def test_poker_cards_may_be_typed_with_or_without_the_bet():
    stage = MatchStage("poker")
    prompts = stage.prompts()
    show = next(move for move in next(prompts).moves if isinstance(move, Show) and move.bet == "small")
    assert "Pick 3 of your hidden cards" in stage.type(show.cards[0])
    stage.type(f"{', '.join(reversed(show.cards)).lower()} small")
    assert stage.answered == show
    prompt = next(prompt for prompt in prompts if offering(Name)(prompt))
    hand = prompt.view.hands[0]
    lie = next(move for move in prompt.moves if isinstance(move, Name) and move.card not in hand.cards)
    assert "not face up" in stage.type(prompt.view.board[0])
    assert "(a lie)" in stage.type(lie.card)
    assert "(the truth)" in stage.type("back")
    stage.type(lie.card)
    stage.type("middle")
    assert stage.answered == Name("middle", lie.card)


def test_resigning_and_quitting_ask_first():
    stage = MatchStage("dice")
    stage.type("resign")
    stage.type("no")
    stage.client.resign.assert_not_called()
    stage.type("/resign")
    stage.type("yes")
    stage.client.resign.assert_called_once()
    assert "others must wait" in stage.type("q")
    with pytest.raises(Quit):
        stage.type("y")


def test_trouble_is_told_once_and_the_wait_is_always_in_sight():
    stage = MatchStage("dice")
    now = time.monotonic()
    wait = Wait("unreachable", now - 65, (0,), deadline=now + 30.9, trouble=True)
    for _ in range(2):
        stage.change("match", wait=wait, findings=(Finding(0, 0, 7, "changed her dice"),))
    transcript = stage.read()
    assert (
        transcript.count("CHEATING PROVED: Ann cheated at step 7")
        == transcript.count("cannot be reached")
        == 1
    )
    assert stage.screen.status().startswith("Waiting for Ann, who cannot be reached. · 1:")
    assert stage.screen.status().endswith(" left")


def test_the_result_shows_the_bluffs_and_offers_a_rematch():
    stage = MatchStage("dice")
    stage.until(offering(Call))
    result = Result((1,), "last-seat", "/records/a.p2pliar")
    stage.change("match", question=None, result=result, can_resign=False)
    assert not stage.screen.needs_answer
    bluffs = (MarkedBluff(0, UnbackedBid(3, 9, 6)),)
    stage.change(
        "match", result=replace(result, settled=True, opened=stage.screen.match.moments, bluffs=bluffs)
    )
    transcript = stage.read()
    assert [transcript.count(words) for words in ("wins the match", "a.p2pliar", "Zoë bid nine 6s")] == [
        1,
        1,
        1,
    ]
    stage.type("1")
    stage.client.rematch.assert_called_once()
