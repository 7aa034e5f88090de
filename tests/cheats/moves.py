"""Cheats on moves, dice, coins and commitments."""

from p2pliar.games.poker.cards import CARD_NUMBERS
from p2pliar.referee.joint import choices, commitments
from p2pliar.referee.joint.steps import Task
from tests.cheats.cheat import CARD_GAMES, VOTING_GAMES, Cheat

_WRONG_OPENING = "the opening does not match the commitment"


class CardNotHeld(Cheat):
    games = ("lair",)
    rule = "the move is not a legal one"

    def body(self):
        return choices._bytes(len(self.tip.step.asks.choices))


class BidThatIsNoRaise(CardNotHeld):
    """Moves are numbered from the lowest legal one, so this one lies below them."""

    games = ("dice",)

    def body(self):
        return choices._bytes(-1)


class TwoMovesInOneMessage(Cheat):
    games = VOTING_GAMES
    rule = "the message has the wrong length"

    def body(self):
        return self.honest_body() * 2


class MoveOutOfTurn(Cheat):
    """Speaks again straight after its own turn."""

    rule = "it was not the sender's turn"
    number = 0

    def script(self):
        yield from self.until_due(Task.CHOOSE if self.charter.game == "dice" else Task.SHUFFLE)
        self.say(self.honest_body())
        assert self.peer not in self.tip.step.speakers
        self.send(self.step(choices._bytes(0)))
        yield from self.silence()


class WrongStepNumber(Cheat):
    task = Task.COMMIT_COIN
    games = VOTING_GAMES
    rule = "it names the wrong step"

    def script(self):
        yield from self.until_due()
        self.send(self.step(self.honest_body(), step=self.tip.place.step + 1))
        yield from self.silence()


class MessageInPlaceOfANotice(Cheat):
    """Speaks at the step that sees it off, which only a notice and a vote can end."""

    games = ("dice",)
    options = (("dice", 1),)
    protocols = (1,)
    rule = "this step takes no message"

    def script(self):
        while self.tip.step.task is not Task.FAREWELL:
            for seat in self._picked():
                self._picks[1][seat] = len(self.tip.step.asks.choices) - 1
            yield True
        self.send(self.step(b""))
        yield from self.silence()


class ChosenCoin(Cheat):
    """Opens another value than the one that it committed to."""

    games = VOTING_GAMES
    task = Task.OPEN_COIN
    rule = _WRONG_OPENING

    def body(self):
        honest = self.honest_body()
        return bytes([honest[0] ^ 1]) + honest[1:]


class ChangedDice(ChosenCoin):
    games = ("dice",)
    task = Task.SHOW_DICE


class ChangedSealedChoice(ChosenCoin):
    games = CARD_GAMES
    task = Task.UNSEAL


class CopiedCommitment(Cheat):
    """Repeats the first peer's commitment and then its opening, to cancel its part of the coin."""

    games = VOTING_GAMES
    rule = _WRONG_OPENING

    def script(self):
        yield from self.until_due(Task.COMMIT_COIN)
        while 0 not in self.tip.signers:
            yield False
        self.say(self.last_body_of(0))
        yield from self.until_due(Task.OPEN_COIN)
        while 0 not in self.tip.signers:
            yield False
        self.send(self.step(self.last_body_of(0)))
        yield from self.silence()


class _Sealer(Cheat):
    """Commits, soundly, to a choice that the rules do not offer."""

    rule = "the sealed move is not a legal one"
    part = 0

    def value(self):
        return 99

    def due(self):
        return True

    def script(self):
        yield from self.until_due(Task.SEAL)
        while not self.due():
            yield True
            yield from self.until_due(Task.SEAL)
        place, slot = self.tip.place, choices._slot(self.peer, self.part)
        value, honest = choices._bytes(self.value()), self.honest_body()
        sealed = commitments._commit(self.peer, self._secrets, place, slot, value)
        self.say(honest[: 32 * self.part] + sealed + honest[32 * self.part + 32 :])
        for _ in range(self.part):
            yield from self.until_due(Task.UNSEAL)
            yield True
        yield from self.until_due(Task.UNSEAL)
        self.send(self.step(value + commitments._salt(self._secrets, place, slot)))
        yield from self.silence()


class SealedChoiceThatIsNone(_Sealer):
    games = CARD_GAMES


class ShowsCardsNotHeld(_Sealer):
    games = ("poker",)
    part = 1


class NamesACardOnTheBoard(_Sealer):
    games = ("poker",)
    part = 1

    def due(self):
        return len(self.tip.step.asks.choices[self.peer]) > 60

    def value(self):
        return CARD_NUMBERS[self.chain.main.referee.game._board[0]]
