"""Phones at a table: who served them, and what that means for trust."""

from collections import Counter

from p2pliar.client.state import LobbyState, Person, TableState
from ui.present.language import N_, Phrase, _, all_of


class PhoneLabel(Phrase):
    TITLE = N_("Play from a phone")
    HOW = N_(
        "Join this computer’s Wi-Fi, and scan the code with the phone’s camera. There is nothing to install."
    )
    ENLARGE = N_("Scan it with a phone, or click for a larger code")


def no_code(table: TableState) -> str:
    """Why there is nothing to scan; empty if there is."""
    if not table.phones:
        return _("This table takes no phones.")
    if table.url or table.far_url:
        return ""
    return _(
        "This computer has no page for phones. Scan another player’s code, "
        "or install p2pliar again with the internet within reach."
    )


def short_address(table: TableState) -> str:
    """To type instead of scanning. An address with a secret in it is too long for that."""
    url = table.url or table.far_url
    return _("Scan to join") if "#" in url else url.removeprefix("http://").rstrip("/")


def wake_up(names: list[str]) -> str:
    said = _("{names}: wake your phone, and bring the game’s page to the front.")
    return said.format(names=all_of(names)) if names else ""


def device_of(table: TableState, person: Person) -> str:
    """Empty for a desktop."""
    if not person.phone:
        return ""
    server = next((each.name for each in table.people if each.id == person.served_by), None)
    return _("phone, via {name}").format(name=server) if server else _("phone")


def trust_note() -> str:
    return _("Whoever serves a phone its page could read its hand, so guests should scan someone they trust.")


def majority_warning(table: TableState, lobby: LobbyState) -> str:
    """A desktop and the phones that it served count as one party. So do all phones from a relay."""
    voters = [person for person in table.people if person.seated or person.witness]
    parties = Counter(person.served_by if person.phone else person.id for person in voters)
    if lobby.terms.strict or len(voters) < 3:
        return ""
    party, size = parties.most_common(1)[0]
    if size * 2 <= len(voters):
        return ""
    name = next((person.name for person in table.people if person.id == party), None)
    if name is None:
        return _("Phones from one server make a majority. Unless you trust it, play at a strict table.")
    return _(
        "{name}’s computer and the phones that it served make a majority. "
        "Unless you trust it, play at a strict table, or have guests scan another computer."
    ).format(name=name)
