"""The cards that the leader has chosen, as clauses of the plan and then of the charter."""

from collections.abc import Container, Sequence
from dataclasses import replace

from languages import _
from p2pliar.errors import UserError
from p2pliar.games.deck_fit import check_fit
from p2pliar.games.decks import CARD_GAME, OwnDeck
from p2pliar.protocol.charter import Clause, Member, deck_among, speaks_version_2
from p2pliar.protocol.decks import CHOSEN_CARDS, DECK, FRESH_CARDS, PARTY_DECK, DeckLabel
from p2pliar.protocol.wire import encode
from p2pliar.table.lobby.plan import Plan
from p2pliar.table.setup import Setup

PARTY = Clause(PARTY_DECK)


def with_cards(plan: Plan, setup: Setup) -> Plan:
    """A tournament's tables vary in size, and have no lobby to write pairs in."""
    if setup.tournament and setup.party_deck:
        raise UserError(_("A tournament cannot have a party deck. Give it a deck file instead."))
    if setup.tournament and setup.deck:
        check_fit(plan.game, plan.options, max(plan.seat_counts), len(setup.deck.pairs))
    return with_party_deck(with_deck(plan, setup.deck), setup.party_deck)


def with_deck(plan: Plan, deck: OwnDeck | None) -> Plan:
    if deck is None:
        return _without(plan, [DECK])
    check_fit(plan.game, plan.options, plan.seats, len(deck.pairs))
    return replace(plan, clauses=(*_without(plan, [DECK]).clauses, Clause(DECK, encode(DeckLabel.of(deck)))))


def with_party_deck(plan: Plan, on: bool) -> Plan:
    if on:
        check_fit(plan.game, plan.options, plan.seats, None)
    return replace(plan, clauses=_without(plan, [PARTY_DECK]).clauses + (PARTY,) * on)


def keeping_cards_fit(before: Plan, after: Plan) -> Plan:
    """Refuses a change that the chosen cards cannot go with. Another game simply has none."""
    if after.game != CARD_GAME:
        return _without(after, CHOSEN_CARDS)
    if (refusal := misfit(after)) and not misfit(before):
        raise refusal
    return after


def misfit(plan: Plan) -> UserError | None:
    """Seats that follow the company can outgrow a deck without any change being asked for."""
    label = deck_among(plan.clauses)
    try:
        if label or PARTY in plan.clauses:
            check_fit(plan.game, plan.options, plan.seats, label.size if label else None)
    except UserError as refusal:
        return refusal
    return None


def can_deal(plan: Plan, held: Container[DeckLabel]) -> bool:
    """Nobody agrees to a deck before they have checked all of it."""
    label = deck_among(plan.clauses)
    return not misfit(plan) and (label is None or label in held)


def charter_clauses(plan: Plan, members: Sequence[Member], others: Sequence[Clause]) -> tuple[Clause, ...]:
    """Fresh cards need no choosing: every match of Lair has them, unless an older player is in it."""
    fresh = plan.game == CARD_GAME and all(speaks_version_2(member.nonce) for member in members)
    chosen = (clause for clause in plan.clauses if clause.name in CHOSEN_CARDS)
    return tuple(sorted([*others, *chosen, *[Clause(FRESH_CARDS)] * fresh], key=lambda clause: clause.name))


def _without(plan: Plan, names: Container[str]) -> Plan:
    return replace(plan, clauses=tuple(clause for clause in plan.clauses if clause.name not in names))
