"""Puts the recap together."""

from collections import Counter
from importlib.resources import files
from pathlib import PurePath
from xml.etree.ElementTree import Element, tostring

from languages import current
from p2pliar.client.season import FoundMatch, Season, SeasonRow
from p2pliar.games import spec_of
from p2pliar.plain_text import harmless
from p2pliar.standings.highlights import BestBluff, best_bluffs
from ui.present.endings import result_headline
from ui.present.language import _, all_of, ngettext, sentences
from ui.present.standings import COLUMNS, cautions, cheats_in, day_of, summary, why_left_out
from ui.present.wording import wording_of
from ui.recap import charts
from ui.recap.markup import section, tag

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # Not translated: for browsers.
_VIEWPORT = "width=device-width, initial-scale=1"  # Not translated: for browsers.
_MOST_MATCHES = 60
_MOST_WINNERS = 3


def recap_page(season: Season, title: str = "") -> bytes:
    """It replays a few matches, which takes some seconds. No path of this computer goes into it."""
    title = title or _title(season)
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        Element("meta", name="viewport", content=_VIEWPORT),
        tag("title", title),
        tag("style", files(__package__).joinpath("page.css").read_text(encoding="utf-8")),
    )
    parts = [*_results(season), *_match_lists(season), _verifying(season)]
    page = tag("html", head, tag("body", _header(season, title), tag("main", *parts)), lang=current())
    return b"<!doctype html>\n" + tostring(page, "unicode", method="html").encode(errors="replace")


def _every_match(season: Season) -> list[FoundMatch]:
    return list(season.counted) or [match for match, _why in season.left_out]


def _title(season: Season) -> str:
    if season.tournament and season.tournament.title.strip():
        return season.tournament.title
    tables = Counter(match.outcome.table.strip() for match in _every_match(season))
    return next((name for name, _count in tables.most_common(1) if name), _("Game night"))


def _header(season: Season, title: str) -> Element:
    matches = _every_match(season)
    days = dict.fromkeys(day_of(match.played_at) for match in matches[:1] + matches[-1:])
    games = all_of([_(spec_of(game).title) for game in dict.fromkeys(each.outcome.game for each in matches)])
    facts = filter(None, (games, " – ".join(days), summary(season)))
    return tag(
        "header",
        tag("p.brand", tag("b", "p2p"), "liar"),
        tag("h1", title, dir="auto"),
        tag("p.facts", *(tag("span", each) for each in facts)),
        tag("p.headline", _headline(season)),
        _podium(season),
    )


def _headline(season: Season) -> str:
    if not season.players:
        return _("No match counts.")
    if len(season.counted) == 1 and not season.tournament:
        seats = season.counted[0].outcome.seats
        winners = [at for at, seat in enumerate(seats) if seat.won]
        return result_headline(winners, [seat.name for seat in seats], None, undecided=False)
    leaders = [row.name for row in season.players if row.place == 1]
    if len(leaders) > _MOST_WINNERS:
        return _("Nobody is ahead")
    if season.tournament and season.tournament.finalists and len(leaders) == 1:
        return _("{name} wins the final").format(name=leaders[0])
    if season.tournament and season.tournament.verdict == "valid":
        return result_headline(range(len(leaders)), leaders, None, undecided=False)
    said = ngettext("{names} comes out on top", "{names} come out on top", len(leaders))
    return said.format(names=all_of(leaders))


def _podium(season: Season) -> Element | None:
    def step(row: SeasonRow) -> Element:
        points = ngettext("{points} point", "{points} points", row.points).format(points=row.points)
        block = tag("div", tag("b", str(row.place)), tag("span", points))
        return tag(f"li.rank{row.place}", tag("bdi", row.name), block)

    with_bots = len(season.counted) == 1 and len(season.counted[0].outcome.seats) > len(season.players)
    return None if len(season.players) < 2 or with_bots else tag("ol.podium", *map(step, season.players[:3]))


def _results(season: Season) -> list[Element]:
    if not season.players:
        return []
    parts = [section(_("Standings"), _table(season), *(tag("p.caution", each) for each in cautions(season)))]
    if season.players[0].by_round if season.tournament else len(season.counted) > 1:
        parts.append(section(_("How it went"), charts.race(season)))
    if bluffs := best_bluffs(season):
        parts.append(
            section(_("The best bluffs"), tag("ul.cards", *(_card(season, each) for each in bluffs)))
        )
    return [*parts, section(_("Liars and catchers"), charts.liars_and_catchers(season))]


def _table(season: Season) -> Element:
    head = tag(
        "tr",
        tag("th"),
        tag("th.name", _("Player")),
        *(tag(f"th.{key}", _(each.label), title=_(each.meaning)) for key, each in COLUMNS.items()),
    )
    rows = (
        tag(
            "tr",
            tag("td.rank", str(row.place)),
            tag(f"th.name.{charts.hue(at)}", tag("bdi", row.name), scope="row"),
            *(tag(f"td.{key}", each.cell(row)) for key, each in COLUMNS.items()),
        )
        for at, row in enumerate(season.players)
    )
    return tag("div.scrolls", tag("table", tag("thead", head), tag("tbody", *rows)))


def _card(season: Season, best: BestBluff) -> Element:
    outcome, told = best.match.outcome, best.told
    shown = {row.fingerprint: row.name for row in season.players}
    names = [shown.get(seat.fingerprint, seat.name) for seat in outcome.seats]
    if told.catcher is not None:
        fate = _("Caught by {name}").format(name=names[told.catcher])
    else:
        fate = _("Caught") if told.caught else _("Got away with it")
    return tag(
        "li",
        tag("small", _numbered(season.counted.index(best.match) + 1, best.match)),
        tag("p", wording_of(outcome.game).bluff(told.bluff, names[told.bluff.seat])),
        tag("span.stamp.lie" if told.caught else "span.stamp.truth", fate),
    )


def _numbered(number: int, match: FoundMatch) -> str:
    return _("Match {number}: {game}").format(number=number, game=_(spec_of(match.outcome.game).title))


def _match_lists(season: Season) -> list[Element]:
    def item(match: FoundMatch, heading: str, below: Element) -> Element:
        return tag("li", tag("div", tag("b", heading), tag("code", match.outcome.id[:8])), below)

    def placed(match: FoundMatch) -> Element:
        seats = sorted(match.outcome.seats, key=lambda seat: seat.place)
        marks = (
            tag("span.won" if s.won else "span", tag("i", str(s.place)), tag("bdi", s.name)) for s in seats
        )
        return tag("p.finish", *marks)

    counted = [
        item(match, _numbered(number, match), placed(match))
        for number, match in list(enumerate(season.counted, 1))[-_MOST_MATCHES:]
    ]
    left_out = [
        item(
            match,
            _(spec_of(match.outcome.game).title),
            tag("p", sentences(why_left_out(why), *cheats_in(match))),
        )
        for match, why in season.left_out[-_MOST_MATCHES:]
    ]
    left_out += [
        tag("li", tag("p", _("{file} could not be used.").format(file=harmless(PurePath(each.path).name))))
        for each in season.skipped[:_MOST_MATCHES]
        if each.why != "other"
    ]
    heading = _("The matches") if len(counted) == len(season.counted) else _("The latest matches")
    lists = ((heading, counted), (_("Not counted"), left_out))
    return [section(words, tag("ul.matches", *items)) for words, items in lists if items]


def _verifying(season: Season) -> Element:
    source = "tournament.zip" if season.tournament else "records"
    minority = not season.tournament and any(each.outcome.obstacle == "minority" for each in season.counted)
    steps = (
        _("Ask any player for the tournament’s archive.")
        if season.tournament
        else _("Ask the players for their records of the matches above, and put them in one folder."),
        _("With p2pliar, check every move and add the results up again. It needs no network."),
        _("Compare each key with the one that its player’s own p2pliar shows. Anyone can take any name."),
    )
    flag = " --uncorroborated" * minority
    commands = f"p2pliar audit {source}\np2pliar standings {source}{flag}"  # Not translated: commands.
    keys = tag(
        "ul.keys", *(tag("li", tag("bdi", row.name), tag("code", row.fingerprint)) for row in season.players)
    )
    meanings = (
        part for each in COLUMNS.values() for part in (tag("dt", _(each.label)), tag("dd", _(each.meaning)))
    )
    return section(
        _("Check it yourself"),
        tag(
            "p",
            _("Anyone could have edited this page. The proof is in the records, where every move is signed."),
        ),
        tag(
            "ol.steps",
            tag("li", steps[0]),
            tag("li", steps[1], tag("pre", commands)),
            tag("li", steps[2], keys),
        ),
        tag("details", tag("summary", _("What the numbers mean")), tag("dl", *meanings)),
    )
