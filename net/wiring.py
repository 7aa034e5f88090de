"""What each network interface leads to. Linux says; elsewhere a name is the only clue."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor
from enum import IntEnum
from typing import Any

_MAIN_ROUTES = 254
# Bridge ports of these kinds end in a container or a virtual machine.
_INWARD_PORTS = ("veth", "tun", "netkit", "dummy")
_INWARD_NAMES = re.compile(
    r"docker|br-|veth|virbr|lx[cd]|podman|cni|vmnet|vboxnet|bridge\d{3}|vnic|awdl|llw|anpi"
    r"|vmware|virtualbox|vethernet \((default switch|wsl|nat)",
    re.IGNORECASE,
)


class LeadsTo(IntEnum):
    """The likeliest way to other players comes first."""

    ROUTER = 0
    NETWORK = 1
    """A cable, Wi-Fi or VPN with no router on it."""
    ITSELF = 2
    CONTAINERS = 3
    """Or virtual machines, on this computer."""
    EMPTY_BRIDGE = 4
    NOTHING = 5
    """It is switched off, its cable is out, or it is a bridge's port and the bridge speaks for it."""


def guess_from_name(name: str) -> LeadsTo:
    return LeadsTo.CONTAINERS if _INWARD_NAMES.match(name) else LeadsTo.NETWORK


def ask_the_kernel() -> dict[int, LeadsTo]:
    """By interface number. Empty where the system does not tell, as in a sandbox."""
    if sys.platform != "linux":
        return {}
    # pyroute2 runs an event loop of its own, which it cannot do on a thread that has one.
    with ThreadPoolExecutor(1) as aside:
        return aside.submit(_read_netlink).result()


def _read_netlink() -> dict[int, LeadsTo]:
    from pyroute2 import IPRoute, NetlinkError

    try:
        with IPRoute() as kernel:
            links, routes = list(kernel.get_links()), list(kernel.get_routes(table=_MAIN_ROUTES))
    except (OSError, NetlinkError):
        return {}
    routed = {route.get("oif") for route in routes if route["dst_len"] == 0}
    return {link["index"]: _judge(link, links, link["index"] in routed) for link in links}


def _judge(link: Any, links: list[Any], has_default_route: bool) -> LeadsTo:
    if link.get(("linkinfo", "slave_kind")) == "bridge":
        return LeadsTo.NOTHING
    if link.get(("linkinfo", "kind")) == "bridge":
        ports = [each for each in links if each.get("master") == link["index"]]
        if not ports:
            return LeadsTo.EMPTY_BRIDGE
        inward = all(port.get(("linkinfo", "kind")) in _INWARD_PORTS for port in ports)
        if inward and not has_default_route:
            return LeadsTo.CONTAINERS
    return LeadsTo.ROUTER if has_default_route else LeadsTo.NETWORK
