"""The check of every way to one table."""

from languages import _
from net import errors
from net.finding import locate
from net.probes import ProbeResult, try_every_way
from net.settings import is_confined
from p2pliar.doctor.findings import Diagnosis, Topic
from p2pliar.doctor.report import kind_of

_TOPICS: dict[type[errors.NetError], Topic] = {
    errors.OtherVersion: "version",
    errors.Firewalled: "firewall",
    errors.LocalNetworkDenied: "firewall",
    errors.NoSuchTable: "multicast",
    errors.SeveralTables: "table",
    errors.Refused: "table",
    errors.PrivateTable: "table",
}
# What a computer with no network meets, whatever the state of the table.
_SILENCES = (errors.Firewalled, errors.NoRoute, errors.NoSuchTable, errors.UnknownHost, errors.RelayTrouble)


async def check_table(where: str, bind: str | None, mdns: bool, own_address: Diagnosis) -> list[Diagnosis]:
    def blame(error: errors.NetError) -> Diagnosis:
        if own_address.status == "trouble" and isinstance(error, _SILENCES):
            return own_address
        return Diagnosis(_TOPICS.get(type(error), "address"), "trouble", str(error), type(error).__name__)

    try:
        invite = await locate(where, bind=bind, mdns=mdns)
    except errors.NetError as error:
        return [blame(error)]
    outcomes = await try_every_way(invite, confined=is_confined(bind))
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    ways = "; ".join(_brief(outcome, str(outcome.address)) for outcome in outcomes)
    gist = "; ".join(_brief(outcome, kind_of(outcome.address.ip)) for outcome in outcomes)
    # A guest takes whichever way answers first, so one that then stalls is trouble by itself.
    stalling = [failure for failure in failures if isinstance(failure, errors.LargePacketsLost)]
    if len(failures) < len(outcomes) and not stalling:
        return [Diagnosis("table", "ok", _("The table can be joined. {ways}.").format(ways=ways), gist)]
    tried = [Diagnosis("table", "note", f"{ways}.", gist)] if len(outcomes) > 1 else []
    return [*tried, blame(max(stalling or failures, key=lambda failure: failure.weight))]


def _brief(outcome: ProbeResult, place: str) -> str:
    way = _("relay {place}").format(place=place) if outcome.by_relay else place
    # Translators: what a computer does when it is reached.
    answers = _("answers")
    return f"{way}: {_(outcome.failure.brief) if outcome.failure else answers}"
