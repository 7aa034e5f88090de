"""Liar's Dice as text."""

import re
from collections.abc import Sequence
from functools import partial

from p2pliar.errors import UserError
from p2pliar.games.dice.events import CupsLifted, Rolled
from p2pliar.games.dice.moves import FACES, Bid, Call, SpotOn
from p2pliar.games.dice.odds import odds
from p2pliar.games.dice.view import DiceView, Showing
from p2pliar.games.spelling import whole_number
from p2pliar.games.values import Moment, Move, Prompt
from ui.present.dice import prompts, standing
from ui.present.dice.prompts import BiddingLabel
from ui.present.figures import percent
from ui.present.language import _, pgettext, sentences
from ui.terminal.boards.base import Board, Page
from ui.terminal.menu import Choice, Menu, choice
from ui.terminal.text import TextLine, Tone, heading, padded, width_of

_BID = re.compile(r"(?:bid |raise )? *(\w+?) *[ x×*,] *(\d|one|two|three|four|five|six)(?:'?s|es)?")
_LATEST_BIDS = 6


class DiceBoard(Board[DiceView]):
    def table(self, view: DiceView) -> list[TextLine]:
        lines = heading(f"{standing.round_title(view)} · {standing.table_facts(view)}")
        room = 4 * max(map(len, view.dice))
        for seat, cup in enumerate(view.dice):
            dice = _cup(cup) if view.out[seat] is None else ""
            status = standing.seat_status(view, seat, _LATEST_BIDS)
            tone = Tone.STRONG if seat == self.me else Tone.FAINT if view.out[seat] else Tone.PLAIN
            lines.append(TextLine(f"  {self.name_column(seat)}  {dice:{room}} {status}", tone))
        return lines

    def before_question(self, prompt: Prompt) -> list[TextLine]:
        view = prompt.view
        assert isinstance(view, DiceView)
        return self.table(view) + (self._standing_odds(view) if self.hints else [])

    def moment(self, moment: Moment) -> list[TextLine]:
        lines = super().moment(moment)
        match moment.event:
            case CupsLifted(showing):
                return [*self._cups_off(showing), *(TextLine(line.text, Tone.STRONG) for line in lines)]
            case Rolled(_, dice):
                own = dice[self.me] if self.me is not None else ()
                return [
                    TextLine(),
                    *lines,
                    *[TextLine(standing.own_dice(_cup(own)), Tone.STRONG)] * bool(own),
                ]
        return lines

    def choices(self, view: DiceView, moves: Sequence[Move]) -> Menu:
        calls = [self.plain_choice(move, view, "c", "liar") for move in moves if isinstance(move, Call)]
        exact = [self.plain_choice(move, view, "s", "exact") for move in moves if isinstance(move, SpotOn)]
        lowest = [move for move in moves if isinstance(move, Bid)][: len(FACES)]
        width = max([14, *(width_of(self.wording.describe(bid, view)) for bid in lowest)])
        return Menu(
            self.wording.ask(view, moves),
            (*calls, *exact, *(self._raise(view, bid, width) for bid in lowest)),
            _("Or type any bid as a count and a face, such as {count} {face}.").format(
                count=lowest[-1].count, face=lowest[-1].face
            )
            if lowest
            else "",
            partial(_read_bid, view, moves),
        )

    def pages(self) -> list[Page]:
        return [*super().pages(), Page("odds", _("the chance of each bid"), self._odds_page, is_hint=True)]

    def _raise(self, view: DiceView, bid: Bid, width: int) -> Choice:
        chance = prompts.chance_it_holds(view, bid.count, bid.face) if self.hints else ""
        return choice(f"{padded(self.wording.describe(bid, view), width)} {chance}", bid)

    def _cups_off(self, showing: Showing) -> list[TextLine]:
        return [
            TextLine(
                f"  {self.name_column(seat)}  "
                + " ".join(
                    f"[{die}]" if counts else f" {die} "
                    for die, counts in sorted(zip(cup, counted, strict=True))
                )
            )
            for seat, (cup, counted) in enumerate(zip(showing.dice, showing.counted, strict=True))
            if cup
        ]

    def _standing_odds(self, view: DiceView) -> list[TextLine]:
        chances = sentences(prompts.standing_chance(view), prompts.exact_chance(view))
        return [TextLine(f"  {chances}")] if chances else []

    def _odds_page(self, view: DiceView) -> list[TextLine]:
        # Translators: heads the column of how many dice are bid. At most 6 letters.
        counts = pgettext("dice", "count")
        # Translators: heads the column of one face, as in "4s" for fours. At most 4 letters.
        faces = [pgettext("dice", "{face}s").format(face=face) for face in FACES]
        lines = [
            *heading(BiddingLabel.EVERY_CHANCE.text),
            TextLine(padded(counts, 5) + "".join(" " * (5 - width_of(each)) + each for each in faces)),
        ]
        for count in range(view.bid.count if view.bid else 1, view.dice_in_play + 1):
            chances = [odds(view, count, face) for face in FACES]
            lines.append(TextLine(f"{count:>5}" + "".join(f"{percent(chance):>5}" for chance in chances)))
            if max(chances) < 0.05:
                break
        return lines + self._standing_odds(view)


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
        raise UserError(
            _("No die shows {face}. Type the count first, then a face from 1 to 6.").format(face=face)
        )
    raise UserError(prompts.refusal(view, count))


GAME_BOARD = DiceBoard
