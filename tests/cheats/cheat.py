"""A `Player` that plays honestly until its moment comes, and then signs or sends what it must not."""

from dataclasses import replace
from enum import Enum

from crypto.proven import Proven
from p2pliar.log.local_table import local_key
from p2pliar.log.player import Player
from p2pliar.protocol.entries import SIGNATURE_SIZE, Kind, Message, sign
from p2pliar.protocol.wire import decode, encode
from p2pliar.referee.joint.steps import Task, Voice

ALL_GAMES = ("lair", "dice", "poker")
CARD_GAMES = ("lair", "poker")
VOTING_GAMES = ("lair", "dice")
CATALOGUE = []


class Fate(Enum):
    REFUSED = "refused on arrival and named"
    EXPOSED = "named once the versions meet"
    DISCARDED = "discarded"
    FRUITLESS = "kept, to no effect"
    DROPPED = "dropped for withholding"


class Cheat(Player):
    """Every subclass with a public name is in the catalogue."""

    fate = Fate.REFUSED
    rule = None
    """Words of the rule that the honest peers cite."""
    games = ALL_GAMES
    protocols = (1, 2)
    """A cheat that suits both versions is tried under version 2 in one game only."""
    witnesses = 0
    full_quorum = False
    task = Task.CHOOSE
    """The kind of step at which it strikes."""
    real_group = False
    peers = 3
    number = 1
    options = ()
    wanted_claim = None
    """A Lair claim that the first peer who can makes, so that there is a comparison to cheat in."""
    resigner = None
    """An honest peer that resigns at the first choice, so that there is a vote to cheat in."""
    also_gone = ()
    """Honest peers that leave, and why."""
    accomplice = None
    """A second peer whose key it holds, and the rule that it breaks with that key."""
    splits = False
    """Whether it parts the honest peers for good, so that it has a test of its own."""

    def __init_subclass__(cls):
        if not cls.__name__.startswith("_"):
            CATALOGUE.append(cls)

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.table = None
        self._script = self.script()

    def script(self):
        """Yields True to let the honest code speak this turn, and False to keep it quiet."""
        yield from self.until_due()
        self.send(self.step(self.body()))
        yield from self.silence()

    def body(self):
        raise NotImplementedError

    def judge(self, player):
        """Asserts whatever else this cheat must leave true of an honest peer."""

    def speak(self):
        return next(self._script, True) and super().speak()

    def until(self, condition):
        while not condition():
            yield True

    def until_due(self, task=None):
        yield from self.until(
            lambda: self._owes_step() and self.tip.step.task is (task or self.task) and not self.prompts()
        )

    def silence(self):
        while True:
            yield False

    @property
    def tip(self):
        return self.chain.tip

    @property
    def others(self):
        return [player.peer for player in self.table.honest]

    def voice(self, **changes):
        return replace(Voice(self.peer, self.tip.place, self._secrets, self._picked()), **changes)

    def honest_body(self, **changes):
        made = self.tip.step.make(self.voice(**changes))
        return made.data if isinstance(made, Proven) else made

    def last_body_of(self, peer):
        messages = (decode(Message, entry[SIGNATURE_SIZE:]) for entry in reversed(self.entries))
        return next(message.body for message in messages if message.sender == peer)

    def message(self, kind, body, place=None, **changes):
        place = place or self.tip.place
        body = body if isinstance(body, bytes) else encode(body)
        at = place.match, place.epoch, place.step, place.previous
        return replace(Message(self.charter.version, kind.value, *at, self.peer, body), **changes)

    def signed(self, kind, body, place=None, **changes):
        message = self.message(kind, body, place, **changes)
        with_accomplice = self.accomplice and message.sender == self.accomplice[0]
        return sign(local_key(message.sender) if with_accomplice else self._key, message).entry

    def step(self, body, place=None, **changes):
        return self.signed(Kind.STEP, body, place, **changes)

    def vote(self, vote, **changes):
        opening = self.chain.position(self.council.opening.previous).place
        return self.signed(Kind(type(vote).__name__.lower()), vote, opening, **changes)

    def say(self, body):
        """Takes a step that looks sound."""
        self.receive(self.step(body))
        self.table.pass_on(self, self.take_fresh())

    def send(self, entry, to=None):
        """Sends an entry that its own log does not hold, unless the others pass it back."""
        self.table.inject(entry, self.others if to is None else to)
        return entry
