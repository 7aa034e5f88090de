"""Liar's Dice as text."""

import re
from collections.abc import Sequence
from functools import partial

from p2pliar.errors import UserError
from p2pliar.games.dice.events import CupsLifted, Rolled
from p2pliar.games.dice.moves import FACES, Bid, Call, SpotOn
from p2pliar.games.dice.odds import exact_odds, odds
from p2pliar.games.dice.view import DiceView, Showing
from p2pliar.games.dice.words import bid_words, dice_words
from p2pliar.games.spelling import whole_number
from p2pliar.games.values import Moment, Move, Prompt
from ui.terminal.boards.base import Board, Page
from ui.terminal.menu import Choice, Menu, choice
from ui.terminal.text import Line, Tone, heading

_BID = re.compile(r"(?:bid |raise )? *(\w+?) *[ x×*,] *(\d|one|two|three|four|five|six)(?:'?s|es)?")
_LATEST_BIDS = 6


class DiceBoard(Board[DiceView]):
    def table(self, view: DiceView) -> list[Line]:
        wild = ", ones wild" if view.wild else ""
        lines = heading(f"Round {view.round}: {dice_words(view.dice_in_play)}{wild}")
        for seat, cup in enumerate(view.dice):
            dice = _cup(cup) if view.out[seat] is None else "out"
            bids = ", ".join(
                [bid_words(bid.count, bid.face) for bid in view.bids if bid.seat == seat][-_LATEST_BIDS:]
            )
            tone = Tone.STRONG if seat == self.me else Tone.FAINT if view.out[seat] else Tone.PLAIN
            room = 4 * max(map(len, view.dice))
            lines.append(
                Line(f"  {self.name_column(seat)}  {dice:{room}} {f'bid {bids}' if bids else ''}", tone)
            )
        return lines

    def before_question(self, prompt: Prompt) -> list[Line]:
        view = prompt.view
        assert isinstance(view, DiceView)
        return self.table(view) + (self._standing_odds(view) if self.hints else [])

    def moment(self, moment: Moment) -> list[Line]:
        lines = super().moment(moment)
        match moment.event:
            case CupsLifted(showing):
                return [*self._cups_off(showing), *(Line(line.text, Tone.STRONG) for line in lines)]
            case Rolled(_, dice):
                own = dice[self.me] if self.me is not None else ()
                return [Line(), *lines, *[Line(f"Your dice: {_cup(own)}", Tone.STRONG)] * bool(own)]
        return lines

    def choices(self, view: DiceView, moves: Sequence[Move]) -> Menu:
        calls = [self.plain_choice(move, view, "c", "liar") for move in moves if isinstance(move, Call)]
        exact = [self.plain_choice(move, view, "s", "exact") for move in moves if isinstance(move, SpotOn)]
        lowest = [move for move in moves if isinstance(move, Bid)][: len(FACES)]
        return Menu(
            self.spec.ask(view, moves),
            (*calls, *exact, *(self._raise(view, bid) for bid in lowest)),
            f"Or type any bid as a count and a face, such as {lowest[-1].count} {lowest[-1].face}."
            if lowest
            else "",
            partial(_read_bid, view, moves),
        )

    def pages(self) -> list[Page]:
        return [*super().pages(), Page("odds", "the chance of each bid", self._odds_page, is_hint=True)]

    def _raise(self, view: DiceView, bid: Bid) -> Choice:
        chance = f"{_percent(odds(view, bid.count, bid.face)):>4} true" if self.hints else ""
        return choice(f"{self.spec.describe(bid, view):14} {chance}", bid)

    def _cups_off(self, showing: Showing) -> list[Line]:
        return [
            Line(
                f"  {self.name_column(seat)}  "
                + " ".join(
                    f"[{die}]" if counts else f" {die} "
                    for die, counts in sorted(zip(cup, counted, strict=True))
                )
            )
            for seat, (cup, counted) in enumerate(zip(showing.dice, showing.counted, strict=True))
            if cup
        ]

    def _standing_odds(self, view: DiceView) -> list[Line]:
        if (bid := view.bid) is None:
            return []
        exactly = f", and exact {_percent(exact_odds(view, bid.count, bid.face))}" if view.spot_on else ""
        chance = f"{_percent(odds(view, bid.count, bid.face))}{exactly}"
        return [
            Line(f"  By the dice in sight, {bid_words(bid.count, bid.face)} is true {chance} of the time.")
        ]

    def _odds_page(self, view: DiceView) -> list[Line]:
        lines = [
            *heading("The chance that a bid is true"),
            Line("count" + "".join(f"{face:>4}s" for face in FACES)),
        ]
        for count in range(view.bid.count if view.bid else 1, view.dice_in_play + 1):
            chances = [odds(view, count, face) for face in FACES]
            lines.append(Line(f"{count:>5}" + "".join(f"{_percent(chance):>5}" for chance in chances)))
            if max(chances) < 0.05:
                break
        return lines + self._standing_odds(view)


def _percent(chance: float) -> str:
    """Only a certainty rounds to 0% or 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def _cup(dice: Sequence[int | None]) -> str:
    return " ".join(sorted(f"[{die or '?'}]" for die in dice))


def _read_bid(view: DiceView, moves: Sequence[Move], text: str) -> Move | None:
    typed = _BID.fullmatch(text.lower())
    count, face = map(whole_number, typed.groups()) if typed else (None, None)
    if count is None or face is None:
        return None
    if Bid(count, face) in moves:
        return Bid(count, face)
    if face not in FACES:
        raise UserError(f"No die shows {face}. Type the count first, then a face from 1 to 6.")
    if view.bid is None or not 1 <= count <= view.dice_in_play:
        raise UserError(f"The count must be from 1 to {view.dice_in_play}, the dice in play.")
    standing = bid_words(view.bid.count, view.bid.face)
    raise UserError(f"That does not beat {standing}. Raise the count, or keep it and raise the face.")
