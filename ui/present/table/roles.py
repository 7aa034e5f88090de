"""Players, spectators and witnesses: who is which, and what else one could be."""

from p2pliar.client.state import LobbyState, MatchState, Person, Role, TableState
from ui.present.language import N_, _, all_of, ngettext, sentences

_TAKING_UP: dict[Role, str] = {
    "player": N_("Take a seat"),
    "spectator": N_("Just watch"),
    "witness": N_("Be a witness"),
}
_MEANINGS: dict[Role, str] = {
    "player": N_("Play, as soon as a seat is free"),
    "spectator": N_("See what everyone sees, and come and go as you like"),
    "witness": N_("Watch to the end, while your device votes out any player who vanishes"),
}


def other_roles(table: TableState, lobby: LobbyState) -> list[Role]:
    """Those that this player has not asked for. Nobody witnesses a match against bots alone."""
    watching = any(person.me and person.watching for person in table.people)
    asked = "witness" if lobby.witnessing else "spectator" if watching else "player"
    return [role for role in _TAKING_UP if role != asked and (table.invite or role != "witness")]


def changing_role(table: TableState, lobby: LobbyState) -> bool:
    """Whether the leader has yet to take note of this player's new role."""
    me = next(person for person in table.people if person.me)
    return me.witness != lobby.witnessing or (me.seated and me.watching)


def role_label(role: Role) -> str:
    return _(_TAKING_UP[role])


def role_meaning(role: Role) -> str:
    return _(_MEANINGS[role])


def witness_offer(table: TableState, lobby: LobbyState) -> str:
    """For someone without a seat, at a table that wants a witness or whose two players have none."""
    if lobby.seated or lobby.witnessing or any(p.older and (p.seated or p.leads) for p in table.people):
        return ""
    witnesses = sum(person.witness for person in table.people)
    if witnesses < lobby.terms.witnesses:
        return _("This table waits for a witness, who watches and votes out any player who vanishes.")
    if witnesses or sum(seat is None or seat.bot is None for seat in lobby.seats) != 2:
        return ""
    return _("Be a witness? Without one, either player can escape a loss by pulling the plug.")


def standing_of(person: Person) -> str:
    if person.witness:
        return _("witness")
    if person.screen or person.stood_up:
        return _("big screen") if person.screen else _("stood up")
    return _("seated") if person.seated else _("watching") if person.watching else _("waiting for a seat")


def facts_about(person: Person) -> list[str]:
    facts = {
        _("you"): person.me,
        _("leads the table"): person.leads,
        standing_of(person): True,
        _("link lost"): not person.reachable,
        _("muted"): person.muted,
        _("NEW KEY for this name"): person.new_key,
    }
    return [fact for fact, holds in facts.items() if holds]


def onlookers(table: TableState) -> str:
    witnesses = [person.name for person in table.people if person.witness]
    others = [it.name for it in table.people if not (it.seated or it.witness or it.waiting or it.screen)]
    leader = next((it.name for it in table.people if it.leads and not it.seated), "")
    witnessing = ngettext("{names} is a witness.", "{names} are witnesses.", len(witnesses))
    watching = ngettext("{names} is watching.", "{names} are watching.", len(others))
    return sentences(
        _("{name} leads the table.").format(name=leader) if leader else "",
        witnessing.format(names=all_of(witnesses)) if witnesses else "",
        watching.format(names=all_of(others)) if others else "",
    )


def match_title(game_title: str, match: MatchState) -> str:
    if match.me is not None:
        return game_title
    said = _("{game}, as a witness") if match.my_peer in match.witnesses else _("{game}, as a spectator")
    return said.format(game=game_title)
