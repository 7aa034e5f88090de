"""What follows from the company for this peer: whether it may stay, and whom it needs links to."""

from collections.abc import Collection, Iterable

from p2pliar.client.lobby.company import Company
from p2pliar.errors import UserError
from p2pliar.protocol.charter import Charter

LOBBY_PATIENCE = 15.0


def removed() -> UserError:
    return UserError("The table's leader has removed you. Join another table, or open your own.", 1)


def never_let_in() -> UserError:
    return UserError("The table answered, but nobody there let you in. Ask its leader and try again.", 1)


def too_late() -> UserError:
    return UserError("That table is full, and its match has begun. Join with --watch, or wait.", 1)


def insist_on_a_seat(company: Company, reachable: Collection[bytes]) -> None:
    """A program cannot chat its way to a seat, and must not wait for ever."""
    if len(company.present) == 1:
        raise UserError("Everyone else has left the table. Join another, or open your own.", 1)
    plan = company.plan
    if plan is None or plan.free or company.me.watching or company.me.key in plan.players:
        return
    # Whoever has just vanished keeps their seat for a few seconds, and then it is free.
    if all(key in reachable for key in plan.players):
        raise UserError(f"That table is full: all {plan.seats} seats are taken. Join with --watch.", 1)


def worth_keeping(company: Company) -> set[bytes]:
    """Spectators keep their links up themselves."""
    line = company.plan.line if company.plan else ()
    known = (company.others[key] for key in line if key in company.others)
    return {each.key for each in known if not each.gone and (not each.watching or each.key == company.leader)}


def taking_part(company: Company, reachable: Iterable[bytes], charter: Charter) -> set[bytes]:
    """Someone who is at the table but has given the match up counts as missing from it."""
    others = company.others
    return {key for key in reachable if key not in others or others[key].playing == charter}
