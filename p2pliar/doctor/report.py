"""A report that is safe to paste in public. It gives the kind of each thing, and never the thing itself."""

# Nothing here is translated: a report is for whoever keeps p2pliar.

import locale
import platform
import sys
from collections import Counter
from collections.abc import Iterable
from importlib import metadata

from net.address import IP
from net.interfaces import interfaces
from p2pliar.doctor.findings import Diagnosis

_LIBRARIES = ("pyglet", "pillow", "uharfbuzz", "pynacl", "zeroconf", "psutil", "websockets")


def write_report(findings: Iterable[Diagnosis]) -> str:
    install = "stand-alone" if getattr(sys, "frozen", False) else "installed with Python"
    kinds = Counter(
        f"{kind_of(each.ip)}, leading to {each.leads_to.name.lower().replace('_', ' ')}"
        for each in interfaces()
        if not each.ip.is_loopback
    )
    return "\n".join(
        [
            f"system: {platform.system()} on {platform.machine()}, {install}, {locale.getencoding()}",
            f"libraries: {', '.join(f'{name} {release_of(name)}' for name in _LIBRARIES)}",
            *(f"addresses: {count} {kind}" for kind, count in kinds.items()),
            *(f"{each.check}: {each.status}{f' ({each.gist})' if each.gist else ''}" for each in findings),
        ]
    )


def release_of(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "(not installed)"


def kind_of(ip: IP | None) -> str:
    if ip is None:
        return "a host name"
    reaches = {"loopback": ip.is_loopback, "link-local": ip.is_link_local, "public": ip.is_global}
    return f"{next((reach for reach, holds in reaches.items() if holds), 'private')} IPv{ip.version}"
