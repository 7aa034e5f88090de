"""Who can come to the table, and what the invite holds."""

from p2pliar.client.state import TableState
from ui.present.language import _, all_of, sentences


def open_to(table: TableState) -> str:
    """Two short lines."""
    entrance = table.entrance
    if entrance.extent == "computer":
        return _("Open to this computer only,\non port {port}").format(port=table.port)
    if entrance.extent == "containers":
        return _("No network: open only to this\ncomputer and its containers")
    if table.private:
        return _("Private: only the invite lets people in")
    if entrance.relay:
        return _("Open through the relay at\n{relay}").format(relay=entrance.relay)
    first, *others = entrance.addresses or [""]
    if not first or first.startswith("["):
        return _("Open to this network,\non port {port}").format(port=table.port)
    said = (
        _("Open to this network at\n{first} and {count} more")
        if others
        else _("Open to this network at\n{first}")
    )
    return said.format(first=first, count=len(others))


def invite_holds(table: TableState) -> str:
    entrance = table.entrance
    relay = [_("the relay {relay}").format(relay=entrance.relay)] if entrance.relay else []
    if not (ways := [*entrance.addresses, *relay]):
        return ""
    alone = _("No other computer can use it. `p2pliar doctor` says why.")
    return sentences(
        _("The invite holds {ways}.").format(ways=all_of(ways)), alone * (entrance.extent != "network")
    )
