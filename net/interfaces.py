"""This computer's own addresses, and which of them others can reach."""

import socket
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import ifaddr
import psutil

from net.address import IP, parse_ip
from net.wiring import LeadsTo, ask_the_kernel, guess_from_name

# Routes can change while the addresses stay, and asking for them every second would be wasteful.
_WIRING_LIFETIME = 30


@dataclass(frozen=True)
class Interface:
    """One address of one network interface."""

    name: str
    ip: IP
    # The interface's number, which a link-local IPv6 address needs in order to mean anything.
    zone: int = 0
    leads_to: LeadsTo = LeadsTo.NETWORK

    @property
    def device(self) -> str:
        return _device(self.name)

    @property
    def is_outward(self) -> bool:
        """Whether other computers may be on it."""
        return self.leads_to <= LeadsTo.NETWORK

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
    """All of them, even those that lead nowhere, with the likeliest way to other players first."""
    try:
        listed = [
            (adapter.index, entry.nice_name, ip, 0 if isinstance(entry.ip, str) else entry.ip[2])
            for adapter in ifaddr.get_adapters()
            for entry in adapter.ips
            if (ip := parse_ip(entry.ip if isinstance(entry.ip, str) else entry.ip[0]))
        ]
    except OSError:
        return []
    running = _running()
    known = _wiring((*listed, *running.items(), time.monotonic() // _WIRING_LIFETIME))

    def leads_to(number: int | None, name: str, ip: IP) -> LeadsTo:
        if not running.get(_device(name), True):
            return LeadsTo.NOTHING
        return LeadsTo.ITSELF if ip.is_loopback else known.get(number or 0, guess_from_name(name))

    found = (Interface(name, ip, zone, leads_to(number, name, ip)) for number, name, ip, zone in listed)
    return sorted(found, key=lambda each: each.leads_to)


def worth_offering(candidates: Iterable[Interface]) -> list[IP]:
    """The addresses at which others may reach us, likeliest first. Loopback only if there is no other."""
    live = [each for each in candidates if each.leads_to is not LeadsTo.NOTHING]
    # A link-local IPv6 address makes an invite long, and serves only where there is nothing better.
    has_better = any(each.is_outward and not each.zone for each in live)
    chosen: dict[tuple[str, bytes], Interface] = {}
    for each in sorted(live, key=lambda it: (it.leads_to, it.ip.version, it.ip.is_link_local)):
        if not each.ip.is_loopback and (not each.zone or (each.is_outward and not has_better)):
            # Privacy extensions give an interface many addresses in one /64, and one is enough.
            chosen.setdefault((each.name, each.ip.packed[:8]), each)
    # Interfaces take turns, so that one with many addresses cannot crowd another out.
    turns: Counter[str] = Counter()
    places: dict[IP, tuple[int, int]] = {}
    for each in chosen.values():
        places.setdefault(each.ip, (0 if each.is_outward else each.leads_to, turns[each.device]))
        turns[each.device] += 1
    loopback = sorted((each.ip for each in live if each.ip.is_loopback), key=lambda ip: ip.version)
    return sorted(places, key=places.__getitem__) or loopback[:1]


def _device(name: str) -> str:
    """Linux names a further address of eth0 as eth0:1."""
    return name.partition(":")[0]


def _running() -> dict[str, bool]:
    """`ifaddr` lists an interface's addresses whether or not it has a link."""
    try:
        return {name: state.isup for name, state in psutil.net_if_stats().items()}
    except OSError:
        return {}


@lru_cache(maxsize=1)
def _wiring(_unless_this_changes: tuple[object, ...]) -> dict[int, LeadsTo]:
    return ask_the_kernel()
