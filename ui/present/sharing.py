"""A result as a few lines of plain text, for a chat."""

from collections import Counter

from p2pliar.client.state import MatchState, Result
from p2pliar.games import spec_of
from p2pliar.games.places import finishing_places
from p2pliar.games.values import End, is_abandoned
from ui.present.corroboration import Minority, caution_about
from ui.present.endings import result_headline
from ui.present.language import _, ngettext
from ui.present.wording import wording_of

_ID_SHOWN = 8


def result_to_copy(match: MatchState, result: Result) -> str:
    """It names everyone, since "you" means nothing to its readers."""
    undecided = result.resumable or is_abandoned(result.why)
    headline = result_headline(result.winners, match.names, None, undecided=undecided)
    lines = [_("{game}: {headline}").format(game=_(spec_of(match.game).title), headline=headline)]
    if not undecided:
        lines += _places(match, result)
    if best := max((each.bluff for each in result.bluffs), key=lambda bluff: bluff.daring, default=None):
        told = wording_of(match.game).bluff(best, match.names[best.seat])
        lines.append(_("The boldest bluff: {told}").format(told=told))
    cheats = dict.fromkeys(match.peers[finding.peer] for finding in match.findings)
    lines += [_("{name} was caught cheating.").format(name=name) for name in cheats]
    if caution_about(result):
        lines.append(_("{caution}: {why}").format(caution=Minority.TAG.text, why=Minority.LABEL.text))
    checking = _("Match {id}. Ask me for its record, and check it with `p2pliar audit`.")
    return "\n".join([*lines, checking.format(id=match.id[:_ID_SHOWN])])


def _places(match: MatchState, result: Result) -> list[str]:
    events = [*(moment.event for moment in match.moments), End(result.winners, result.why)]
    places = finishing_places(len(match.seats), events)
    bluffs = Counter(each.bluff.seat for each in result.bluffs)
    lines = []
    for seat in sorted(range(len(places)), key=places.__getitem__):
        line = (
            ngettext("{place}. {name}, {count} bluff", "{place}. {name}, {count} bluffs", bluffs[seat])
            if bluffs[seat]
            else _("{place}. {name}")
        )
        lines.append(line.format(place=places[seat], name=match.names[seat], count=bluffs[seat]))
    return lines
