"""Standings in words: their columns, and what was left out of them."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from p2pliar.client.season import FoundMatch, LeftOut, Season, SeasonRow, SkippedFile, Unusable
from p2pliar.plain_text import harmless
from ui.present.language import N_, NC_, _, ngettext, sentences, series
from ui.present.reasons import reason_text

_MOST_NAMED = 3
_NOTHING = "–"
_LEFT_OUT: dict[LeftOut, str] = {
    "unfinished": N_("It has no sealed result."),
    "disputed": N_("Its copies end with different winners."),
    "cheating": N_("It holds proof of cheating, and no result."),
    "minority": N_("Its result rests on a minority of the table."),
    "practice": N_("It was played against bots alone."),
    "uncited": N_("Its tournament’s sheets do not cite it."),
}
_UNUSABLE: dict[Unusable, str] = {
    "unreadable": N_("{path} was skipped, because it cannot be read ({detail})."),
    "changing": N_(
        "{path} was skipped, because it is still being written. Try again when its match is over."
    ),
    "damaged": N_("{path} was skipped, because it is damaged ({detail}). Ask for another copy."),
    "newer": N_("{path} was skipped, because it comes from a newer p2pliar. Upgrade to count it."),
    "bad-archive": N_(
        "Nothing in {path} counts, because it fails its audit ({detail}). Ask for another copy."
    ),
}


@dataclass(frozen=True)
class SeasonColumn:
    label: str
    meaning: str
    """Both are looked up when they are shown."""
    cell: Callable[[SeasonRow], str]


def _podium(row: SeasonRow) -> str:
    return " · ".join(map(str, (*row.places, 0, 0, 0)[:3]))


COLUMNS = {
    "points": SeasonColumn(
        N_("Points"),
        N_("12 for first place, none for last, and evenly between."),
        lambda row: str(row.points),
    ),
    "played": SeasonColumn(
        NC_("number of matches", "Played"), N_("The matches that count."), lambda row: str(row.played)
    ),
    "places": SeasonColumn(
        N_("1st · 2nd · 3rd"), N_("How often they came first, second and third."), _podium
    ),
    "rating": SeasonColumn(
        N_("Rating"),
        N_("A cautious estimate of skill against other people. It starts at 1000."),
        lambda row: _NOTHING if row.rating is None else str(row.rating),
    ),
    "bluffs": SeasonColumn(
        N_("Bluffs"),
        N_("Bids and cards that they knew to be false or unlikely."),
        lambda row: str(row.bluffs),
    ),
    "catches": SeasonColumn(
        N_("Catches"), N_("How often they showed up a false bid or card."), lambda row: str(row.catches)
    ),
    "caught": SeasonColumn(
        NC_("times caught bluffing", "Caught"),
        N_("How often a bid or card of theirs was shown up."),
        lambda row: str(row.caught),
    ),
}


def summary(season: Season) -> str:
    matches, players = len(season.counted), len(season.players)
    return series(
        [
            ngettext("{count} match", "{count} matches", matches).format(count=matches),
            ngettext("{count} player", "{count} players", players).format(count=players),
        ]
    )


def progress_text(done: int, total: int) -> str:
    if not total:
        return _("Reading the records.")
    return _("Checking matches: {done} of {total}.").format(done=done, total=total)


def day_of(seconds: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(seconds))


def why_left_out(why: LeftOut) -> str:
    return _(_LEFT_OUT[why])


def cautions(season: Season) -> list[str]:
    """What to know about the matches that do count."""
    said = [
        ngettext(
            "{name} is proven to have cheated in {count} match, and is placed last in it.",
            "{name} is proven to have cheated in {count} matches, and is placed last in them.",
            row.cheated,
        ).format(name=row.name, count=row.cheated)
        for row in season.players
        if row.cheated
    ]
    if season.tournament and season.tournament.finalists:
        said.append(
            _("The finalists come first, in the order in which they finished. The final gives no points.")
        )
    for each in season.tournaments:
        if each.verdict != "valid":
            told = (
                _("The archive of {title} is incomplete ({why}), so its standings are not final.")
                if each.verdict == "incomplete"
                else _("The archive of {title} shows cheating ({why}).")
            )
            said.append(told.format(title=each.title, why=reason_text(each.why)))
        said += (
            _("{name} cheated in the running of {title}.").format(name=name, title=each.title)
            for name in each.cheats
        )
    obstacles = [match.outcome.obstacle for match in season.counted]
    if count := obstacles.count("minority"):
        said.append(
            ngettext(
                "{count} result is counted although it rests on a minority of its table.",
                "{count} results are counted although they rest on a minority of their tables.",
                count,
            ).format(count=count)
        )
    if count := sum(each in ("unfinished", "disputed", "cheating") for each in obstacles):
        told = ngettext(
            "{count} table has no result of its own, and is placed as its tournament’s sheet says.",
            "{count} tables have no result of their own, and are placed as their tournament’s sheet says.",
            count,
        )
        said.append(told.format(count=count))
    if "practice" in obstacles and not season.tournaments:
        said.append(_("These matches were played against bots alone, so nobody else vouches for them."))
    if count := sum(not match.outcome.open_hands for match in season.counted):
        said.append(
            ngettext(
                "In {count} match some hands stayed hidden, so bluffs may be missing.",
                "In {count} matches some hands stayed hidden, so bluffs may be missing.",
                count,
            ).format(count=count)
        )
    return said


def omissions(season: Season, short: Callable[[str], str] = str) -> list[str]:
    """What does not count, and why. `short` abridges a path."""
    said = [_skipped(each, short) for each in season.skipped if each.why != "other"]
    for match, why in season.left_out:
        if why != "practice":
            named = _("{path} does not count.").format(path=harmless(short(match.copies[0].path)))
            said.append(sentences(named, why_left_out(why), *cheats_in(match)))
    if count := sum(why == "practice" for _match, why in season.left_out):
        said.append(
            ngettext(
                "{count} match against bots alone does not count.",
                "{count} matches against bots alone do not count.",
                count,
            ).format(count=count)
        )
    if others := [short(each.path) for each in season.skipped if each.why == "other"]:
        said.append(other_files_note(others))
    return said


def other_files_note(paths: Sequence[str]) -> str:
    named = series([*map(harmless, paths[:_MOST_NAMED])] + ["…"] * (len(paths) > _MOST_NAMED))
    return ngettext(
        "{count} file was skipped, because it is no record or archive: {paths}",
        "{count} files were skipped, because they are no records or archives: {paths}",
        len(paths),
    ).format(count=len(paths), paths=named)


def cheats_in(match: FoundMatch) -> Iterator[str]:
    for seat in match.outcome.seats:
        if seat.cheated and seat.fingerprint:
            yield _("{name} ({key}) cheated in it.").format(name=seat.name, key=seat.fingerprint)


def _skipped(file: SkippedFile, short: Callable[[str], str]) -> str:
    return _(_UNUSABLE[file.why]).format(
        path=harmless(short(file.path)), detail=harmless(reason_text(file.detail))
    )
