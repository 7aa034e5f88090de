"""A running count of what a player has been seen to do."""

from dataclasses import dataclass, replace

from p2pliar.games.poker.moves import FOLD


@dataclass(frozen=True)
class Tally:
    """Something was done so many `times`, out of so many `chances`."""

    times: int = 0
    chances: int = 0

    def counting(self, done: bool, chance: bool = True) -> "Tally":
        return Tally(self.times + done, self.chances + 1) if chance else self


@dataclass(frozen=True)
class Habits:
    """A named card is `decisive` if its hand wins the showdown, and would not without it."""

    large: int = 0
    middle: int = 0
    small: int = 0
    fold: int = 0
    folds_first_turn: Tally = Tally()
    suspects_decisive: Tally = Tally()
    suspects_other: Tally = Tally()
    lies_decisive: Tally = Tally()
    """Out of this player's decisive cards that were turned over."""
    lies_other: Tally = Tally()

    def after_bet(self, bet: str, first_turn: bool) -> "Habits":
        folds = self.folds_first_turn.counting(bet == FOLD, first_turn)
        return replace(self, folds_first_turn=folds, **{bet: getattr(self, bet) + 1})

    def after_answer(self, decisive: bool, suspected: bool) -> "Habits":
        return replace(
            self,
            suspects_decisive=self.suspects_decisive.counting(suspected, decisive),
            suspects_other=self.suspects_other.counting(suspected, not decisive),
        )

    def after_exposure(self, decisive: bool, lied: bool) -> "Habits":
        return replace(
            self,
            lies_decisive=self.lies_decisive.counting(lied, decisive),
            lies_other=self.lies_other.counting(lied, not decisive),
        )
