"""What the doctor says about one check."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal

Topic = Literal["version", "address", "multicast", "firewall", "table", "display", "letters"]
Status = Literal["ok", "note", "trouble"]


# Not translated: only a report shows these.
class Gist(StrEnum):
    LOOPBACK = "bound to loopback"
    LINK_LOCAL = "only link-local addresses"
    PORT_IN_USE = "the usual port is in use"
    PORT_FREE = "the usual port is free"
    NOT_TRIED = "not tried"
    SOME_INTERFACES = "not on every interface"
    NO_ECHO = "no echo"
    NO_TABLE = "no table nearby"
    TABLES = "tables nearby"
    NO_LINK = "no link"
    BRIDGES = "only bridges"
    NO_ADDRESS = "no address"
    OTHER_PROTOCOL = "a table has protocol {}"


@dataclass(frozen=True)
class Diagnosis:
    check: Topic
    status: Status
    message: str
    gist: str = ""
    """All that a report shows. It is made of our own words, and never of names, addresses or typed text."""


def aside(finding: Diagnosis) -> Diagnosis:
    """The same finding, where it is not what the user asked about."""
    return replace(finding, status="note") if finding.status == "trouble" else finding
