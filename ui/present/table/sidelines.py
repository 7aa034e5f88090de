"""What there is to do apart from one's own move: calls, nudges, stand-ins and skipping."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from p2pliar.client.commands import TableCommands
from p2pliar.client.party_state import ShownReaction, SidePoints
from p2pliar.client.state import MatchState, TableState
from p2pliar.games.topics import FALSE, TRUE, WINNER, WINNER_POINTS, Topic, out_seats
from p2pliar.table.party.idling import NUDGE_AFTER
from p2pliar.table.setup import Reaction
from ui.present.figures import countdown
from ui.present.language import N_, Phrase, _, all_of, ngettext, sentences
from ui.present.table.confirmations import Confirmation
from ui.present.wording import wording_of

REACTIONS: dict[Reaction, str] = {
    "laugh": N_("Ha!"),
    "gasp": N_("Wow!"),
    "wince": N_("Ouch!"),
    "cheer": N_("Bravo!"),
}
REACTION_SECONDS = 4.0
_VERDICT_MOMENTS = 3


class SideLabel(Phrase):
    TITLE = N_("From the sidelines")
    SCORE = N_("Side score")
    REACT = N_("React")
    WHO_WINS = N_("Who will win?")
    AWAY = N_("Let a bot play for me")
    NUDGE = N_("Nudge")


@dataclass(frozen=True)
class SideAct:
    key: str
    """It changes whenever the meaning does."""
    label: str
    do: Callable[[TableCommands], None]


@dataclass(frozen=True)
class SideOffer:
    words: str
    acts: tuple[SideAct, ...] = ()
    urgent: bool = False


class Sideline:
    """It tells of no moment that the screen has yet to show, and takes no call that has closed since."""

    def __init__(self, match: MatchState, shown: int, names: Sequence[str]) -> None:
        self._match = match
        self._sidelines = match.sidelines
        self._shown = shown
        self._names = names
        self._called = dict(match.sidelines.my_calls)
        self._out = out_seats(match.moments[:shown])

    @property
    def may_call(self) -> bool:
        return self._sidelines.may_call and self._match.me in (None, *self._out)

    def own_seat(self, now: float) -> SideOffer | None:
        """For a player whose seat a bot has, or is about to have."""
        idle, match = self._sidelines.idle, self._match
        if match.me in self._sidelines.away and match.me not in self._out and not match.result:
            back = SideAct("back", _("Take my seat back"), lambda client: client.set_away(False))
            return SideOffer(_("A bot is playing for you."), (back,), urgent=True)
        if idle and idle.mine and (left := countdown(idle.deadline, now)):
            here = SideAct("here", _("I’m thinking"), lambda client: client.say_still_here())
            return SideOffer(
                _("Still there? A bot takes over in {time}.").format(time=left), (here,), urgent=True
            )
        return None

    def skipping(self) -> SideOffer | None:
        sidelines = self._sidelines
        if sidelines.yet_to_skip is None or self._match.me not in self._out:
            return None
        if not sidelines.would_skip:
            skip = SideAct("skip", _("Skip to the end"), lambda client: client.hurry_bots(True))
            return SideOffer(_("Only bots are left."), (skip,))
        watch = SideAct("watch", _("Watch instead"), lambda client: client.hurry_bots(False))
        said = _("Waiting for {names} to agree.").format(names=all_of(sidelines.yet_to_skip))
        return SideOffer(said if sidelines.yet_to_skip else _("Skipping to the end."), (watch,))

    def hurrying(self, now: float) -> SideOffer | None:
        """For those whom a player keeps waiting."""
        idle = self._sidelines.idle
        if idle is None or idle.mine or now < idle.since + NUDGE_AFTER:
            return None
        acts = [SideAct("nudge", SideLabel.NUDGE.text, lambda client: client.nudge())]
        if left := countdown(idle.deadline, now):
            said = _("Unless they answer, a bot takes over in {time}.").format(time=left)
        else:
            said = ""
        if idle.may_move_on_at is not None and now >= idle.may_move_on_at:
            acts.append(SideAct("move-on", _("Move on"), lambda client: client.move_on()))
        return SideOffer(said, tuple(acts))

    def truth(self) -> SideOffer | None:
        """The latest bid or card that can be called. In Poker, both named cards come at once."""
        raised = [each for each in self._open() if each.name != WINNER and each.raised_at < self._shown]
        last = max((each.raised_at for each in raised), default=None)
        latest = [each for each in raised if each.raised_at == last]
        if not latest:
            return None
        topic = next((each for each in latest if each.name not in self._called), latest[-1])
        asked = wording_of(self._match.game).topic(topic, self._match.moments[topic.raised_at], self._names)
        if topic.name in self._called:
            said = _("You say true.") if self._called[topic.name] == TRUE else _("You say false.")
            return SideOffer(sentences(asked, said))
        return SideOffer(asked, (_call(topic, TRUE, _("True")), _call(topic, FALSE, _("False"))))

    def winner(self) -> SideOffer | None:
        if WINNER in self._called:
            return SideOffer(
                _("You have called {name} to win.").format(name=self._names[self._called[WINNER]])
            )
        topic = next((each for each in self._open() if each.name == WINNER), None)
        seats = (seat for seat in range(len(self._names)) if seat not in self._out)
        acts = tuple(_call(topic, n, self._names[n]) for n in seats) if topic else ()
        return SideOffer(SideLabel.WHO_WINS.text, acts) if acts else None

    def verdict(self) -> str:
        """How this onlooker's calls on the latest reveal came out, for a moment."""
        recent = range(self._shown - _VERDICT_MOMENTS, self._shown)
        mine = [
            it.caller for it in self._sidelines.outcomes if it.caller.me and it.topic.answered_at in recent
        ]
        said = _("Your calls: {right} of {count} right.")
        return said.format(right=sum(bool(each.points) for each in mine), count=len(mine)) if mine else ""

    def score(self, table: TableState) -> list[SidePoints]:
        """The whole evening's."""
        shown = (each.caller for each in self._sidelines.outcomes if each.topic.answered_at < self._shown)
        return ranked([*table.side_points, *shown])

    def _open(self) -> tuple[Topic, ...]:
        return self._sidelines.open_topics if self.may_call else ()


def ranked(earned: Sequence[SidePoints]) -> list[SidePoints]:
    points: Counter[str] = Counter()
    for each in earned:
        points[each.person] += each.points
    totals = {each.person: replace(each, points=points[each.person]) for each in earned}
    return sorted(totals.values(), key=lambda each: (-each.points, each.name))


def how_calls_work() -> str:
    said = _(
        "Anyone who is out or watching can call. A bid or a card earns 1 point, and the winner {points}. "
        "Calls stay hidden until the answer is public. The side score is just for fun."
    )
    return said.format(points=WINNER_POINTS)


def reaction_line(shown: ShownReaction) -> str:
    return _("{name}: {reaction}").format(name=shown.name, reaction=_(REACTIONS[shown.reaction]))


def fresh_reactions(table: TableState | None, now: float) -> list[ShownReaction]:
    return [each for each in (table.reactions if table else ()) if now < each.at + REACTION_SECONDS]


def resigning(match: MatchState) -> Confirmation:
    reason = sentences(
        _("You are out of this match for good."),
        bots_go_too(match),
        _("If you only need a break, let a bot play for you instead."),
    )
    return Confirmation(_("Resign this match?"), reason, _("Resign"))


def may_go_away(match: MatchState) -> bool:
    playing = match.me is not None and match.me not in out_seats(match.moments)
    return playing and match.can_resign and match.me not in match.sidelines.away


def leaving_mid_match(match: MatchState) -> Confirmation:
    reason = sentences(
        _("Your seat is kept, and the home screen offers to resume."),
        _("The others have to wait, and may drop you after a while."),
        bots_go_too(match),
    )
    return Confirmation(_("Leave in mid-match?"), reason, _("Leave"))


def bots_go_too(match: MatchState) -> str:
    """Empty unless this peer runs bots that are still in."""
    out = out_seats(match.moments)
    count = sum(seat.run_here and number not in out for number, seat in enumerate(match.seats))
    said = ngettext("The bot that you run goes too.", "The {count} bots that you run go too.", count)
    return said.format(count=count) if count else ""


def _call(topic: Topic, choice: int, label: str) -> SideAct:
    return SideAct(f"call/{topic.name}/{choice}", label, partial(_make_call, topic.name, choice))


def _make_call(topic: str, choice: int, client: TableCommands) -> None:
    client.call(topic, choice)
