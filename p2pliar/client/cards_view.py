"""Draws a table's `CardsState`."""

from p2pliar.client.cards_state import CardsState, DeckTrouble
from p2pliar.games.decks import CARD_GAME, pairs_needed, tidy
from p2pliar.protocol.charter import deck_among
from p2pliar.table.decks.choice import PARTY, misfit
from p2pliar.table.lobby.plan import Plan
from p2pliar.table.table import Table


def cards_state(table: Table, plan: Plan) -> CardsState:
    lobby, cards, label = table.lobby, table.cards, deck_among(plan.clauses)
    trouble: DeckTrouble = "misfit" if misfit(plan) else ""
    if label and label not in lobby.decks:
        trouble = "refused" if label == cards.transfer.refused else "fetching"
    return CardsState(
        title=tidy(label.title) if label else "",
        size=label.size if label else 0,
        needed=pairs_needed(plan.seats, plan.options) if plan.game == CARD_GAME else 0,
        trouble=trouble,
        party=PARTY in plan.clauses,
        mine=cards.written,
        written=sum(lobby.stance_of(key).pairs_written for key in plan.players),
        party_pairs=cards.party_pairs,
    )
