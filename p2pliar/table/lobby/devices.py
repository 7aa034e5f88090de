"""Who is on a phone and who served its page, and which desktops want no phones."""

from dataclasses import dataclass
from typing import TypeAlias

from p2pliar.protocol.wire import Malformed
from p2pliar.table.lobby.bulletins import Bulletins

LABEL = "lobby device"  # Not translated: it is signed.


@dataclass(frozen=True)
class Device:
    phone: bool = False
    served_by: bytes = b""
    """The key of the desktop that a phone has its page from. Empty for a relay."""
    refuses_phones: bool = False

    def check(self) -> None:
        if len(self.served_by) not in (0, 32):
            raise Malformed("its fields have the wrong size")


Devices: TypeAlias = Bulletins[Device]
