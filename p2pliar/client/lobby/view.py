"""The company and its lobby, as front ends see them."""

from collections.abc import Callable, Collection, Mapping

from crypto.signing import fingerprint
from p2pliar.client.lobby.chat import ChatRoom
from p2pliar.client.lobby.company import Company
from p2pliar.client.lobby.plan import Plan
from p2pliar.client.state import ChatLine, Lobby, LobbySeat, Person, TableTerms
from p2pliar.games.spelling import listed
from p2pliar.plain_text import distinct_names
from p2pliar.protocol.charter import Terms


def terms_view(terms: Terms) -> TableTerms:
    return TableTerms(terms.strict, terms.sealed, terms.turn_clock, terms.hints)


def shown_names(company: Company, plan: Plan) -> dict[bytes, str]:
    """Twins are numbered in seat order, as in the match, and then in order of arrival."""
    known = company.others | {company.me.key: company.me}
    here = (key for key in plan.line if key in company.present)
    keys = [key for key in dict.fromkeys([*plan.players, *here, *company.present, *known]) if key in known]
    return dict(zip(keys, distinct_names(known[key].name for key in keys), strict=True))


def people_view(
    company: Company,
    plan: Plan,
    names: Mapping[bytes, str],
    reachable: Collection[bytes],
    muted: Collection[bytes],
    has_new_key: Callable[[str, bytes], bool],
) -> tuple[Person, ...]:
    revision = company.offer.revision if company.offer else None
    return tuple(
        Person(
            id=key.hex(),
            name=name,
            fingerprint=fingerprint(key),
            me=key == company.me.key,
            leads=key == company.leader,
            seated=key in plan.players,
            watching=company.present[key].watching,
            ready=company.present[key].ready == revision,
            reachable=key in reachable or key == company.me.key,
            muted=key in muted,
            new_key=has_new_key(company.present[key].name, key),
        )
        for key, name in names.items()
        if key in company.present and (key in plan.line or key in reachable or key == company.me.key)
    )


def chat_view(chat: ChatRoom, names: Mapping[bytes, str], me: bytes) -> tuple[ChatLine, ...]:
    return tuple(
        ChatLine(
            line.number, line.author.hex(), names.get(line.author, "Someone"), line.text, line.author == me
        )
        for line in chat.lines
        if line.author not in chat.muted
    )


def lobby_view(company: Company, plan: Plan, names: Mapping[bytes, str]) -> Lobby:
    me, leader, offer = company.me.key, company.leader or b"", company.offer
    unready = company.unready() if offer else plan.line
    shown = distinct_names(
        [*(names.get(key, "Someone") for key in plan.players), *(b.name for b in plan.bots)]
    )
    seats = [
        LobbySeat(name, key.hex(), None, key not in unready, key == me)
        for key, name in zip(plan.players, shown, strict=False)
    ]
    seats += [
        LobbySeat(name, leader.hex(), bot.level, True)
        for bot, name in zip(plan.bots, shown[len(plan.players) :], strict=True)
    ]
    return Lobby(
        game=plan.game,
        options=plan.options,
        terms=terms_view(plan.terms),
        seats=(*seats, *[None] * plan.free),
        seat_counts=plan.seat_counts,
        revision=offer.revision.hex() if offer else "",
        leading=company.leading,
        seated=company.member,
        ready=bool(company.me.ready),
        waiting=_waiting(company, plan, names),
        notes=_notes(company, plan, names),
    )


def _waiting(company: Company, plan: Plan, names: Mapping[bytes, str]) -> str:
    if plan.free:
        return f"Waiting for {plan.free} more player{'s' * (plan.free > 1)}."
    if not company.member and not company.me.watching:
        return "The table is full. You watch for now, and get the next free seat."
    if unready := ["you" if key == company.me.key else names[key] for key in company.unready()]:
        return f"Waiting for {listed(unready, 'and')} to be ready."
    return "Starting the match." if company.offer else "Waiting to hear from everyone who is seated."


def _notes(company: Company, plan: Plan, names: Mapping[bytes, str]) -> tuple[str, ...]:
    notes = []
    if plan.bots and len(company.present) > 1 and company.leader:
        whose = "Your" if company.leading else f"{names[company.leader]}'s"
        notes.append(f"{whose} computer runs the bots, so it knows their cards and dice.")
    if plan.terms.strict:
        notes.append("Strict table: no key is ever rebuilt, so a Lair match ends if a player vanishes.")
    if plan.terms.sealed:
        notes.append("Sealed table: the hands stay hidden after the match.")
    if plan.terms.turn_clock:
        notes.append(f"A move is made for anyone who takes over {plan.terms.turn_clock} seconds.")
    return tuple(notes)
