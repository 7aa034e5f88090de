"""What keeps a match from starting, and what to know before agreeing to it."""

from p2pliar.client.state import LobbyState, Person, TableState
from ui.present.language import _, all_of, ngettext, pgettext, sentences
from ui.present.table.decks import deck_note, deck_trouble
from ui.present.table.phones import majority_warning, trust_note
from ui.present.table.queue import own_place


def waiting_for(table: TableState, lobby: LobbyState) -> str:
    if free := lobby.seats.count(None):
        return ngettext("Waiting for {count} more player.", "Waiting for {count} more players.", free).format(
            count=free
        )
    if not lobby.seated and not any(person.me and person.watching for person in table.people):
        return sentences(_("The table is full, so you watch this match."), own_place(table))
    if (lacking := lobby.terms.witnesses - sum(person.witness for person in table.people)) > 0:
        said = ngettext("Waiting for {count} more witness.", "Waiting for {count} more witnesses.", lacking)
        return said.format(count=lacking)
    if unready := [
        pgettext("waiting for", "you") if person.me else person.name
        for person in table.people
        if person.id in lobby.unready
    ]:
        return _("Waiting for {names} to be ready.").format(names=all_of(unready))
    return _("Starting the match.") if lobby.revision else _("Waiting to hear from everyone who is seated.")


def may_nudge(lobby: LobbyState) -> bool:
    """Whether only other people's agreement is lacking."""
    return all(lobby.seats) and bool(lobby.unready) and (lobby.ready or not lobby.seated)


def warnings(table: TableState, lobby: LobbyState | None) -> tuple[str, ...]:
    new_key = _(
        "{name} has a key that you have not seen with that name ({fingerprint}). Compare fingerprints aloud."
    )
    carries = _("{name}'s computer carries the links between other players. If it leaves, they are cut off.")
    too_old = _(
        "{name} must upgrade p2pliar to be at a table with witnesses, a full quorum or its own cards."
    )
    witnessed = any(person.witness for person in table.people)
    own_cards = lobby is not None and (lobby.cards.size or lobby.cards.party)
    needs_version_2 = (
        witnessed or own_cards or (lobby is not None and (lobby.terms.witnesses or lobby.terms.full_quorum))
    )
    return (
        *filter(None, [majority_warning(table, lobby)] if lobby else ()),
        *(
            new_key.format(name=each.name, fingerprint=each.fingerprint)
            for each in table.people
            if each.new_key
        ),
        *(carries.format(name=each.name) for each in table.people if each.carries),
        *(too_old.format(name=each.name) for each in table.people if each.older and needs_version_2),
    )


def notes(table: TableState, lobby: LobbyState) -> tuple[str, ...]:
    terms, leader = lobby.terms, next((person for person in table.people if person.leads), None)
    said = [note for note in (deck_trouble(lobby.cards), deck_note(lobby.cards)) if note]
    if leader and len(table.people) > 1 and any(seat and seat.bot for seat in lobby.seats):
        mine = _("Your computer runs the bots, so it knows their cards and dice.")
        theirs = _("{name}'s computer runs the bots, so it knows their cards and dice.")
        said.append(mine if leader.me else theirs.format(name=leader.name))
    if any(person.phone for person in table.people) and not majority_warning(table, lobby):
        said.append(trust_note())
    if terms.strict:
        said.append(_("Strict table: no key is ever rebuilt, so a Lair match ends if a player vanishes."))
    if terms.sealed:
        said.append(_("Sealed table: the hands stay hidden after the match."))
    if terms.turn_clock:
        said.append(
            _("A move is made for anyone who takes over {seconds} seconds.").format(seconds=terms.turn_clock)
        )
    if any(person.witness for person in table.people):
        said.append(_("A witness could help one player to vote another out, so witnesses should be neutral."))
    if terms.full_quorum:
        said.append(
            _(
                "Full quorum: dropping a player takes over half of everyone "
                "who began the match, so stay until it ends."
            )
        )
    return (*said, *_version_note([person for person in table.people if person.seated]))


def _version_note(seated: list[Person]) -> list[str]:
    """Two players alone play by the same rules under either version."""
    older = [person.name for person in seated if person.older]
    if not older or len(seated) < 3:
        return []
    said = ngettext(
        "{names} has an older p2pliar, so this match uses protocol version 1: "
        "players who are out cannot vote.",
        "{names} have an older p2pliar, so this match uses protocol version 1: "
        "players who are out cannot vote.",
        len(older),
    )
    return [said.format(names=all_of(older))]
