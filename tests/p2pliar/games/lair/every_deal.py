"""Every deal that fits what seat 0 has seen, kept by brute force. It shares no code with the notebook."""

from itertools import combinations, dropwhile, product
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.games.lair import SPEC
from p2pliar.games.lair.conclusions import conclusions
from p2pliar.games.requests import Departure
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.open import OpenReferee, SeededChance
from tests.p2pliar.games.lair.judge import pair, partner

GONE, TABLE = "gone", "table"
SMALL_TABLES = (
    (3, {}),
    (3, {"spoils": "gift", "absolution": "on"}),
    (3, {"spoils": "table", "edition": "original"}),
    (3, {"characters": "secret"}),
    (3, {"characters": "own-truths"}),
    (3, {"characters": "own-lies", "edition": "original"}),
    (3, {"mix": "random", "absolution": "on"}),
    (3, {"spare-pairs": 1, "edition": "original"}),
    (4, {}),
    (4, {"spoils": "gift", "edition": "original"}),
)


def shares(cards, sizes, laid):
    """Every way to give each seat its number of these cards, and among them any that it laid first."""
    if not sizes:
        yield ()
        return
    for first in map(frozenset, combinations(sorted(cards), sizes[0])):
        if laid[0] & cards <= first and first.isdisjoint(set().union(*laid[1:])):
            yield from ((first, *rest) for rest in shares(cards - first, sizes[1:], laid[1:]))


def all_deals(view, laid):
    """Each is the true cards, the hands, and the seats' secret characters."""
    rules, others = view.rules, len(view.seats) - 1
    deck, mine = {note.card for note in view.notebook.cards}, frozenset(held.card for held in view.hand)
    told = {pair(held.card): held.card if held.truth else partner(held.card) for held in view.hand}
    faces = [[told[n]] if n in told else [f"{n}a", f"{n}b"] for n in range(len(deck) // 2)]
    for truths in map(frozenset, product(*faces)):
        if rules.mix == "random":
            dealings = shares(deck - mine, [rules.hand] * others, laid)
        else:
            halves = (
                shares(half - mine, [rules.hand // 2] * others, laid) for half in (truths, deck - truths)
            )
            dealings = (tuple(map(frozenset.union, true, false)) for true, false in product(*halves))
        for hands in dealings:
            hands = (mine, *hands)
            if (characters := characters_of(rules, truths, hands)) is not None:
                yield truths, hands, characters


def characters_of(rules, truths, hands):
    """None if the rules never deal so."""
    if not rules.characters_fix_deal:
        return ()
    seats, each = len(hands), rules.hand // 2
    true, false = (
        [sorted(pair(card) // each for card in part(hand, truths)) for hand in hands]
        for part in (frozenset.intersection, frozenset.difference)
    )
    if rules.characters == "secret":
        return tuple(about[0] for about in false) if all(len(set(about)) == 1 for about in false) else None
    own = [[seat] * each for seat in range(seats)]
    passed = [sorted((seat - 1 - n % (seats - 1)) % seats for n in range(each)) for seat in range(seats)]
    return (
        () if (false == own if rules.characters == "own-lies" else (true, false) == (own, passed)) else None
    )


def with_hand(hands, seat, hand):
    return (*hands[:seat], frozenset(hand), *hands[seat + 1 :])


def after(event, view, deal):
    """What a deal becomes through an event: nothing if it does not fit, and several after unseen spoils."""
    truths, hands, _ = deal
    match event.kind:
        case "play" if event.card in hands[event.seat]:
            yield with_hand(hands, event.seat, hands[event.seat] - {event.card})
        case "reclaim":
            yield with_hand(hands, event.seat, hands[event.seat] | {event.card})
        case "spoils":
            liar, victor = view.clash.liar, view.clash.victor
            for card in hands[liar] & {event.card} if event.card else hands[liar]:
                gained = set() if view.rules.spoils == "table" else {card}
                yield with_hand(with_hand(hands, liar, ()), victor, hands[victor] | gained)
        case "contradiction" if event.truth not in truths:
            pass
        case "show-hand" if hands[event.seat] != set(event.cards):
            pass
        case "challenge" if event.card not in hands[event.seat] or (
            (event.card in truths) != view.trial.shown[-1].truth
        ):
            pass
        case kind if kind != "play":
            yield hands


def in_sight_of(view, deals):
    """Empties the hands of those who are out, and keeps the deals that show what the view does."""
    spoils = {held.card for held in view.clash.hand} if view.clash else None
    emptied = [number for number, seat in enumerate(view.seats) if not seat.cards]
    for truths, hands, characters in deals:
        if spoils and hands[view.clash.liar] != spoils:
            continue
        if any(seat.character not in (None, it) for seat, it in zip(view.seats, characters, strict=False)):
            continue
        for seat in emptied:
            hands = with_hand(hands, seat, ())
        yield truths, hands, characters


def sinkers(claim, view, truths, hands):
    """The cards by which the claim fails in this deal."""
    mine, others = hands[0], frozenset().union(*hands[1:])
    match claim:
        case "unprovable":
            return set(map(partner, mine)) & (mine | (others & truths))
        case "all-truth":
            return mine - truths
        case "stalemate":
            return {card for card in mine | others if partner(card) in mine | others}
        case "absolution":
            return {card for card in mine if card in truths or partner(card) not in others}
    return {card for card in others & truths if pair(card) in view.rules.pairs_about(view.seats[0].character)}


def compare(view, deals, tally):
    """The notebook says just what all the deals agree on."""
    said, lying = conclusions(view), {laid.card for laid in view.table}
    assert deals and said.complete
    truth_sets, holdings = {deal[0] for deal in deals}, {it for deal in deals for it in enumerate(deal[1])}
    in_hands = {frozenset().union(*deal[1]) for deal in deals}
    for note, plain in zip(said.notebook.cards, view.notebook.cards, strict=True):
        card = note.card
        assert {card in truths for truths in truth_sets} == (
            {True, False} if note.truth is None else {note.truth}
        )
        places = {seat for seat, hand in holdings if card in hand}
        places |= {TABLE if card in lying else GONE for held in in_hands if card not in held}
        noted = {"held": {note.seat}, "unknown": {*note.maybe_with, GONE}}.get(note.place, {note.place})
        assert places == noted - ({GONE} if card in said.in_a_hand else set()), card
        tally.update(truths=note.truth != plain.truth, places=note.place != plain.place)
    if not view.table and not view.clash:
        for outlook, plain in zip(said.notebook.outlooks, view.notebook.outlooks, strict=True):
            sunk = [sinkers(outlook.claim, view, truths, hands) for truths, hands, _ in deals]
            assert (set(outlook.threats), outlook.doomed) == (set().union(*sunk), all(sunk)), outlook
            tally.update(claims=1, dooms=outlook.doomed != plain.doomed)
    tally.update(views=1)


def sights(seats, options, seed, prompts=90):
    """Seat 0's events with their views, and its prompts' views with no event. Few claim, and a few resign."""
    random = Random(seed)
    referee = OpenReferee(SPEC, seats, SPEC.defaults | options, SeededChance(seed), Viewpoint(0))
    run, read = referee.run(), 0
    prompt = next(run)
    for _ in range(prompts):
        yield from ((moment.event, moment.view) for moment in referee.moments[read:])
        read = len(referee.moments)
        if prompt.seat == 0:
            yield None, prompt.view
        level = "random" if prompt.moves[0].kind != "pass" or random.random() < 0.05 else ""
        try:
            if prompt.seat and random.random() < 0.005:
                prompt = run.throw(Departure({prompt.seat: "resigned"}))
            elif prompt.moves[0].kind == "play":
                prompt = run.send(random.randrange(len(prompt.moves)))
            else:
                prompt = run.send(decide(strategy_of("lair", level), prompt, random) if level else 0)
        except StopIteration:
            return


def check_match(seats, options, seed, tally):
    """Compares at every view. Four seats have so many deals that those ruled out by the first cards laid are
    never made, and the comparing begins after those cards."""
    seen = list(dropwhile(lambda each: not each[1].hand, sights(seats, options, seed)))
    laid, start = [set() for _ in range(seats)], 0
    for number, (event, view) in enumerate(seen if seats > 3 else ()):
        if view.phase not in ("deal", "volunteer", "play"):
            break
        if event and event.kind == "play":
            laid[event.seat], start = {event.card}, number
    deals = set(all_deals(seen[0][1], laid[1:]))
    for number, (event, view) in enumerate(seen):
        if event:
            deals = {(deal[0], hands, deal[2]) for deal in deals for hands in after(event, view, deal)}
        deals = set(in_sight_of(view, deals))
        if number >= start:
            compare(view, deals, tally)
    tally[f"{len(view.notebook.trail.handovers)} handovers"] += 1


def check_sound(view, judge):
    """Whatever the notebook says holds in the real deal, for a table of any size."""
    said = conclusions(view)
    for note in said.notebook.cards:
        holder = next((seat for seat, hand in enumerate(judge.hands) if note.card in hand), None)
        assert note.truth in (None, note.card in judge.truths)
        if holder is None:
            assert note.place != "held" and note.card not in said.in_a_hand
        else:
            assert holder in ((note.seat,) if note.place == "held" else note.maybe_with)
    for outlook in said.notebook.outlooks if not judge.table and not judge.spoils else ():
        assert not outlook.doomed if judge.holds(view.you, outlook.claim.value) else outlook.threats
