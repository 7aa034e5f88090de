"""How a Poker table stands: the round, each hand, the latest news and the settlement."""

from collections.abc import Sequence

from p2pliar.games.poker.events import Exposed, Suspected, TurnFolded
from p2pliar.games.poker.moves import FOLD
from p2pliar.games.poker.settlement import SEATS, Purse, Reason, Settlement
from p2pliar.games.poker.view import Hand, PokerView
from p2pliar.games.values import Event
from ui.present.cast import CastList
from ui.present.endings import out_label
from ui.present.language import N_, NC_, Phrase, _, sentences, series
from ui.present.poker.cards import card_words, hand_words, size_words
from ui.present.poker.hints import would_make
from ui.present.poker.moments import WAYS_OUT

_REASONS: dict[Reason, str] = {
    "fold": N_("Won by a fold"),
    "both-fold": N_("Both folded"),
    "better-hand": N_("The better hand"),
    "split": N_("Equal hands split the pot"),
    "forfeit": N_("A caught liar cannot take the pot"),
    "caught": N_("The fine for being caught lying"),
    "wrong-suspicion": N_("The fine for suspecting the truth"),
    "bonus": N_("The round’s winner collects the bonus"),
}


class PokerTurn(Phrase):
    FIRST = N_("Show three cards")
    SECOND = N_("Show one more")
    NAMING = N_("Name the last")
    SUSPECTING = N_("Suspect or believe")


class RankLabel(Phrase):
    WOULD_SHOW = N_("Would show")
    SHOWING = NC_("poker", "Showing")
    AS_NAMED = N_("As named")
    REAL = N_("Real hand")


class PokerLabel(Phrase):
    POT = N_("Pot")
    BONUS = N_("Bonus")
    BOARD = N_("Shared by both")
    SHOW = NC_("poker", "Show")
    SHOWN = N_("Shown")
    HIDDEN = N_("Hidden")
    CHOSEN = N_("Chosen")
    HELD = NC_("poker", "Held")
    NAMING = NC_("poker", "Naming")
    NAMED = NC_("poker", "Named")
    TURNED_OVER = N_("Turned over")
    TRUE = N_("TRUE")
    LIE = N_("LIE")
    SUSPECTS = N_("Suspects a lie")
    BELIEVES = N_("Believes")
    EMPTY_POT = N_("The pot was empty, so no chips change hands.")


def round_title(view: PokerView) -> str:
    said = _("Round {number} of {limit}") if view.rounds else _("Round {number}")
    return said.format(number=max(1, view.round), limit=view.rounds)


def chips_words(chips: int) -> str:
    return _("{chips} chips").format(chips=chips)


def pot_label(view: PokerView) -> str:
    """Both always put in the same."""
    return _("Pot: {chips} each").format(chips=view.pot // 2) if view.pot else PokerLabel.POT.text


def seat_status(view: PokerView, seat: int) -> str:
    if why := view.out[seat]:
        return out_label(why, WAYS_OUT)
    bets = [bets[seat] for bets in view.bets]
    if FOLD in bets:
        return _("Folds")
    return _("Bet {sizes}").format(sizes=series([size_words(bet) for bet in bets])) if bets else ""


def ranks(view: PokerView, hand: Hand, picked: Sequence[str] = ()) -> list[tuple[RankLabel, str]]:
    """What the hand shows, or would show with the cards picked, and what it really is."""
    lines = []
    if picked:
        lines.append((RankLabel.WOULD_SHOW, would_make(view, picked)))
    elif hand.public_rank:
        lines.append((RankLabel.AS_NAMED if hand.named else RankLabel.SHOWING, hand.public_rank))
    if hand.rank:
        lines.append((RankLabel.REAL, hand.rank))
    return [(label, hand_words(rank)) for label, rank in lines]


def said_to_be(card: str) -> str:
    return _("The last card is said to be {card}.").format(card=card_words(card))


def news(view: PokerView, event: Event | None, cast: CastList) -> tuple[str, str]:
    """A headline on the round so far, and a line under it."""
    if not view.round:
        return _("Shuffling the deck"), _("Five cards each, and two that both players share.")
    if isinstance(event, TurnFolded):
        one = cast.about(event.bets.index(FOLD), _("You fold"), _("{name} folds"))
        return _("Both fold") if set(event.bets) == {FOLD} else one, _("No more cards are shown.")
    if isinstance(event, Suspected | Exposed) and view.suspects:
        if not any(view.suspects):
            return _("Both are believed"), _("The last cards stay face down, and count as named.")
        one = cast.about(view.suspects.index(True), _("You suspect a lie"), _("{name} suspects a lie"))
        return _("Each suspects the other") if all(view.suspects) else one, _(
            "A suspected card is turned over."
        )
    if view.bets:
        bets = (
            cast.about(seat, _("You bet {size}."), _("{name} bets {size}."), size=size_words(size))
            for seat, size in zip(SEATS, view.bets[-1], strict=True)
            if size != FOLD
        )
        return _("The pot is {chips}").format(chips=view.pot), sentences(*bets)
    return round_title(view), _("Both choose at once, and neither sees the other’s choice first.")


def exposure(event: Exposed, cast: CastList) -> tuple[str, str]:
    """A headline, and a line under it."""
    if event.named == event.card:
        title = _("The truth!")
        forms = _("You named {named}, and really held it."), _("{name} named {named}, and really held it.")
    else:
        title = _("Caught lying!")
        forms = _("You named {named}, but held {held}."), _("{name} named {named}, but held {held}.")
    return title, cast.about(event.seat, *forms, named=card_words(event.named), held=card_words(event.card))


def round_winner(settlement: Settlement, cast: CastList) -> str:
    if settlement.round_winner is None:
        return _("Nobody wins the round")
    return cast.about(settlement.round_winner, _("You win the round"), _("{name} wins the round"))


def net_gain(settlement: Settlement, seat: int) -> int:
    """Over the whole round, the seat's own bets included."""
    return settlement.gain(seat) - settlement.pot // 2


def gain_words(gain: int) -> str:
    said = _("+{chips} chips") if gain > 0 else _("−{chips} chips") if gain else _("no change")
    return said.format(chips=abs(gain))


def stake_words(settlement: Settlement) -> str:
    stake = settlement.pot // 2
    return _("after the {chips} that each put in the pot").format(chips=stake) if stake else ""


def purse_label(purse: Purse, cast: CastList) -> str:
    if isinstance(purse, int):
        return cast.label(purse)
    return (PokerLabel.POT if purse == "pot" else PokerLabel.BONUS).text


def reason_label(why: Reason) -> str:
    return _(_REASONS[why])
