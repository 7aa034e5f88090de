"""Finds out why a table cannot be found or reached, and says what to do."""

import asyncio
import platform
import sys
from dataclasses import dataclass
from importlib import metadata
from typing import Literal

from net import errors, loop
from net.discovery import nearby_tables
from net.finding import locate
from net.limits import DEFAULT_PORT, PROTOCOL_VERSION
from net.listener import listening_socket
from net.probes import ProbeResult, multicast_echoes, try_every_way
from net.settings import is_confined, listening_ips, parse_bind
from p2pliar.errors import UserError
from p2pliar.plain_text import harmless

Topic = Literal["version", "address", "multicast", "firewall", "table", "display"]
Status = Literal["ok", "note", "trouble"]

_TOPICS: dict[type[errors.NetError], Topic] = {
    errors.OtherVersion: "version",
    errors.Firewalled: "firewall",
    errors.LocalNetworkDenied: "firewall",
    errors.NoSuchTable: "multicast",
    errors.SeveralTables: "table",
    errors.Refused: "table",
    errors.PrivateTable: "table",
}
_FIREWALL_STEPS = {
    "linux": f"`sudo ufw allow {DEFAULT_PORT}/tcp` or `sudo firewall-cmd --add-port={DEFAULT_PORT}/tcp`",
    "darwin": "allow Python under System Settings > Network > Firewall",
    "win32": "allow Python under Windows Security > Firewall > Allow an app",
}


@dataclass(frozen=True)
class Diagnosis:
    check: Topic
    status: Status
    message: str


def examine(where: str | None, *, bind: str | None, mdns: bool) -> list[Diagnosis]:
    """With a WHERE, only what keeps us from that table is a trouble."""
    try:
        return loop.run(_examine(where, bind, mdns))
    except errors.NetError as error:
        raise UserError(str(error)) from None


async def _examine(where: str | None, bind: str | None, mdns: bool) -> list[Diagnosis]:
    own = [_version(), _address(bind), _firewall(bind)]
    if where is None:
        return own + await _multicast(bind, mdns)
    multicast, table = await asyncio.gather(_multicast(bind, mdns), _table(where, bind, mdns))
    return [aside(finding) for finding in own + multicast] + table


def aside(finding: Diagnosis) -> Diagnosis:
    """The same finding, where it is not what the user asked about."""
    return Diagnosis(finding.check, "note", finding.message) if finding.status == "trouble" else finding


def _version() -> Diagnosis:
    try:
        release = metadata.version("p2pliar")
    except metadata.PackageNotFoundError:
        release = "(not installed)"
    python = f"Python {platform.python_version()} on {platform.system()}"
    return Diagnosis("version", "ok", f"p2pliar {release}, protocol version {PROTOCOL_VERSION}, {python}.")


def _address(bind: str | None) -> Diagnosis:
    listening_socket(parse_bind(bind), [0]).close()
    ips = listening_ips(bind)
    if is_confined(bind):
        return Diagnosis("address", "ok", f"--bind {ips[0]} keeps all play on this computer.")
    if all(ip.is_loopback for ip in ips):
        return Diagnosis(
            "address", "trouble", "This computer has no network address. Connect to the Wi-Fi, cable or VPN."
        )
    return Diagnosis("address", "ok", f"This computer is at {', '.join(map(str, ips))}.")


def _firewall(bind: str | None) -> Diagnosis:
    try:
        listening_socket(parse_bind(bind), [DEFAULT_PORT]).close()
    except errors.BadSetting:
        return Diagnosis(
            "firewall",
            "note",
            f"TCP port {DEFAULT_PORT} is in use, perhaps by a table. A new table would take another port, "
            "which the firewall must let in as well: choose it with --port.",
        )
    if is_confined(bind):
        return Diagnosis("firewall", "ok", f"TCP port {DEFAULT_PORT} is free.")
    step = _FIREWALL_STEPS.get(sys.platform, "see your firewall's manual")
    return Diagnosis(
        "firewall",
        "note",
        f"TCP port {DEFAULT_PORT} is free. To learn whether others get in, open a table and have a guest run "
        f"`p2pliar doctor INVITE`. To let them in: {step}.",
    )


async def _multicast(bind: str | None, mdns: bool) -> list[Diagnosis]:
    if not mdns:
        return [Diagnosis("multicast", "note", "Not tried, because of --no-mdns.")]
    failures: list[str] = []
    tables = await nearby_tables(bind=bind, notice=failures.append)
    if failures:
        return [Diagnosis("multicast", "trouble", failures[0])]
    ips = [ip for ip in listening_ips(bind) if ip.version == 4 and not ip.is_loopback]
    if ips and not any(await asyncio.gather(*map(multicast_echoes, ips))):
        denied = " Local Network access may be denied, too." if sys.platform == "darwin" else ""
        message = "This computer does not hear its own multicast. Let UDP port 5353 through its firewall."
        return [Diagnosis("multicast", "trouble", message + denied)]
    if tables:
        names = ", ".join(f'"{harmless(table.label)}"' for table in tables)
        return [Diagnosis("multicast", "ok", f"Nearby tables: {names}.")] + [
            Diagnosis("version", "trouble", str(errors.OtherVersion(who, PROTOCOL_VERSION, table.version)))
            for table in tables
            if table.version != PROTOCOL_VERSION and (who := f'"{harmless(table.label)}"')
        ]
    message = (
        "No table is announced nearby. If one is open, the network drops multicast, as most VPNs and "
        "guest Wi-Fi do: join with its invite."
    )
    return [Diagnosis("multicast", "note", message)]


async def _table(where: str, bind: str | None, mdns: bool) -> list[Diagnosis]:
    try:
        invite = await locate(where, bind=bind, mdns=mdns)
    except errors.NetError as error:
        return [_trouble(error)]
    outcomes = await try_every_way(invite, confined=is_confined(bind))
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    ways = "; ".join(map(_brief, outcomes))
    if len(failures) < len(outcomes):
        return [Diagnosis("table", "ok", f"The table can be joined. {ways}.")]
    tried = [Diagnosis("table", "note", f"{ways}.")] if len(outcomes) > 1 else []
    return [*tried, _trouble(max(failures, key=lambda failure: failure.weight))]


def _brief(outcome: ProbeResult) -> str:
    way = f"relay {outcome.address}" if outcome.by_relay else str(outcome.address)
    return f"{way}: {outcome.failure.brief if outcome.failure else 'answers'}"


def _trouble(error: errors.NetError) -> Diagnosis:
    return Diagnosis(_TOPICS.get(type(error), "address"), "trouble", str(error))
