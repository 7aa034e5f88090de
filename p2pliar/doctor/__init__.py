"""Finds out why a table cannot be found or reached, and says what to do."""

import asyncio
import platform

from languages import _
from net import errors, loop
from net.limits import PROTOCOL_VERSION
from p2pliar.doctor.computer import check_address, check_firewall, check_multicast
from p2pliar.doctor.findings import Diagnosis, aside
from p2pliar.doctor.report import release_of, write_report
from p2pliar.doctor.table import check_table
from p2pliar.errors import UserError

__all__ = ["Diagnosis", "aside", "examine", "write_report"]


def examine(where: str | None, *, bind: str | None, mdns: bool) -> list[Diagnosis]:
    """With a WHERE, only what keeps us from that table is a trouble."""
    try:
        return loop.run(_examine(where, bind, mdns))
    except errors.NetError as error:
        raise UserError(str(error)) from None


async def _examine(where: str | None, bind: str | None, mdns: bool) -> list[Diagnosis]:
    address = check_address(bind)
    own = [_version(), address, check_firewall(bind)]
    if where is None:
        return own + await check_multicast(bind, mdns)
    multicast, table = await asyncio.gather(
        check_multicast(bind, mdns), check_table(where, bind, mdns, address)
    )
    return [aside(finding) for finding in own + multicast if finding not in table] + table


def _version() -> Diagnosis:
    versions = _("p2pliar {release}, protocol version {protocol}, Python {python} on {system}.").format(
        release=release_of("p2pliar"),
        protocol=PROTOCOL_VERSION,
        python=platform.python_version(),
        system=platform.system(),
    )
    return Diagnosis("version", "ok", versions, versions.removesuffix("."))
