"""What the doctor says about one check."""

from dataclasses import dataclass, replace
from typing import Literal

Topic = Literal["version", "address", "multicast", "firewall", "table", "display", "letters"]
Status = Literal["ok", "note", "trouble"]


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
