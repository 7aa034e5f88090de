from p2pliar.games.lair.moves import Take
from p2pliar.games.lair.notes import Outlook
from p2pliar.games.lair.options import ClaimKind
from tests.p2pliar.games.lair.rig import FOUR, Table


def noted(table, seat, card):
    note = table.view(seat).notebook.note(card)
    return note.place, note.seat, note.maybe_with


def test_it_says_how_each_truth_is_known():
    table = Table(FOUR, starter=1)
    table.lay("2a 2b")
    notes = map(table.view(0).notebook.note, ["0a", "0b", "2b", "3a"])
    assert [(note.truth, note.source) for note in notes] == [
        (True, "dealt"),
        (False, "partner"),
        (False, "contradiction"),
        (None, None),
    ]


def test_it_remembers_who_laid_and_who_took_each_card():
    table = Table()
    table.lay("0a 2a")
    assert noted(table, None, "2a") == ("table", 1, ())
    table.lay("4a")
    table.reclaim("0a 4a")
    notebook = table.view(None).notebook
    assert noted(table, None, "2a") == ("held", 0, ())
    assert noted(table, 1, "5a") == ("unknown", None, (0, 2))
    assert [(step.seat, step.action) for step in notebook.note("0a").steps] == [(0, "laid"), (2, "reclaimed")]
    assert [step.card for step in notebook.history] == ["0a", "2a", "4a", "0a", "4a", "2a"]
    assert (notebook.laying_order, notebook.reclaim_order) == ((0, 1, 2), (2, 1, 0))


def test_a_liars_known_cards_may_be_with_the_victor_until_one_of_them_turns_up():
    table = Table(FOUR)
    table.quiet_round("0a 2a 4a 6a")
    table.quiet_round("3a 4a 6a 0a")
    table.lay("4a 6a 0a 0b")
    table.move(0, Take("2a"))
    assert [noted(table, 0, card)[0] for card in ("2a", "3a", "1b")] == ["held", "gone", "gone"]
    assert noted(table, 2, "2a") == noted(table, 2, "3a") == ("unknown", None, (0,))
    table.reclaim_own()
    table.declare()
    table.lay("6a 2a")
    assert noted(table, 2, "3a") == ("gone", None, ())


def test_it_lists_the_cards_that_could_sink_a_claim():
    table = Table(FOUR)
    assert table.view(0).notebook.outlooks == (Outlook(ClaimKind.UNPROVABLE, ("6a", "7a"), False),)
    table.quiet_round("0a 2a 4a 6a")
    assert table.view(0).notebook.outlooks[0].doomed
    table.leave(3)
    assert table.view(0).notebook.outlooks == (Outlook(ClaimKind.UNPROVABLE, ("7a",), False),)


def test_it_works_out_what_a_deal_by_characters_implies():
    table = Table(("", "", ""), characters="own-truths")
    table.lay("0a 5b")
    notes = map(table.view(None).notebook.note, ["0a", "5b", "5a", "1a"])
    assert [(note.truth, note.source) for note in notes] == [
        (True, "character"),
        (False, "character"),
        (True, "character"),
        (None, None),
    ]


def test_it_does_not_grow_with_the_rounds():
    table = Table()
    sizes = []
    for _ in range(4):
        for cards in ("0a 2a 4a", "2a 4a 0a", "4a 0a 2a"):
            table.quiet_round(cards)
        notebook = table.view(0).notebook
        sizes.append(len(notebook.history) + sum(len(note.steps) for note in notebook.cards))
    assert len(set(sizes)) == 1
