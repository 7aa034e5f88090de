import pytest

from crypto.hashing import digest, number
from crypto.merkle import HashTree, in_tree
from p2pliar.games.decks import Contribution, OwnDeck, Pair, Supply, sound_pairs
from p2pliar.games.lair.texts.stock import Stock, draw_rows
from p2pliar.log.local_table import local_charter
from p2pliar.log.match import Match
from p2pliar.protocol.charter import Clause
from p2pliar.protocol.decks import DECK, FRESH_CARDS, PARTY_DECK, DeckLabel
from p2pliar.protocol.wire import Malformed, encode, pack, unpack
from p2pliar.referee.joint.steps import Task
from tools.record_vectors.decks import FRIENDS, deck_table, say_instead


def game_of(match):
    return match.chain.main.referee.game


def dealt(table):
    table.play(until=lambda: all(game_of(each).dealt_pairs for each in table.players))
    (pairs,) = {game_of(each).dealt_pairs.pairs for each in table.players}
    assert not any(each.status.findings for each in table.players)
    return pairs


def joke(words):
    return Pair(f"{words} is so.", f"{words} is not so.")


@pytest.mark.parametrize("size", [1, 2, 3, 8, 11])
def test_a_path_shows_a_leaf_at_its_own_place_only(size):
    leaves = [digest("leaf", number(each)) for each in range(size)]
    tree = HashTree(leaves)
    for index, leaf in enumerate(leaves):
        places = [at for at in range(-1, 17) if in_tree(tree.root, size, at, leaf, tree.path(index))]
        assert places == [index]
        assert not in_tree(tree.root, size, index, digest("other"), tree.path(index))


def test_an_onlooker_without_the_deck_gets_the_drawn_pairs_and_no_others():
    table = deck_table()
    pairs = dealt(table)
    onlooker = Match(table.charter)
    for entry in table.players[0].entries:
        onlooker.receive(entry)
    assert game_of(onlooker).dealt_pairs.pairs == pairs and len(set(pairs)) == 6
    record = b"".join(onlooker.entries)
    assert {pair for pair in FRIENDS.pairs if pair.statement.encode() in record} == set(pairs)


def test_whoever_holds_back_the_deck_changes_nothing_of_the_draw():
    table = deck_table()
    table.players[0].deck = None
    table.players[1].deck = OwnDeck("Another", FRIENDS.pairs[::-1])
    assert dealt(table) == dealt(deck_table())


def test_a_reader_who_stalls_is_dropped_and_the_same_pairs_are_dealt():
    table = deck_table()
    table.play(until=lambda: table.players[0].status.doing == Task.READ_DECK)
    del table.players[0]
    for player in table.players:
        player.wish_drop(0)
    assert dealt(table) == dealt(deck_table())[:4]
    assert [(each.peer, each.why) for each in table.players[0].status.departed] == [(0, "dropped")]


@pytest.mark.parametrize(
    "change",
    [
        lambda body: body.replace(b"Ann", b"Cat"),
        lambda body: body[:-1],
        lambda body: pack([unpack(body)[0][:-1]]),
        lambda body: pack([unpack(body)[0][::-1]]),
    ],
    ids=["other words", "cut short", "one too few", "other rows"],
)
def test_reading_out_other_pairs_is_cheating(change):
    table = deck_table()
    say_instead(table, Task.READ_DECK, change)
    assert [[finding.peer for finding in each.status.findings] for each in table.players] == [[0], [0]]


def test_the_shipped_cards_stand_in_when_nobody_holds_the_deck():
    table = deck_table()
    for player in table.players:
        player.deck = None
    assert len(set(dealt(table)) - set(FRIENDS.pairs)) == 6


def test_the_statement_is_tied_to_neither_face():
    supply = Supply(len(FRIENDS.pairs))
    stock = Stock(supply, tuple(range(6)), FRIENDS.pairs[:6])
    faces = [" not " in pair.a for seed in range(50) for pair in stock.draw(seed, 0, 0, 6)[0].pairs]
    assert 120 < sum(faces) < 180


def test_contributions_that_are_no_good_give_way_and_blame_nobody():
    table = deck_table(None, also=[PARTY_DECK])
    bad = Pair("Same.", "same"), Pair("", "Empty"), Pair("x" * 81, "Long")
    table.players[0].contribution = Contribution((), (*bad, joke("Twice")))
    table.players[1].contribution = Contribution((), (joke("TWICE"), joke("\x1b\u202eBo\n")))
    pairs = dealt(table)
    assert {pair.statement.lower() for pair in pairs[:2]} == {"twice is so.", "bo is so."}
    assert len(pairs) == 6 and game_of(table.players[0]).texts.own == 2


def test_a_contribution_that_cannot_be_read_blames_nobody():
    table = deck_table(None, also=[PARTY_DECK])
    say_instead(table, Task.COLLECT, lambda body: b"\xc1 nonsense")
    table.play()
    assert all(each.status.doing == Task.COMMIT_COIN and not each.status.findings for each in table.players)


def test_written_pairs_are_not_sent_to_a_table_that_did_not_ask_for_them():
    table = deck_table(None, also=[FRESH_CARDS])
    table.players[0].contribution = Contribution((), (joke("Secret"),))
    assert joke("Secret") not in dealt(table)
    assert b"Secret" not in b"".join(table.players[0].entries)


def test_everyones_first_pair_comes_before_anyones_second():
    brought = tuple(Contribution((), tuple(joke(f"{who}{n}") for n in range(5))) for who in "ABC")
    _, used = Stock(Supply(0, brought)).draw(1, 0, 0, 6)
    assert {pair.statement[:2] for pair in used.pairs} == {"A0", "A1", "B0", "B1", "C0", "C1"}


def test_a_resumed_peer_does_not_repeat_what_it_may_have_forgotten():
    table = deck_table(also=[PARTY_DECK])
    for task in (Task.COLLECT, Task.READ_DECK):
        table.play(until=lambda task=task: table.players[0].status.doing == task)
        assert not table.players[0].repeat_step() and 0 in table.players[0].status.awaited


def test_one_peer_cannot_steer_a_deck_by_saying_what_was_played():
    steering, honest = Contribution(tuple(range(6, 30))), Contribution()
    assert draw_rows(5, Supply(30, (steering, honest)), 6) == draw_rows(5, Supply(30), 6)
    assert set(draw_rows(5, Supply(30, (steering, steering, honest)), 6)) == set(range(6))


@pytest.mark.parametrize("evening", range(5))
def test_no_predicate_comes_twice_in_ten_deals_if_one_player_remembers(evening):
    played = ()
    for deal in range(10):
        _, used = Stock(Supply(0, (Contribution(), Contribution(played)))).draw(10 * evening + deal, 0, 0, 16)
        played += used.predicates
    assert len(set(played)) == len(played) == 160


def test_a_deal_is_whole_even_if_everything_is_said_to_be_played():
    texts, _ = Stock(Supply(0, (Contribution(tuple(range(1000))),))).draw(0, 0, 0, 60)
    assert len(texts.pairs) == 60


@pytest.mark.parametrize(
    ("game", "options", "version", "size", "reason"),
    [
        ("lair", {}, 1, 6, "version 2"),
        ("lair", {"characters": "on"}, 2, 6, "characters"),
        ("lair", {}, 2, 5, "too small"),
        ("lair", {}, 2, 10**9, "clause is wrong"),
        ("dice", {}, 2, 6, "no deck"),
    ],
)
def test_a_charter_whose_deck_cannot_be_dealt_is_refused(game, options, version, size, reason):
    clause = Clause(DECK, encode(DeckLabel("", size, bytes(32))))
    with pytest.raises(Malformed, match=reason):
        local_charter(game, range(3), options, version=version, clauses=[clause])


def test_which_pairs_are_kept_does_not_depend_on_this_pythons_unicode():
    # A control since Unicode 12, a control since 15, and letters that have had a case since 14 and 16.
    pairs = [
        Pair("\U00013430", "x"),
        Pair("\U00013439", "y"),
        Pair("\u2c2f", "\u2c5f"),
        Pair("\ua7cb", "\u0264"),
    ]
    assert sound_pairs(pairs) == tuple(pairs)
    assert sound_pairs([Pair("Owls\u2066 knit", "OWLS KNIT.")]) == ()
