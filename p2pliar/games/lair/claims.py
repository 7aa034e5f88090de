"""Claims: made aloud by all, then settled in the same order."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from p2pliar.games.base import tell
from p2pliar.games.lair.cards import card_number, pair_of, partner_of
from p2pliar.games.lair.events import (
    Challenged,
    CharacterShown,
    ClaimBegan,
    ClaimSettled,
    Declared,
    Declined,
    HandShown,
)
from p2pliar.games.lair.moves import Challenge, Claim, Pass
from p2pliar.games.lair.notes import Action, Source
from p2pliar.games.lair.options import ClaimKind
from p2pliar.games.lair.rows import TRUE, CardRow, Tag, character_number, tags_for
from p2pliar.games.lair.state import LairState, MatchOver, SeatLeft, card_label
from p2pliar.games.lair.view import Phase, Shown, Trial
from p2pliar.games.requests import AllAre, Ask, CountEqual, Hide, Reveal, Script
from p2pliar.games.values import End, Hidden, Move, Sight


def hear_claims(game: LairState, starter: int) -> Script[None]:
    game.phase = Phase.CLAIM
    for seat in game.clockwise_from(starter):
        if seat not in game.out:
            with suppress(SeatLeft):
                yield from _declare(game, seat)
    game.phase = Phase.SETTLE
    for seat, claim in game.declared.items():
        if claim is not None and seat not in game.out:
            with suppress(SeatLeft):
                yield from _settle(game, seat, claim)
            game.trial = game.turn = None


def _declare(game: LairState, seat: int) -> Script[None]:
    game.turn = seat
    question = Ask(seat, (None, *game.rules.claims), _claim_label)
    game.declared[seat] = claim = yield from game.insist(question, seat)
    game.turn = None
    yield from tell(Declared(seat, claim))


def _claim_label(claim: ClaimKind | None, _: Sight) -> Move:
    return Pass() if claim is None else Claim(claim)


def _settle(game: LairState, claimant: int, claim: ClaimKind) -> Script[None]:
    game.trial = Trial(claimant, claim, ())
    yield from tell(ClaimBegan(claimant, claim))
    holds = yield from _TESTS[claim](game, claimant)
    yield from tell(ClaimSettled(claimant, claim, holds))
    if holds:
        raise MatchOver(End((claimant,), claim.value))
    yield from game.put_out(claimant, "failed-claim")
    game.stop_at_last_seat()


def _unprovable(game: LairState, claimant: int) -> Script[bool]:
    shown = yield from game.show(claimant, game.hands[claimant], claimant)
    hand = tuple(sorted((laid.card for laid in shown), key=card_number))
    for card in hand:
        game.record(claimant, Action.SHOWN, card)
    yield from tell(HandShown(claimant, hand))
    if len(set(map(pair_of, hand))) < len(hand):
        return False
    for seat in game.clockwise_from(claimant)[1:]:
        if seat in game.out:
            continue
        try:
            challenge = yield from _challenge(game, seat, claimant)
        except SeatLeft:
            if claimant in game.out:
                raise
            continue
        if challenge and challenge.truth and partner_of(challenge.card) in hand:
            return False
    return True


def _challenge(game: LairState, seat: int, claimant: int) -> Script[Shown | None]:
    game.turn = seat
    row = yield from game.insist(Ask(seat, (None, *game.hands[seat]), _challenge_label), seat, claimant)
    game.turn = None
    if row is None:
        yield from tell(Declined(seat))
        return None
    card = yield from _show_with_truth(game, seat, row, claimant)
    shown = Shown(seat, card, bool(game.ledger.truth_of(card)))
    assert game.trial is not None
    game.trial = replace(game.trial, shown=(*game.trial.shown, shown))
    game.record(seat, Action.SHOWN, card)
    yield from tell(Challenged(seat, card))
    if not shown.truth:
        yield from game.put_out(seat, "false-card")
        game.stop_at_last_seat()
    return shown


def _show_with_truth(game: LairState, seat: int, row: CardRow, claimant: int) -> Script[str]:
    """One request, so that a departure cannot leave the face shown and the truth not."""
    if row.public is None:
        card, truth = yield from game.insist(Reveal([row.face, row.truth]), seat, claimant)
        game.hands[seat][game.hands[seat].index(row)] = row.revealed(card)
    elif game.ledger.truth_of(row.public) is None:
        card, (truth,) = row.public, (yield from game.insist(Reveal([row.truth]), seat, claimant))
    else:
        return row.public
    game.ledger.prove(card, truth == TRUE, Source.CHALLENGE)
    return card


def _challenge_label(row: CardRow | None, sight: Sight) -> Move:
    return Pass() if row is None else card_label(Challenge)(row, sight)


def _all_truth(game: LairState, claimant: int) -> Script[bool]:
    return game.insist(AllAre([row.truth for row in game.hands[claimant]], TRUE), claimant)


def _stalemate(game: LairState, claimant: int) -> Script[bool]:
    tags = [Tag.PAIR] if Tag.PAIR in tags_for(game.rules) else [Tag.NEED, Tag.OFFER]
    pairs = yield from game.insist_afresh(
        lambda: CountEqual([_pooled(game, tag, game.seats_in) for tag in tags]), claimant
    )
    return pairs == 0


def _absolution(game: LairState, claimant: int) -> Script[bool]:
    needs = _pooled(game, Tag.NEED, [claimant])
    return (yield from _offered_by_others(game, claimant, needs)) == len(needs)


def _identity(game: LairState, claimant: int) -> Script[bool]:
    (shown,) = yield from game.insist(Reveal([game.secret_characters[claimant]]), claimant)
    character = character_number(shown)
    yield from tell(CharacterShown(claimant, character))
    truths = yield from Hide([Tag.OFFER.value_on(pair, True) for pair in game.rules.pairs_about(character)])
    return (yield from _offered_by_others(game, claimant, truths)) == 0


def _offered_by_others(game: LairState, claimant: int, wanted: tuple[Hidden, ...]) -> Script[int]:
    return game.insist_afresh(
        lambda: CountEqual([wanted, _pooled(game, Tag.OFFER, game.clockwise_from(claimant)[1:])]), claimant
    )


def _pooled(game: LairState, tag: Tag, seats: Iterable[int]) -> tuple[Hidden, ...]:
    """One group for all the hands, since a comparison shows in which groups its matches lie."""
    column = tags_for(game.rules).index(tag)
    return tuple(row.tags[column] for seat in seats for row in game.hands[seat])


_TESTS = {
    ClaimKind.UNPROVABLE: _unprovable,
    ClaimKind.ALL_TRUTH: _all_truth,
    ClaimKind.STALEMATE: _stalemate,
    ClaimKind.ABSOLUTION: _absolution,
    ClaimKind.IDENTITY: _identity,
}
