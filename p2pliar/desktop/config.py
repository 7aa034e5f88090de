"""How one client was asked to run."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from p2pliar.table.setup import DEFAULT_DROP_AFTER as DEFAULT_DROP_AFTER

if TYPE_CHECKING:
    from p2pliar.phone_page import PhonePage

LONGEST_WAIT = 7 * 24 * 60 * 60


@dataclass(frozen=True)
class Config:
    data_dir: Path | None = None
    name: str | None = None
    bind: str | None = None
    port: int | None = None
    advertise: tuple[str, ...] = ()
    relay: str | None = None
    mdns: bool = True
    drop_after: float = DEFAULT_DROP_AFTER
    unattended: bool = False
    """Driven by a program: always ready, no pause for bots, one match only."""
    autoplay: str | None = None
    """The level of a bot that makes this player's own moves."""
    new_key: bool = False
    page: "PhonePage | None" = None
    phones: bool = True
    """Whether they are welcome. The leader's refusal holds for the whole table."""
    relay_url: str | None = None
    """Where the relay's page is, if it is behind a proxy."""
