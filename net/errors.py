"""Failures, named for the user's situation. Each one's text gives the cause and the next step."""

from languages import N_, _, sentences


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
    brief = N_("failed")


class BeyondLoopback(Unreachable):
    weight, brief = 1, N_("not on this computer")


class UnknownHost(Unreachable):
    weight, brief = 2, N_("unknown name")


class NoRoute(Unreachable):
    weight, brief = 3, N_("no route")


class NothingThere(Unreachable):
    weight, brief = 4, N_("nothing listens")


class NotATable(Unreachable):
    weight, brief = 5, N_("not a table")


class HungUp(Unreachable):
    weight, brief = 6, N_("hung up")


class WrongKey(Unreachable):
    weight, brief = 7, N_("somebody else answers")


class Firewalled(Unreachable):
    weight, brief = 8, N_("no answer")


class LargePacketsLost(Unreachable):
    weight, brief = 9, N_("answers, but loses large messages")


class RelayTrouble(Unreachable):
    weight, brief = 9, N_("relay failed")


class LocalNetworkDenied(Unreachable):
    weight, brief = 10, N_("denied by macOS")


class Refused(Unreachable):
    weight, brief = 11, N_("refused")


class PrivateTable(Refused):
    pass


class OtherVersion(Unreachable):
    weight, brief = 12, N_("another version")

    def __init__(self, who: str, ours: int, theirs: int) -> None:
        versions = _("{who} speaks protocol version {theirs} and you speak version {ours}.").format(
            who=who, theirs=theirs, ours=ours
        )
        step = _("They should upgrade p2pliar.") if theirs < ours else _("You should upgrade p2pliar.")
        super().__init__(sentences(versions, step))
