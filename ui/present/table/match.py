"""A running match, apart from its game: waits, votes, what was verified, and how it ended."""

from collections.abc import Iterable, Sequence

from p2pliar.client.state import MatchState, Result, Wait
from p2pliar.games.values import End, is_abandoned
from ui.present.endings import leaving, narrate_ending
from ui.present.language import N_, _, all_of, ngettext, pgettext, sentences, standing_alone
from ui.present.reasons import abandonment
from ui.present.table.phones import wake_up

_CLIENT_DOINGS = {"loading": N_("checking the record"), "catching-up": N_("catching up with the table")}
_WAITS = {
    "unreachable": N_("Waiting for {names}, who cannot be reached."),
    "outnumbered": N_(
        "Waiting for {names}, who cannot be reached. Too few players are linked to go on without them."
    ),
    "catching-up": N_(
        "Waiting to hear from {names} before you play on, "
        "since they may hold a move of yours that this computer has lost."
    ),
    "vote": N_("Waiting for the table to confirm what happened."),
    "choice": N_("Waiting for {names} to choose."),
    "step": N_("Waiting for {names}: {doing}."),
}
_HANDS = {
    "opening": N_("Opening every hand."),
    "sealed": N_("This table is sealed, so the hands stay hidden."),
    "undecided": N_("The match was not decided, so the hands stay hidden."),
}


class MatchWords:
    def __init__(self, match: MatchState, names: Sequence[str] | None = None) -> None:
        """`names` are by seat, as short as the front end needs them."""
        self._match = match
        self._names = names or match.names
        short = dict(zip(match.names, self._names, strict=True))
        self._peers = [short.get(name, name) for name in match.peers]

    def doing(self) -> str:
        return standing_alone(self._doing())

    def wait(self, wait: Wait) -> str:
        you = pgettext("waiting for", "you")
        seats = all_of([you if seat == self._match.me else self._names[seat] for seat in wait.seats])
        names = seats if wait.about == "choice" else self._listed(wait.peers)
        said = _(_WAITS[wait.about]).format(names=names, doing=self._doing())
        phones = set(self._match.phones) - {self._match.my_peer} if wait.trouble else set()
        return sentences(said, wake_up([self._peers[peer] for peer in wait.peers if peer in phones]))

    def outlook(self, wait: Wait, time_left: str) -> str:
        """What will come of a wait that is trouble."""
        if self._match.votes:
            return _("Each computer votes by itself. With enough votes, the rest play on.")
        if wait.about == "catching-up":
            said = _("If they are not back within {time}, you play on without them.")
        else:
            said = _("Play goes on by itself if they are back within {time}.")
        return said.format(time=time_left) if time_left else ""

    def votes(self) -> tuple[str, ...]:
        said = _("{voters} voted to drop {name} ({count} of {needed}).")
        return tuple(
            said.format(
                voters=self._listed(each.voters),
                name=self._peers[each.target],
                count=len(each.voters),
                needed=each.needed,
            )
            for each in self._match.votes
        )

    def findings(self) -> tuple[str, ...]:
        # Translators: {rule} says what they did, as in "voted twice in one ballot".
        said = _("{name} cheated at step {step}: {rule}.")
        return tuple(
            said.format(name=self._peers[each.peer], step=each.step, rule=_(each.rule))
            for each in self._match.findings
        )

    def verified(self) -> tuple[str, ...]:
        match = self._match
        # Translators: {steps} is "1 step" or "12 steps".
        checked = (
            ngettext(
                "This browser has checked {count} signed message over {steps}.",
                "This browser has checked {count} signed messages over {steps}.",
                match.verified,
            )
            if match.my_peer in match.phones
            else ngettext(
                "This computer has checked {count} signed message over {steps}.",
                "This computer has checked {count} signed messages over {steps}.",
                match.verified,
            )
        )
        steps = ngettext("{count} step", "{count} steps", match.steps).format(count=match.steps)
        witnessed = ngettext("{names} is a witness.", "{names} are witnesses.", len(match.witnesses))
        return (
            checked.format(count=match.verified, steps=steps),
            _("Each signature, proof and move was checked as it arrived, before it counted."),
            _("Proof of cheating is in the record.")
            if match.findings
            else _("No message has broken a rule."),
            *([witnessed.format(names=self._listed(match.witnesses))] if match.witnesses else []),
            *(leaving(self._peers[peer], why) for peer, why in match.departed),
            _("The match id begins {id}.").format(id=match.id[:16]),
        )

    def result(self, result: Result) -> str:
        if not is_abandoned(result.why):
            return narrate_ending(End(result.winners, result.why), self._names, {})
        said = abandonment(result.why)
        saved = _("It is saved, and goes on if enough of its players resume it.")
        unreached = _("Nobody was there, so it may have ended without you.")
        return sentences(said, saved, unreached if result.unreached else "") if result.resumable else said

    def hidden_hands(self, result: Result) -> str:
        """Why the open hands are not here, or not yet."""
        if result.hands != "open":
            return _(_HANDS[result.hands])
        said = _("{names} left before the reveal, so some hands stay hidden.")
        return said.format(names=self._listed(result.hidden_by)) if result.hidden_by else ""

    def _doing(self) -> str:
        return _(_CLIENT_DOINGS.get(self._match.doing, self._match.doing))

    def _listed(self, peers: Iterable[int]) -> str:
        return all_of([self._peers[peer] for peer in peers])
