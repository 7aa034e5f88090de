"""Things that are said once, and the slow work that a screen waits for."""

from p2pliar.client.state import Alert, Busy, Nearby
from ui.present.language import N_, _, all_of

ALERTS = {
    "error": "{detail}",
    "exported": N_("The record is saved as {detail}."),
    "message-refused": N_("A message from {names} was refused: {detail}."),
    "time-ran-out": N_("Your time ran out, so a move was made for you."),
    "watching": N_("A match is under way. You watch this one, and are in the queue for a seat."),
    "too-late-to-witness": N_(
        "A match is under way. You only watch this one, and are a witness of the next."
    ),
    "cannot-witness": N_("You cannot be a witness here until {names} upgrades p2pliar. You can still watch."),
    "rebuilding": N_(
        "Your record of this match was damaged or missing, so it is being rebuilt from the other players’. "
        "What was left of it is kept beside {detail}."
    ),
    "going-on-without": N_(
        "You are about to play on without having heard from {names}. If your files are older than your "
        "last move, leave now and resume when they are back, or you may be taken for a cheat."
    ),
    "seed-lost": N_(
        "The secret behind your hand is gone from this computer, so you have to resign this match."
    ),
    "nudged": N_("{names} is waiting for you."),
    "bot-took-over": N_("The others moved on, so a bot plays for you until you take your seat back."),
    "stood-up": N_("The leader has given up your seat for you. Take one again when you want to play."),
    "secret-lost": N_(
        "The secret with which you entered this tournament is gone from this computer, so you have been "
        "withdrawn. Your points stand, and you can still watch."
    ),
    "called-off": N_("The organiser left before the tournament began. Join another, or open your own."),
    "unknown-tournament": N_("That tournament cannot be followed, because {detail}. Upgrade p2pliar."),
    "removed": N_("The table's leader has removed you. Join another table, or open your own."),
    "not-let-in": N_("The table answered, but nobody there let you in. Ask its leader and try again."),
    "nobody-there": N_(
        "Your record of this match is past reading, and nobody who is still playing it was reached. "
        "Resume again when they are back, or put it away with `p2pliar resume --give-up`."
    ),
    "too-late": N_("That table is full, and its match has begun. Join with --watch, or wait."),
    "full": N_("That table is full: all {detail} seats are taken. Join with --watch."),
    "deserted": N_("Everyone else has left the table. Join another, or open your own."),
    "key-in-use": N_(
        "Someone at that table already has your key, as happens when a data folder is copied. "
        "Join again with --new-key to get a key of your own."
    ),
    "no-phones": N_("This table takes no phones. Ask its leader to let them in, or join from a computer."),
    "bad-deck": N_("That table's deck failed this computer's checks. Ask its leader to choose another."),
    "key-renewed": N_("You have a key of your own now. Join the table again."),
    "wrong-seed": N_(
        "{detail} does not hold the secret that you began this match with, so nothing was signed. "
        "Restore it from a backup, or move it away and join the table again to resign."
    ),
    "refused-record": N_(
        "{detail} holds entries that this version refuses, so it cannot be resumed. "
        "Use the version that played it, or run `p2pliar audit` on it."
    ),
}
_BUSY = {
    "opening": N_("Opening the table."),
    "seating-bots": N_("Seating the bots."),
    "looking": N_("Looking for the table."),
    "reaching": N_("Reaching the table."),
    "knocking": N_("Waiting to be let in."),
    "returning": N_("Returning to the match."),
    "replaying": N_("Checking the record and opening every hand."),
}
_OBSTACLES = {
    "private": N_("It is private. Ask a player for the invite."),
    "older": N_("It speaks an older protocol, so they should upgrade."),
    "newer": N_("It speaks a newer protocol, so you should upgrade."),
}


def alert_text(alert: Alert) -> str:
    return _(ALERTS[alert.about]).format(names=all_of(alert.names), detail=alert.detail)


def phone_alert_text(alert: Alert) -> str:
    """A page has no flags, and shares its key only with the browser's other tabs."""
    if alert.about == "key-in-use":
        return _("Your seat is open in another tab too. Close that one, and take your seat again.")
    return alert_text(alert)


def busy_text(busy: Busy) -> str:
    return _(_BUSY[busy]) if busy else ""


def obstacle_text(table: Nearby) -> str:
    return _(_OBSTACLES[table.obstacle]) if table.obstacle else ""
