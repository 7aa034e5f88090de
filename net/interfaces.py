"""This computer's own addresses."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass

import ifaddr

from net.address import IP, parse_ip

# Other computers can seldom reach these, so they come last.
_CONTAINER_BRIDGES = ("docker", "br-", "veth", "virbr", "lxc", "lxd", "podman", "cni", "vmnet", "vboxnet")


@dataclass(frozen=True)
class Interface:
    """One address of one network interface."""

    name: str
    ip: IP
    # The interface's number, which a link-local IPv6 address needs in order to mean anything.
    zone: int = 0

    def is_ready(self) -> bool:
        """A new IPv6 address is listed a second or so before it can be used."""
        if self.ip.version == 4:
            return True
        try:
            with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
                probe.bind((str(self.ip), 0, 0, self.zone))
        except OSError:
            return False
        return True


def interfaces() -> list[Interface]:
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    return [
        Interface(adapter.nice_name, ip, 0 if isinstance(entry.ip, str) else entry.ip[2])
        for adapter in adapters
        for entry in adapter.ips
        if (ip := parse_ip(entry.ip if isinstance(entry.ip, str) else entry.ip[0]))
    ]


def worth_offering(candidates: Iterable[Interface]) -> list[IP]:
    """The addresses at which others may reach us, likeliest first. Loopback only if there is no other."""
    chosen: dict[tuple[str, bytes], IP] = {}
    loopback = []
    for each in sorted(candidates, key=lambda it: (it.name.startswith(_CONTAINER_BRIDGES), it.ip.version)):
        if each.ip.is_loopback:
            loopback.append(each.ip)
        elif each.ip.version == 4 or not each.ip.is_link_local:
            # Privacy extensions give an interface many addresses in one /64, and one is enough.
            chosen.setdefault((each.name, each.ip.packed[:8]), each.ip)
    return list(chosen.values()) or loopback[:1]
