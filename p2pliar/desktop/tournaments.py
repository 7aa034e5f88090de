"""Unfinished tournaments, as the home screen and `resume --give-up` see them."""

from pathlib import Path

from p2pliar.client.state import PastMatch
from p2pliar.plain_text import harmless
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.tournament_files import put_away, tournament_to_resume


def resumable_tournament(folder: DataFolder) -> list[PastMatch]:
    """The one that plain `resume` would return to, if any. It goes by the name of its archive."""
    found = tournament_to_resume(folder, None)
    if found is None:
        return []
    archive, name = str(folder.records / found.ticket.archive), harmless(found.charter.name)
    played_at = found.path.stat().st_mtime
    return [PastMatch(archive, found.charter.game, name, (name,), played_at, "incomplete", resumable=True)]


def give_up_tournament(folder: DataFolder, record: str | None) -> Path | None:
    """The others are not told. They stop waiting for an entrant who has missed two rounds."""
    found = tournament_to_resume(folder, record)
    if found is None:
        return None
    put_away(found.path)
    return folder.records
