"""A finished match with every hand open, and its bluffs marked."""

from pathlib import Path

from p2pliar.audit import replay_of
from p2pliar.client.match_view import marked_bluffs
from p2pliar.client.state import ReplayState
from p2pliar.plain_text import distinct_names, harmless


def load_replay(path: Path | str) -> ReplayState:
    """Audits the record, which takes a while. Raises `UserError`."""
    replay = replay_of(path)
    charter, report = replay.charter, replay.report
    return ReplayState(
        record=str(path),
        game=charter.game,
        options=charter.options,
        names=distinct_names(charter.names),
        moments=replay.moments,
        bluffs=marked_bluffs(charter.spec, replay.moments),
        verdict=report.verdict.value,
        why=harmless(report.why),
        rests_on_minority=report.rests_on_minority,
        bots=tuple(number for number, seat in enumerate(charter.seats) if seat.bot),
    )
