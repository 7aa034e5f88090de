"""Calls, reactions, waits and the evening's score as front ends see them."""

from collections import Counter
from collections.abc import Mapping

from p2pliar.client.party_state import CallOutcome, IdleWait, ShownReaction, Sidelines, SidePoints
from p2pliar.client.state import Score
from p2pliar.games.values import End, is_abandoned
from p2pliar.plain_text import distinct_names
from p2pliar.protocol.charter import Charter
from p2pliar.table.party.idling import MOVE_ON_AFTER, Idling
from p2pliar.table.table import Table

_UNKNOWN = "?"


def sidelines(table: Table, names: Mapping[bytes, str]) -> Sidelines:
    party, lobby, me = table.party, table.lobby, table.lobby.me.key
    calls, idling = party.calls, party.idling
    if calls is None or idling is None or calls.match is not table.matches.current:
        return Sidelines()
    charter, may_call, yet_to_skip = calls.match.charter, calls.may_call(me), party.yet_to_skip()
    stances = {key: lobby.stance_of(key) for key in lobby.present}
    return Sidelines(
        may_call,
        tuple(topic for topic in calls.topics.values() if topic.open) if may_call else (),
        tuple((name, call.choice or 0) for name, call in calls.made.get(me, {}).items()),
        tuple(
            CallOutcome(_points(each.key, each.right * each.topic.points, names, me), each.topic)
            for each in calls.judged()
        ),
        _idle_wait(idling, asked=lobby.stance.moving_on is not None),
        tuple(
            number
            for number, seat in enumerate(charter.seats)
            if not seat.bot and lobby.stance_of(charter.members[seat.peer].key).away_in == charter.match_id
        ),
        None if yet_to_skip is None else tuple(names.get(key, _UNKNOWN) for key in yet_to_skip),
        lobby.stance.would_skip == charter.match_id,
        tuple(
            names.get(key, _UNKNOWN)
            for key, stance in stances.items()
            if stance.back_from == charter.match_id and not stance.screen and key != me
        ),
    )


def reactions(table: Table, names: Mapping[bytes, str]) -> tuple[ShownReaction, ...]:
    heard = table.party.reactions
    return tuple(ShownReaction(it.number, names.get(it.author, _UNKNOWN), it.reaction, it.at) for it in heard)


def side_points(table: Table, names: Mapping[bytes, str]) -> tuple[SidePoints, ...]:
    """In the lobby, the last match's are counted too."""
    party, points = table.party, table.party.side_points.copy()
    for each in party.calls.judged() if party.calls and table.in_lobby else ():
        points[each.key] += each.right * each.topic.points
    return tuple(_points(key, count, names, table.lobby.me.key) for key, count in points.items())


def scores(results: Mapping[Charter, End], me: bytes) -> tuple[Score, ...]:
    """A player is known by their key, and a bot by its name. The order is the same at every peer."""
    names: dict[bytes | str, str] = {}
    wins: Counter[bytes | str] = Counter()
    played: Counter[bytes | str] = Counter()
    for charter in sorted(results, key=lambda each: each.match_id):
        for number, seat in enumerate(() if is_abandoned(results[charter].why) else charter.seats):
            who = charter.members[seat.peer].key if seat.bot is None else seat.name
            names[who] = seat.name
            played[who] += 1
            wins[who] += number in results[charter].winners
    shown = zip(names, distinct_names(names.values()), strict=True)
    rows = (Score(name, wins[who], played[who], who == me) for who, name in shown)
    return tuple(sorted(rows, key=lambda score: (-score.wins, score.played, score.name)))


def _points(key: bytes, points: int, names: Mapping[bytes, str], me: bytes) -> SidePoints:
    return SidePoints(key.hex(), names.get(key, _UNKNOWN), points, key == me)


def _idle_wait(idling: Idling, *, asked: bool) -> IdleWait | None:
    if not idling.idle_peers:
        return None
    at = idling.since + MOVE_ON_AFTER
    mine = idling.match.peer in idling.idle_peers
    return IdleWait(idling.since, mine, at if idling.may_move_on(at) and not asked else None, idling.deadline)
