"""The checks of this computer's own network."""

import asyncio
import sys

from languages import N_, _, sentences, series
from net import errors
from net.address import IP
from net.discovery import Browser
from net.interfaces import Interface, interfaces
from net.limits import DEFAULT_PORT, PROTOCOL_VERSION
from net.listener import listening_socket
from net.probes import multicast_echoes
from net.settings import is_confined, listening_ips, parse_bind
from net.wiring import LeadsTo
from p2pliar.doctor.findings import Diagnosis, Gist
from p2pliar.plain_text import harmless

_LISTEN_SECONDS = 2.0
_PROGRAM = "p2pliar" if getattr(sys, "frozen", False) else "Python"  # Not translated: a name.
_FIREWALL_STEPS = {
    "linux": N_("`sudo ufw allow {port}/tcp` or `sudo firewall-cmd --add-port={port}/tcp`"),
    "darwin": N_("allow {program} under System Settings > Network > Firewall"),
    "win32": N_("allow {program} under Windows Security > Firewall > Allow an app"),
}


def check_address(bind: str | None) -> Diagnosis:
    listening_socket(parse_bind(bind), [0]).close()
    if is_confined(bind):
        message = _("--bind {bind} keeps all play on this computer.").format(bind=parse_bind(bind))
        return Diagnosis("address", "ok", message, Gist.LOOPBACK)
    outward = _outward_ips(bind)
    if not outward:
        return _no_network(_in_use(bind))
    message = _("This computer is at {addresses}.").format(addresses=series(list(map(str, outward))))
    if all(ip.is_link_local for ip in outward):
        message = sentences(
            message,
            _(
                "That is a link-local address, since no router gave it another. Only computers on the "
                "same cable, switch or Wi-Fi can join, and phones may not."
            ),
        )
        return Diagnosis("address", "note", message, Gist.LINK_LOCAL)
    return Diagnosis("address", "ok", message)


def check_firewall(bind: str | None) -> Diagnosis:
    try:
        listening_socket(parse_bind(bind), [DEFAULT_PORT]).close()
    except errors.BadSetting:
        return Diagnosis(
            "firewall",
            "note",
            _(
                "TCP port {default_port} is in use, perhaps by a table. A new table would take another "
                "port, which the firewall must let in as well: choose it with --port."
            ).format(default_port=DEFAULT_PORT),
            Gist.PORT_IN_USE,
        )
    free, gist = _("TCP port {default_port} is free.").format(default_port=DEFAULT_PORT), Gist.PORT_FREE
    if not _outward_ips(bind):
        return Diagnosis("firewall", "ok", free, gist)
    step = _(_FIREWALL_STEPS.get(sys.platform, N_("see your firewall's manual")))
    step = step.format(port=DEFAULT_PORT, program=_PROGRAM)
    return Diagnosis(
        "firewall",
        "note",
        sentences(
            free,
            _(
                "To learn whether others get in, open a table and have a guest run `p2pliar doctor "
                "INVITE`. To let them in: {step}."
            ).format(step=step),
        ),
        gist,
    )


async def check_multicast(bind: str | None, mdns: bool) -> list[Diagnosis]:
    if not mdns:
        return [Diagnosis("multicast", "note", _("Not tried, because of --no-mdns."), Gist.NOT_TRIED)]
    notices: list[str] = []
    browser = Browser(lambda _: None, notices.append, bind=bind)
    try:
        await browser.start()
        await asyncio.sleep(_LISTEN_SECONDS)
    finally:
        await browser.close()
    if browser.failure:
        return [Diagnosis("multicast", "trouble", browser.failure, browser.failure)]
    findings = [Diagnosis("multicast", "note", each, Gist.SOME_INTERFACES) for each in notices]
    ips = [ip for ip in _outward_ips(bind) if ip.version == 4]
    if ips and not any(await asyncio.gather(*map(multicast_echoes, ips))):
        denied = _("Local Network access may be denied, too.") if sys.platform == "darwin" else ""
        message = _("This computer does not hear its own multicast. Let UDP port 5353 through its firewall.")
        return [*findings, Diagnosis("multicast", "trouble", sentences(message, denied), Gist.NO_ECHO)]
    if not browser.tables:
        message = _("No table is announced nearby.")
        if _outward_ips(bind):
            message = sentences(
                message,
                _(
                    "If one is open, the network drops multicast, as most VPNs and guest Wi-Fi do: join with "
                    "its invite."
                ),
            )
        return [*findings, Diagnosis("multicast", "note", message, Gist.NO_TABLE)]
    tables = {f'"{harmless(table.label)}"': table.version for table in browser.tables}
    findings.append(
        Diagnosis(
            "multicast", "ok", _("Nearby tables: {tables}.").format(tables=series(list(tables))), Gist.TABLES
        )
    )
    for name, version in tables.items():
        if version != PROTOCOL_VERSION:
            message = str(errors.OtherVersion(name, PROTOCOL_VERSION, version))
            findings.append(Diagnosis("version", "trouble", message, Gist.OTHER_PROTOCOL.format(version)))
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
        names = harmless(series(list(devices)[:3]))
        return _("{names} and others").format(names=names) if len(devices) > 3 else names

    causes = {}
    if dead := named(LeadsTo.NOTHING):
        causes[Gist.NO_LINK] = _(
            "There is no link on {dead}: the cable is out, or it is switched off."
        ).format(dead=dead)
    if bridges := named(LeadsTo.CONTAINERS, LeadsTo.EMPTY_BRIDGE):
        causes[Gist.BRIDGES] = _(
            "Only this computer's containers and virtual machines are on {bridges}."
        ).format(bridges=bridges)
    causes = causes or {Gist.NO_ADDRESS: _("This computer has no network address.")}
    return Diagnosis(
        "address",
        "trouble",
        sentences(*causes.values(), _("Connect to the Wi-Fi, cable or VPN.")),
        ", ".join(causes),
    )
