"""The checks of this computer's own network."""

import asyncio
import sys

from net import errors
from net.address import IP
from net.discovery import Browser
from net.interfaces import Interface, interfaces
from net.limits import DEFAULT_PORT, PROTOCOL_VERSION
from net.listener import listening_socket
from net.probes import multicast_echoes
from net.settings import is_confined, listening_ips, parse_bind
from net.wiring import LeadsTo
from p2pliar.doctor.findings import Diagnosis
from p2pliar.plain_text import harmless

_LISTEN_SECONDS = 2.0
_CONNECT = "Connect to the Wi-Fi, cable or VPN."
_PROGRAM = "p2pliar" if getattr(sys, "frozen", False) else "Python"
_FIREWALL_STEPS = {
    "linux": f"`sudo ufw allow {DEFAULT_PORT}/tcp` or `sudo firewall-cmd --add-port={DEFAULT_PORT}/tcp`",
    "darwin": f"allow {_PROGRAM} under System Settings > Network > Firewall",
    "win32": f"allow {_PROGRAM} under Windows Security > Firewall > Allow an app",
}


def check_address(bind: str | None) -> Diagnosis:
    listening_socket(parse_bind(bind), [0]).close()
    if is_confined(bind):
        message = f"--bind {parse_bind(bind)} keeps all play on this computer."
        return Diagnosis("address", "ok", message, "bound to loopback")
    outward = _outward_ips(bind)
    if not outward:
        return _no_network(_in_use(bind))
    message = f"This computer is at {', '.join(map(str, outward))}."
    if all(ip.is_link_local for ip in outward):
        message += (
            " That is a link-local address, since no router gave it another. Only computers on the same "
            "cable, switch or Wi-Fi can join, and phones may not."
        )
        return Diagnosis("address", "note", message, "only link-local addresses")
    return Diagnosis("address", "ok", message)


def check_firewall(bind: str | None) -> Diagnosis:
    try:
        listening_socket(parse_bind(bind), [DEFAULT_PORT]).close()
    except errors.BadSetting:
        return Diagnosis(
            "firewall",
            "note",
            f"TCP port {DEFAULT_PORT} is in use, perhaps by a table. A new table would take another port, "
            "which the firewall must let in as well: choose it with --port.",
            "the usual port is in use",
        )
    free, gist = f"TCP port {DEFAULT_PORT} is free.", "the usual port is free"
    if not _outward_ips(bind):
        return Diagnosis("firewall", "ok", free, gist)
    step = _FIREWALL_STEPS.get(sys.platform, "see your firewall's manual")
    return Diagnosis(
        "firewall",
        "note",
        f"{free} To learn whether others get in, open a table and have a guest run "
        f"`p2pliar doctor INVITE`. To let them in: {step}.",
        gist,
    )


async def check_multicast(bind: str | None, mdns: bool) -> list[Diagnosis]:
    if not mdns:
        return [Diagnosis("multicast", "note", "Not tried, because of --no-mdns.", "not tried")]
    notices: list[str] = []
    browser = Browser(lambda _: None, notices.append, bind=bind)
    try:
        await browser.start()
        await asyncio.sleep(_LISTEN_SECONDS)
    finally:
        await browser.close()
    if browser.failure:
        return [Diagnosis("multicast", "trouble", browser.failure, browser.failure)]
    findings = [Diagnosis("multicast", "note", each, "not on every interface") for each in notices]
    ips = [ip for ip in _outward_ips(bind) if ip.version == 4]
    if ips and not any(await asyncio.gather(*map(multicast_echoes, ips))):
        denied = " Local Network access may be denied, too." if sys.platform == "darwin" else ""
        message = "This computer does not hear its own multicast. Let UDP port 5353 through its firewall."
        return [*findings, Diagnosis("multicast", "trouble", message + denied, "no echo")]
    if not browser.tables:
        message = "No table is announced nearby."
        if _outward_ips(bind):
            message += (
                " If one is open, the network drops multicast, as most VPNs and guest Wi-Fi do: "
                "join with its invite."
            )
        return [*findings, Diagnosis("multicast", "note", message, "no table nearby")]
    tables = {f'"{harmless(table.label)}"': table.version for table in browser.tables}
    findings.append(Diagnosis("multicast", "ok", f"Nearby tables: {', '.join(tables)}.", "tables nearby"))
    for name, version in tables.items():
        if version != PROTOCOL_VERSION:
            message = str(errors.OtherVersion(name, PROTOCOL_VERSION, version))
            findings.append(Diagnosis("version", "trouble", message, f"a table has protocol {version}"))
    return findings


def _in_use(bind: str | None) -> list[Interface]:
    ip = parse_bind(bind)
    if ip is None or ip.is_unspecified:
        return [each for each in interfaces() if ip is None or each.ip.version == ip.version]
    return [each for each in interfaces() if each.ip.packed == ip.packed]


def _outward_ips(bind: str | None) -> list[IP]:
    outward = {each.ip.packed for each in _in_use(bind) if each.is_outward}
    return [ip for ip in listening_ips(bind) if ip.packed in outward]


def _no_network(ours: list[Interface]) -> Diagnosis:
    def named(*kinds: LeadsTo) -> str:
        devices = dict.fromkeys(e.device for e in ours if e.leads_to in kinds and not e.ip.is_loopback)
        return harmless(", ".join(list(devices)[:3])) + (" and others" if len(devices) > 3 else "")

    causes = {}
    if dead := named(LeadsTo.NOTHING):
        causes["no link"] = f"There is no link on {dead}: the cable is out, or it is switched off."
    if bridges := named(LeadsTo.CONTAINERS, LeadsTo.EMPTY_BRIDGE):
        causes["only bridges"] = f"Only this computer's containers and virtual machines are on {bridges}."
    causes = causes or {"no address": "This computer has no network address."}
    return Diagnosis("address", "trouble", " ".join([*causes.values(), _CONNECT]), ", ".join(causes))
