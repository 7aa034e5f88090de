from typing import get_args

from p2pliar.games.poker.settlement import Reason
from tests.ui.window.layout import faults
from tests.ui.window.scenes.pressing import pressed, words_on
from tests.ui.window.scenes.sittings import first, sittings
from ui.present.poker.standing import reason_label
from ui.window.scene import SCENE
from ui.window.scenes import SCENES


def test_a_settlement_gives_each_payment_with_its_reason():
    assert all(map(reason_label, get_args(Reason)))
    met = set()
    for sitting in sittings("poker", 2, {"chips": 10_000}, 3, longest=True, prompts=400):
        if sitting.event.kind == "settle":
            assert faults(SCENES["poker"].draw(sitting), SCENE) == []
            shown = words_on("poker", sitting)
            for payment in sitting.view.settlement.payments:
                assert {str(payment.chips), reason_label(payment.why)} <= set(shown)
                met.add(payment.why)
    assert met >= {"better-hand", "forfeit", "caught", "wrong-suspicion", "bonus", "fold"}


def test_a_settlement_shows_how_each_stack_changed_over_the_whole_round():
    before, checked = (500, 500), 0
    for sitting in sittings("poker", 2, {"ante": 5}, 3, prompts=60):
        if sitting.event.kind == "settle":
            changes = [now - then for now, then in zip(sitting.view.chips, before, strict=True)]
            expected = [
                f"{change:+} chips".replace("-", "−") if change else "no change" for change in changes
            ]
            assert [text for text in words_on("poker", sitting) if text in expected] == expected
            before, checked = sitting.view.chips, checked + 1
    assert checked > 3


def test_naming_starts_from_the_truth_and_says_when_it_has_become_a_lie():
    sitting = first("poker", 2, {}, lambda each: each.moves and each.view.turn == 3)
    lie = next(move.card for move in sitting.moves if move.card not in sitting.view.hands[0].cards)
    for state, label in ((sitting, "The truth"), (pressed("poker", sitting, f"name:{lie}"), "A lie")):
        assert {"The truth", "A lie"} & set(words_on("poker", state)) == {label}


def test_both_hands_are_ranked_as_named_when_the_player_must_suspect_or_believe():
    sitting = first("poker", 2, {}, lambda each: each.moves and each.view.turn == 4)
    shown = [text.lower() for text in words_on("poker", sitting)]
    assert all(hand.public_rank.words in shown for hand in sitting.view.hands)


def test_only_a_card_other_than_the_one_named_is_announced_as_a_caught_lie():
    verdicts = {
        (each.event.card != each.event.named, "Caught lying!" in words_on("poker", each))
        for each in sittings("poker", 2, {}, 1, prompts=200)
        if each.event.kind == "expose"
    }
    assert verdicts == {(True, True), (False, False)}
