"""Random matches, judged move by move."""

import json
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.games.lair.notes import CardPlace
from p2pliar.games.values import as_json
from p2pliar.referee.open import SeededChance
from tests.p2pliar.games.lair.judge import DEPARTURES, Judge, pair, partner
from tests.p2pliar.games.lair.rig import Recorder, random_table

MOST_MOVES = 5000


def judged_match(seed, check=None, levels=("random", "casual")):
    """Plays one match with random options and departures. `check` sees a random onlooker at each choice."""
    random = Random(seed)
    seats, options = random_table(random)
    referee, judge = Recorder(seats, options, SeededChance(seed)), Judge()
    strategies = [strategy_of("lair", random.choice(levels)) for _ in range(seats)]
    rate, reckless = random.choice([0, 0.01, 0.04]), random.random() < 0.5
    read = moves = 0

    def catch_up():
        nonlocal read
        for moment in referee.moments[read:]:
            if moment.event.streamed:
                judge.read(json.loads(json.dumps(as_json(moment.event))))
            elif moment.event.kind == "show-hand":
                judge.hand_shown(moment.event.seat, moment.event.cards)
        read = len(referee.moments)

    def interrupt(request):
        # The rare requests are the ones worth interrupting.
        if random.random() >= rate * (0.5 if type(request).__name__ == "Ask" else 2):
            return None
        present = [
            seat for seat in range(seats) if not referee.game.retired(seat) and seat not in judge.leavers
        ]
        leavers = random.sample(present, random.choice([1, 1, 1, 2]))
        catch_up()
        judge.begin_reclaiming()
        judge.left(leavers)
        return {seat: random.choice(DEPARTURES) for seat in leavers}

    def choose(prompt):
        nonlocal moves
        moves += 1
        assert moves < MOST_MOVES
        catch_up()
        seat, legal = judge.legal()
        assert seat in (None, prompt.seat) and not referee.game.retired(prompt.seat)
        assert prompt.view.turn == seat
        assert sorted(map(json.dumps, as_json(prompt.moves))) == sorted(map(json.dumps, legal))
        if check:
            check(prompt.view, judge)
            check(referee.view(random.choice([None, *range(seats)])), judge)
        index = decide(strategies[prompt.seat], prompt, random)
        if reckless and prompt.moves[0].kind == "play":
            index = random.randrange(
                len(prompt.moves)
            )  # More contradictions, and so longer trails of spoils.
        judge.chose(prompt.seat, as_json(prompt.moves[index]))
        return index

    referee.interrupt = interrupt
    end = referee.play(choose)
    catch_up()
    assert judge.winners == list(end.winners)
    assert all(referee.game.retired(seat) for seat in judge.out)
    return referee, judge


def check_view(view, judge):
    """The view is right, and holds nothing that its seat may not know."""
    you = view.you
    dealt = set() if you is None else judge.told[you]
    claimant = judge.trial[0] if judge.trial and judge.trial[1] == "unprovable" else None
    for number, seat in enumerate(view.seats):
        assert seat.cards == len(judge.hands[number])
        assert {held.card for held in seat.hand} == (
            judge.hands[number] if number in (you, claimant) else set()
        )
        if view.rules.characters == "secret" and number != you and number not in judge.shown_characters:
            assert seat.character is None
        elif seat.character is not None:
            assert list(view.rules.pairs_about(seat.character)) == judge.about[number]
    assert {laid.card: laid.seat for laid in view.table} == judge.table
    spoils = view.clash.hand if view.clash else ()
    if spoils:
        assert you == view.clash.liar or (you == view.clash.victor and view.rules.spoils == "take")
    for card in (*view.table, *spoils, *(held for seat in view.seats for held in seat.hand)):
        assert card.truth == (card.card in judge.truths if card.card in dealt else None)


def check_notebook(view, judge):
    """No note is wrong, none goes beyond what the seat has seen, and what it has seen is noted."""
    you = view.you
    dealt = set() if you is None else judge.told[you]
    seen = judge.public | (set() if you is None else judge.seen[you])
    told = judge.proven | set(map(pair, dealt))
    assert [note.card for note in sorted(view.notebook.cards, key=lambda note: note.card)] == judge.deck
    for note in view.notebook.cards:
        card = note.card
        holder = next((seat for seat, hand in enumerate(judge.hands) if card in hand), None)
        assert note.truth in (None, card in judge.truths)
        if pair(card) in told:
            assert note.truth is not None
        elif note.truth is not None:
            assert view.rules.characters_fix_deal and {card, partner(card)} & seen
        match note.place:
            case CardPlace.HELD:
                assert note.seat == holder and card in seen
            case CardPlace.TABLE:
                assert judge.table[card] == note.seat
            case CardPlace.GONE:
                assert card in judge.gone
            case CardPlace.UNKNOWN:
                assert card in judge.gone or (holder in note.maybe_with and holder != you)
        assert bool(note.steps) == (card in judge.public) and len(note.steps) <= 5
        if note.dealt_to:
            assert card in seen and any(card in judge.dealt[seat] for seat in note.dealt_to)
    for outlook in view.notebook.outlooks:
        if not judge.table and not judge.spoils:
            holds = judge.holds(you, outlook.claim.value)
            assert outlook.threats or holds
            assert not (outlook.doomed and holds)
    assert {step.round for step in view.notebook.history} <= set(range(view.round - 2, view.round + 1))


def check_all(view, judge):
    check_view(view, judge)
    check_notebook(view, judge)
