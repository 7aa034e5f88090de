"""What every front end says about a tournament."""

import math

from p2pliar.client.tournament_state import Contender, Finish, RoundTable, TournamentFormat, TournamentState
from p2pliar.games import spec_of
from p2pliar.tournament.charter import FEWEST_ENTRANTS
from p2pliar.tournament.scoring import WIN
from ui.present.language import N_, NC_, _, all_of, ngettext, sentences, series
from ui.present.table.confirmations import Confirmation

_MOST_NAMED = 3
_ENDINGS = {
    Finish.WITHDRAWN: N_("You have left the tournament. These were the standings when you went."),
    Finish.NO_QUORUM: N_(
        "Too few entrants can be reached to go on, so these standings are the last that were agreed. "
        "The tournament goes on if over half of them come back."
    ),
    Finish.FORKED: N_(
        "Some entrants voted for two different sets of results, so the tournament stops at the last "
        "standings that everyone shares. An audit of the archive names them."
    ),
}
_PARTS = {
    "bye": N_("You have a bye in this round, which counts as a win."),
    "sitting-out": N_("You were away when this round was drawn, so you sit it out."),
    "applying": N_("You play from the next round, once the organiser or the successor has let you in."),
    "admitted": N_("You are in, and play from the next round."),
    "left": N_("You have left the tournament, and are only watching."),
    "watching": N_("You are watching."),
}
_REMARKS = {
    "organiser": N_("organiser"),
    "successor": N_("successor"),
    "away": N_("away"),
    "left": NC_("has gone", "left"),
}


def still_entered(tournament: TournamentState) -> bool:
    playing = tournament.part in ("entrant", "bye", "sitting-out", "admitted")
    return playing and tournament.finish in (None, Finish.NO_QUORUM)


def is_decided(tournament: TournamentState) -> bool:
    return tournament.finish is Finish.COMPLETE


def can_start(tournament: TournamentState) -> bool:
    return (
        tournament.organising and tournament.phase == "gathering" and len(tournament.rows) >= FEWEST_ENTRANTS
    )


def heading(tournament: TournamentState) -> str:
    if tournament.phase == "over":
        return _("Final standings") if is_decided(tournament) else _("Standings so far")
    return round_name(tournament) if tournament.round else _("Waiting room")


def round_name(tournament: TournamentState) -> str:
    if tournament.in_final:
        return _("The final")
    return _("Round {number} of {rounds}").format(number=tournament.round, rounds=tournament.format.rounds)


def summary(tournament: TournamentState) -> str:
    return format_text(tournament.game, tournament.seats, tournament.format)


def format_text(game: str, seats: int, wanted: TournamentFormat) -> str:
    rounds = wanted.rounds
    if wanted.final:
        sentence = ngettext(
            "{game}: {rounds} round and a final, at tables of {seats}.",
            "{game}: {rounds} rounds and a final, at tables of {seats}.",
            rounds,
        )
    else:
        sentence = ngettext(
            "{game}: {rounds} round at tables of {seats}.",
            "{game}: {rounds} rounds at tables of {seats}.",
            rounds,
        )
    return sentence.format(game=_(spec_of(game).title), rounds=rounds, seats=seats)


def scoring(wanted: TournamentFormat) -> str:
    points = _(
        "First place at a table scores {points} points, last place none, and the rest evenly between. "
        "A tie goes to whoever met the stronger opponents."
    ).format(points=WIN)
    return sentences(points, _final_rule(wanted))


def successor_role() -> str:
    return _("The successor lets latecomers in while the organiser is away.")


def status(tournament: TournamentState, now: float | None = None) -> str:
    """What everyone is waiting for, or how it ended. Given the time, it counts the break down."""
    if tournament.phase == "over":
        return ending(tournament)
    if tournament.phase == "gathering":
        return _gathering(tournament)
    if tournament.quorum_lost:
        return _("Waiting for the others: the tournament needs over half of its entrants to go on.")
    if tournament.phase == "playing" and (
        count := sum(each.stage == "playing" for each in tournament.tables)
    ):
        return ngettext("{count} table is still playing.", "{count} tables are still playing.", count).format(
            count=count
        )
    if tournament.break_ends is not None and now is not None:
        left = max(1, math.ceil(tournament.break_ends - now))
        return _("The round is over. Your break ends in {seconds} s.").format(seconds=left)
    if tournament.break_ends is not None:
        return _("The round is over. The next starts after a short break.")
    if len(tournament.awaited) > _MOST_NAMED:
        count = len(tournament.awaited)
        return ngettext(
            "The next round waits for {count} entrant.", "The next round waits for {count} entrants.", count
        ).format(count=count)
    if tournament.awaited:
        return _("The next round waits for {names}.").format(names=all_of(tournament.awaited))
    return _("The entrants are agreeing on the results and the next tables.")


def own_part(tournament: TournamentState) -> str:
    early = tournament.phase == "gathering" and tournament.part != "watching"
    return (
        ""
        if early or tournament.phase == "over" or tournament.part == "entrant"
        else _(_PARTS[tournament.part])
    )


def ending(tournament: TournamentState) -> str:
    if tournament.finish in _ENDINGS:
        return _(_ENDINGS[tournament.finish])
    first = [row for row in tournament.rows if row.place == 1]
    if len(first) > 1:
        return _("{names} share first place.").format(names=all_of([row.name for row in first]))
    return (
        _("You win the tournament!")
        if first[0].me
        else _("{name} wins the tournament.").format(name=first[0].name)
    )


def archive_place(tournament: TournamentState) -> str:
    return _("The archive is saved as {path}.").format(path=tournament.archive)


def archive_use() -> str:
    return _("The archive holds every match and every vote, so anyone with p2pliar can check the standings.")


def absence(tournament: TournamentState, row: Contender) -> str:
    """Empty for someone who is here, or has only gone home after the end."""
    gone_home = row.whereabouts == "away" and is_decided(tournament)
    return "" if gone_home or row.whereabouts == "here" else row.whereabouts


def remarks(tournament: TournamentState, row: Contender) -> str:
    """A few words beside a name. An office matters only until the start."""
    gathering = tournament.phase == "gathering"
    words = [_("you")] * row.me + [_("caught cheating")] * row.cheated
    words += [
        _(_REMARKS[each]) for each in (row.office * gathering, absence(tournament, row)) if each in _REMARKS
    ]
    if row.final_place is not None:
        words.append(_("place {place} in the final").format(place=row.final_place))
    return series(words + [_("phone")] * (row.phone and gathering))


def round_points(row: Contender) -> list[str]:
    return ["–" if points is None else str(points) for points in row.by_round]


def table_title(table: RoundTable) -> str:
    return _("Table {number}").format(number=table.number)


def table_stage(table: RoundTable) -> str:
    return {"playing": _("playing"), "finished": _("finished"), "stalled": _("stalled")}[table.stage]


def table_line(table: RoundTable, scored: bool = True) -> str:
    """Its players by seat or, once it has a result, by place and with their points."""
    if not table.places:
        return series(table.names)
    seats = sorted(range(len(table.names)), key=table.places.__getitem__)
    pattern = _("{name} +{points}") if scored else "{name}"
    return series([pattern.format(name=table.names[seat], points=table.points[seat]) for seat in seats])


def byes(tournament: TournamentState) -> str:
    count = len(tournament.byes)
    sentence = ngettext("{names} has a bye.", "{names} have a bye.", count)
    return sentence.format(names=all_of(tournament.byes)) if count else ""


def points_text(points: int) -> str:
    return ngettext("{count} point", "{count} points", points).format(count=points)


def standings_to_copy(tournament: TournamentState) -> str:
    said = _("{place}. {name}, {points}")
    rows = [
        said.format(place=row.place, name=row.name, points=points_text(row.points)) for row in tournament.rows
    ]
    lines = [tournament.name, summary(tournament), heading(tournament), *rows, _final_rule(tournament.format)]
    return "\n".join(filter(None, lines))


def start_label() -> str:
    return _("Start the tournament")


def ready_label() -> str:
    return _("Ready for the next round")


def back_label() -> str:
    return _("Standings")


def stay_label() -> str:
    return _("Stay")


def pause_label() -> str:
    return _("Leave for now")


def save_label() -> str:
    return _("Save the archive")


def withdrawing() -> Confirmation:
    reason = _(
        "If you withdraw, your points stay in the standings, but you cannot enter again. "
        "If you leave only for now, you sit out the rounds that start before you are back."
    )
    return Confirmation(_("Leave the tournament?"), reason, _("Withdraw for good"))


def calling_off() -> Confirmation:
    reason = _("It has not started, so it ends for everyone who has come.")
    return Confirmation(_("Call the tournament off?"), reason, _("Call it off"))


def _final_rule(wanted: TournamentFormat) -> str:
    return _("The final decides the top places, whatever the points.") if wanted.final else ""


def _gathering(tournament: TournamentState) -> str:
    come, wanted = len(tournament.rows), tournament.format.entrants
    count = _("{count} of {wanted} entrants have come.").format(count=come, wanted=wanted)
    if come < FEWEST_ENTRANTS:
        return sentences(count, _("A tournament needs at least {fewest}.").format(fewest=FEWEST_ENTRANTS))
    if tournament.organising:
        return sentences(count, _("Latecomers can join any later round."))
    return sentences(count, _("Waiting for the organiser to start."))
