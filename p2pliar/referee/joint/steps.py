"""What the joint referee asks of the log: one message from each named peer, and how to make and check it."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeAlias, TypeVar, cast

from crypto.errors import require
from crypto.hashing import Stream, digest, number
from crypto.proven import Proven
from languages import N_
from p2pliar.games.decks import Contribution, OwnDeck
from p2pliar.games.requests import Ask, AskSealed
from p2pliar.protocol.entries import Leaver

T = TypeVar("T")
Steps: TypeAlias = Generator["Step[Any]", Any, T]


class Task(StrEnum):
    """The kinds of step, each worded as what the table is doing meanwhile."""

    # Translators: this and those that follow are what the table is doing: "Waiting for Ann: shuffling."
    AGREE = N_("signing the charter")
    KEYS = N_("making the joint key")
    RENEW_KEY = N_("starting on a fresh key")
    CHOOSE = N_("choosing a move")
    SEAL = N_("choosing in secret")
    UNSEAL = N_("opening sealed choices")
    COMMIT_COIN = N_("tossing the coin")
    OPEN_COIN = N_("reading the coin")
    COLLECT = N_("gathering the cards")
    READ_DECK = N_("drawing from the deck")
    SHOW_DICE = N_("lifting the cups")
    FLIP = N_("deciding which cards are lies")
    SHUFFLE = N_("shuffling")
    SHUFFLE_OWN = N_("shuffling a hand")
    BLIND = N_("comparing cards unseen")
    PEEK = N_("passing cards face down")
    REVEAL = N_("turning cards over")
    ESCROW = N_("sharing out spare keys")
    CONFIRM = N_("checking spare keys")
    RECOVER = N_("rebuilding a leaver's key share")
    FAREWELL = N_("seeing off a player who is out")
    CLOSE = N_("agreeing on the result")


@dataclass(frozen=True)
class Place:
    """Where in a match a step stands."""

    match: bytes
    epoch: int
    step: int
    previous: bytes

    def context(self, peer: int) -> bytes:
        """Binds a proof or a commitment to this place and its prover."""
        return digest(
            "context", self.match, number(self.epoch), number(self.step), self.previous, number(peer)
        )


@dataclass(frozen=True)
class Secrets:
    """Everything that a peer keeps secret in a match, derived from its seed."""

    seed: bytes = field(repr=False)
    match: bytes
    key_epoch: int = 0
    """The epoch in which the joint key was made."""

    @property
    def key_share(self) -> int:
        return self._key("key share")

    @property
    def viewing_key(self) -> int:
        return self._key("viewing key")

    @property
    def escrow_key(self) -> int:
        return self._key("escrow key")

    def at(self, place: Place, label: str) -> bytes:
        return digest("step secret", self.seed, self.match, place.previous, label.encode())

    def _key(self, label: str) -> int:
        return Stream(label, self.seed, self.match, number(self.key_epoch)).scalar()


@dataclass(frozen=True)
class Voice:
    """A peer about to speak at a step, with its seats' picks if the step asks for any."""

    peer: int
    place: Place
    secrets: Secrets
    picks: Mapping[int, int] = field(repr=False)
    contribution: Contribution = field(default=Contribution(), repr=False)
    deck: OwnDeck | None = field(default=None, repr=False)

    @property
    def context(self) -> bytes:
        return self.place.context(self.peer)

    @property
    def seed(self) -> bytes:
        return self.secrets.at(self.place, "proof")


@dataclass(frozen=True)
class Step(Generic[T]):
    """`check(peer, context, body)` returns what a body means, or raises `Invalid` or `Accusation`.

    It reads nothing that changes later, because the log also checks late messages against old steps.
    """

    task: Task
    speakers: tuple[int, ...]
    make: Callable[[Voice], bytes | Proven[T]]
    check: Callable[[int, bytes, bytes], T]
    asks: Ask[Any] | AskSealed | None = None

    @property
    def seats_asked(self) -> tuple[int, ...]:
        if self.asks is None:
            return ()
        return (self.asks.seat,) if isinstance(self.asks, Ask) else tuple(self.asks.choices)

    def __iter__(self) -> Steps[Mapping[int, T]]:
        return cast(Mapping[int, T], (yield self))


class Accusation(Exception):
    """A sound message proves that another peer cheated."""

    def __init__(self, peer: int, rule: str) -> None:
        super().__init__(rule)
        self.peer = peer
        self.rule = rule


class Handover(Exception):
    """Thrown in at a step when its epoch ends there."""

    def __init__(self, leavers: tuple[Leaver, ...]) -> None:
        super().__init__([leaver.peer for leaver in leavers])
        self.leavers = leavers


def await_decision(task: Task, speakers: tuple[int, ...]) -> Steps[None]:
    """A step that no message completes. Only a `Handover` ends it."""
    yield from Step(task, speakers, _say_nothing, _refuse)


def split(body: bytes, count: int, size: int) -> list[bytes]:
    require(len(body) == count * size, "the message has the wrong length")
    return [body[start : start + size] for start in range(0, len(body), size)]


def majority_of(peers: int) -> int:
    return peers // 2 + 1


def _say_nothing(voice: Voice) -> bytes:
    raise RuntimeError("this step takes no message")


def _refuse(peer: int, context: bytes, body: bytes) -> None:
    require(False, "this step takes no message")
