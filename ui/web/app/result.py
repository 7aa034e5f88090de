"""After a match: who won, who bluffed, the evening's score, and what next."""

from collections.abc import Iterator
from functools import partial

from p2pliar.client.state import Result, TableState
from p2pliar.games.values import End, is_abandoned
from ui.present.corroboration import caution_about
from ui.present.endings import ResultLabel, result_headline
from ui.present.language import _
from ui.present.sharing import result_to_copy
from ui.present.table.confirmations import putting_away
from ui.present.table.match import MatchWords
from ui.present.table.queue import after_the_match, waiting
from ui.web.app import sheets, sidelines
from ui.web.app.door import save_record
from ui.web.app.nodes import Content, button, el, icon, line, lines
from ui.web.app.play import PhonePlay
from ui.web.app.tournament import after_match


def summary(play: PhonePlay, result: Result) -> Iterator[Content]:
    match, words = play.match, MatchWords(play.match)
    undecided = result.resumable or is_abandoned(result.why)
    how = play.wording.ending(match.moments, End(result.winners, result.why), match.names)
    yield el(
        "section.result",
        icon("crown" if result.winners else "mask"),
        el("h2", result_headline(result.winners, match.names, match.me, undecided=undecided)),
        el("p", how or words.result(result)),
        role="status",
    )
    yield line("p.warning", caution_about(result))
    if not undecided:
        bluffs = [play.wording.bluff(each.bluff, match.names[each.bluff.seat]) for each in result.bluffs]
        told = lines("p", bluffs) or el("p.muted", words.hidden_hands(result) or ResultLabel.NO_BLUFFS.text)
        yield None if play.phone.state.tournament else sheets.scores(play.phone), sidelines.side_score(play)
        yield el("details.panel", el("summary", ResultLabel.BLUFFS.text), told)
        copied = el(".to-copy", lines("div", result_to_copy(match, result).splitlines()))
        yield el("details.panel", el("summary", _("Copy the result")), copied)


def choices(play: PhonePlay, result: Result) -> Content:
    phone, client = play.phone, play.phone.client
    if phone.state.tournament:
        return after_match(phone.state.tournament, client.to_lobby)
    save = partial(save_record, phone, result.record) if result.settled or result.resumable else None
    table = phone.state.table or TableState("")
    if result.resumable:
        asked = putting_away()
        onward = button("resume", client.resume, _("Try to resume"), look="primary")
        other = button(
            "give-up",
            partial(phone.confirm, asked.question, asked.reason, asked.yes, client.give_up),
            asked.yes,
        )
    else:
        again = _("Next match") if play.match.me is None or waiting(table) else _("Rematch")
        onward = button("rematch", client.rematch, again, look="primary")
        other = button("lobby", client.to_lobby, _("To the lobby"))
    remark = line("p.side", after_the_match(table, play.match.sidelines.in_lobby))
    return remark, el(".row", button("save", save, icon("export"), _("Save record")), other), onward
