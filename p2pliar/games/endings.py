"""Words for the events that all games share: a seat going out, and the result."""

from collections.abc import Mapping, Sequence

from p2pliar.games.values import End, Event, Out, is_abandoned

LEAVING_WORDS = {
    "out": "went out",
    "resigned": "resigned",
    "dropped": "was dropped",
    "timed-out": "ran out of time",
    "cheated": "was caught cheating",
}


def narrate_ending(event: Event, names: Sequence[str], reasons: Mapping[str, str]) -> str:
    """`reasons` words a game's own grounds for going out, such as "has no dice left"."""
    match event:
        case Out(seat, why):
            reason = reasons.get(why) or LEAVING_WORDS.get(why)
            return f"{names[seat]} {reason}, and is out." if reason else f"{names[seat]} is out."
        case End((), why) if is_abandoned(why):
            return f"The match is {why.rstrip('.')}."
        case End((), _):
            return "The match is drawn."
        case End(winners, _):
            return f"{' and '.join(names[seat] for seat in winners)} wins the match."
    return ""
