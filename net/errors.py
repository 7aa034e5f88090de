"""Failures, named for the user's situation. Each one's text gives the cause and the next step."""


class NetError(Exception):
    # Whether what the user typed is at fault, and not the network.
    wrong_call = False


class BadSetting(NetError):
    wrong_call = True


class UnclearAddress(BadSetting):
    pass


class DamagedInvite(NetError):
    wrong_call = True


class BadBytes(NetError):
    """Bytes from outside that break the wire format."""


class NoSuchTable(NetError):
    pass


class SeveralTables(NetError):
    wrong_call = True


class Unreachable(NetError):
    """One way to a table failed. Of several such failures, the heaviest best explains the whole."""

    weight = 0
    brief = "failed"


class BeyondLoopback(Unreachable):
    weight, brief = 1, "not on this computer"


class UnknownHost(Unreachable):
    weight, brief = 2, "unknown name"


class NoRoute(Unreachable):
    weight, brief = 3, "no route"


class NothingThere(Unreachable):
    weight, brief = 4, "nothing listens"


class NotATable(Unreachable):
    weight, brief = 5, "not a table"


class HungUp(Unreachable):
    weight, brief = 6, "hung up"


class WrongKey(Unreachable):
    weight, brief = 7, "somebody else answers"


class Firewalled(Unreachable):
    weight, brief = 8, "no answer"


class LargePacketsLost(Unreachable):
    weight, brief = 9, "answers, but loses large messages"


class RelayTrouble(Unreachable):
    weight, brief = 9, "relay failed"


class LocalNetworkDenied(Unreachable):
    weight, brief = 10, "denied by macOS"


class Refused(Unreachable):
    weight, brief = 11, "refused"


class PrivateTable(Refused):
    pass


class OtherVersion(Unreachable):
    weight, brief = 12, "another version"

    def __init__(self, who: str, ours: int, theirs: int) -> None:
        behind = "They" if theirs < ours else "You"
        super().__init__(
            f"{who} speaks protocol version {theirs} and you speak version {ours}. "
            f"{behind} should upgrade p2pliar."
        )
