"""What a player is asked before a step that costs them or the others something."""

from dataclasses import dataclass

from p2pliar.client.state import Alert
from ui.present.language import _
from ui.present.table.alerts import alert_text


@dataclass(frozen=True)
class Confirmation:
    question: str
    reason: str
    yes: str
    """The label of the button that agrees."""


def leaving_with_a_vote() -> Confirmation:
    reason = _(
        "You are not playing, but you have a vote. Without it the others may be unable to drop a player "
        "who vanishes, so a loser could escape by pulling the plug."
    )
    return Confirmation(_("Leave before the match ends?"), reason, _("Leave"))


def playing_on(alert: Alert) -> Confirmation:
    return Confirmation(_("Play on without them?"), alert_text(alert), _("Play on"))


def putting_away() -> Confirmation:
    reason = _("You will not be able to return to it. Its record stays among your past matches.")
    return Confirmation(_("Give up this match?"), reason, _("Give up"))


def renewing_key() -> Confirmation:
    reason = _(
        "Someone at that table already has your key, as happens when a data folder is copied. "
        "A new key lets you join it. You keep your name and your matches, and friends see a new fingerprint."
    )
    return Confirmation(_("Get a new key?"), reason, _("Get a new key"))
