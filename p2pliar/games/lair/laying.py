"""Laying cards, contradictions, and reclaiming."""

from contextlib import suppress

from p2pliar.games.base import tell
from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.events import Contradiction, Played, Reclaimed
from p2pliar.games.lair.moves import Play, Reclaim
from p2pliar.games.lair.notes import Action, Source
from p2pliar.games.lair.rows import TRUE, CardRow
from p2pliar.games.lair.spoils import settle_spoils
from p2pliar.games.lair.state import Laid, LairState, OpenClash, SeatLeft
from p2pliar.games.lair.view import Phase
from p2pliar.games.requests import Coin, Departure, Reveal, Script


def lay_cards(game: LairState) -> Script[None]:
    while game.to_lay:
        with suppress(SeatLeft):
            yield from _lay(game, game.to_lay[0])


def _lay(game: LairState, seat: int) -> Script[None]:
    game.turn = seat
    drawn = (yield from _draw(game, seat)) if game.sudden_death else None
    if seat in game.out:
        return
    row = drawn or (yield from game.pick(seat, game.hands[seat], Play))
    (laid,) = yield from game.show(seat, [row], seat)
    game.hands[seat].remove(laid.row)
    game.table.append(laid)
    game.to_lay.remove(seat)
    game.turn = None
    game.record(seat, Action.DRAWN if drawn else Action.LAID, laid.card, game.to_lay)
    yield from tell(Played(seat, laid.card))
    for other in game.table:
        if other.card == partner_of(laid.card) and other.seat is not None:
            yield from _contradiction(game, laid, other, {laid.card: seat, other.card: other.seat})
            return


def _draw(game: LairState, seat: int) -> Script[CardRow | None]:
    """None after a departure, which puts somebody out and so ends the sudden death."""
    try:
        return game.hands[seat][(yield from Coin(len(game.hands[seat])))]
    except Departure as departure:
        yield from game.see_off(departure)
        return None


def _contradiction(game: LairState, second: Laid, first: Laid, owners: dict[str, int]) -> Script[None]:
    leavers = yield from _prove(game, second)
    truth, lie = (second, first) if game.ledger.truth_of(second.card) else (first, second)
    clash = OpenClash(truth.card, lie.card, owners[truth.card], owners[lie.card])
    game.phase, game.clash = Phase.SPOILS, clash
    game.clear_from_table([first, second])
    if game.rules.spoils != "table":
        game.not_due.add(clash.victor)
    if game.rules.spoils != "take" and clash.liar not in leavers:
        game.owing = clash.liar
    yield from tell(Contradiction(clash.truth, clash.lie))
    yield from game.put_out(clash.liar, leavers.get(clash.liar, "contradiction"))
    yield from game.see_off(Departure(leavers))
    yield from settle_spoils(game, clash)
    game.phase, game.clash = Phase.PLAY, None


def _prove(game: LairState, laid: Laid) -> Script[dict[int, str]]:
    """Makes the card's truth public. Seats that leave meanwhile are returned, to go out once it is known."""
    leavers: dict[int, str] = {}
    while game.ledger.truth_of(laid.card) is None:
        try:
            (truth,) = yield from Reveal([laid.row.truth])
            game.ledger.prove(laid.card, truth == TRUE, Source.CONTRADICTION)
        except Departure as departure:
            leavers |= departure.seats
            if len(set(game.seats_in) - set(leavers)) <= 1:
                yield from game.see_off(Departure(leavers))
    return leavers


def reclaim_cards(game: LairState) -> Script[None]:
    game.phase = Phase.RECLAIM
    for seat in game.reclaim_order:
        if seat not in game.out:
            with suppress(SeatLeft):
                yield from _reclaim(game, seat)
    yield from game.discard_from_table(game.table)


def _reclaim(game: LairState, seat: int) -> Script[None]:
    offered = game.table
    if game.rules.edition == "original" and seat == game.starter:
        offered = [laid for laid in offered if laid.seat != seat] or offered
    rows = [laid.row for laid in offered]
    row = rows[0] if len(rows) == 1 else (yield from game.pick(seat, rows, Reclaim))
    laid = offered[rows.index(row)]
    game.table.remove(laid)
    game.hands[seat].append(row)
    game.reclaimed.add(seat)
    game.turn = None
    game.record(seat, Action.RECLAIMED, laid.card, game.to_reclaim)
    yield from tell(Reclaimed(seat, laid.card))
