"""The hash chain of steps. A peer that signs two versions of a step forks it, so it is kept as a tree."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any, TypeAlias

from crypto.hashing import digest
from p2pliar.games.values import End
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.entries import Head, Outcome
from p2pliar.protocol.wire import encode
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.joint.circle import Insight
from p2pliar.referee.joint.keyring import PublicKeys
from p2pliar.referee.joint.referee import JointReferee
from p2pliar.referee.joint.steps import Handover, Place, Step, Task

MAX_BRANCHES = 64
MAX_COMPLETIONS = 64

Answer: TypeAlias = Mapping[int, object] | Outcome
"""What moves the referee on from a place: every speaker's checked message, or the epoch's decision."""


@dataclass(frozen=True)
class Version:
    id: bytes
    value: object


@dataclass
class Position:
    """A place that the referee has reached, and what was said there."""

    place: Place
    step: Step[Any] | None
    """None once the match is over."""
    keys: Mapping[int, PublicKeys]
    signers: set[int] = field(default_factory=set)
    sound: dict[int, list[Version]] = field(default_factory=dict)

    @property
    def speakers(self) -> tuple[int, ...]:
        return self.step.speakers if self.step else ()

    @property
    def closing(self) -> bool:
        return self.step is not None and self.step.task is Task.CLOSE

    @property
    def head(self) -> Head:
        return Head(self.place.step, self.place.previous)


@dataclass(frozen=True)
class Transition:
    origin: bytes
    answer: Answer
    place: Place


class Branch:
    """A referee that has followed one path through the tree."""

    def __init__(self, charter: Charter, insight: Insight, viewpoint: Viewpoint | None) -> None:
        self.referee = JointReferee(charter, insight, viewpoint)
        self.end: End | None = None
        self._steps = self.referee.run()
        self.step: Step[Any] | None = next(self._steps)

    @property
    def place(self) -> Place:
        return self.referee.circle.place

    def follow(self, link: Transition) -> None:
        self.referee.circle.place = link.place
        try:
            if isinstance(link.answer, Outcome):
                self.step = self._steps.throw(Handover(link.answer.leavers))
            else:
                self.step = self._steps.send(link.answer)
        except StopIteration as stop:
            self.step, self.end = None, stop.value


class Chain:
    """`main` follows the first version of each step, until a decision names another head."""

    def __init__(self, charter: Charter, insight: Insight, viewpoint: Viewpoint | None) -> None:
        self._charter = charter
        self._insight = insight
        self._viewpoint = viewpoint
        self.forks: set[bytes] = set()
        """The places at which a peer has two sound versions."""
        self._links: dict[bytes, Transition] = {}
        self._positions: dict[bytes, Position] = {}
        self._tips: dict[bytes, Branch] = {}
        self.main = Branch(charter, insight, viewpoint)
        self._arrive(self.main)

    @property
    def tip(self) -> Position:
        return self._positions[self.main.place.previous]

    def position(self, previous: bytes) -> Position | None:
        """The place after this hash, if a complete step or a decision leads there."""
        if len(self._tips) < MAX_BRANCHES:
            self.open(previous)
        return self._positions.get(previous)

    def has_reached(self, previous: bytes) -> bool:
        return previous in self._positions

    def open(self, previous: bytes) -> bool:
        """Follows the branch with this hash, however many there are. False if it is no new branch."""
        if previous in self._positions or previous not in self._links:
            return False
        self._arrive(self.replay(previous, self._insight, self._viewpoint))
        return True

    def add(self, position: Position, sender: int, version: Version) -> list[bytes]:
        """Files a sound message, and returns the hash of each way in which it completes the step."""
        if sender in self._charter.witnesses:
            # A witness is on no roster, so no vote could mend its fork. The hash leaves its message out.
            if sender in position.sound:
                return []
            version = Version(b"", version.value)
        if sender in position.sound:
            self.forks.add(position.place.previous)
        position.sound.setdefault(sender, []).append(version)
        if len(position.sound) < len(position.speakers):
            return []
        offered = [[version] if peer == sender else position.sound[peer] for peer in position.speakers]
        return [self._link(position, chosen) for chosen in islice(product(*offered), MAX_COMPLETIONS)]

    def complete(self, previous: bytes, ids: Sequence[bytes]) -> bool:
        """Links a way to complete a forked step that `add` passed over. False if there is no such way."""
        if previous not in self.forks or step_hash(previous, ids) in self._links:
            return False
        position = self._positions[previous]
        offered = (each for peer in position.speakers for each in position.sound.get(peer, ()))
        chosen = [each for each in offered if each.id in ids or not each.id]
        return len(chosen) == len(position.speakers) and bool(self._link(position, chosen))

    def decide(self, outcome: Outcome) -> None:
        """Ends the epoch at the outcome's head, and hashes the outcome into the next."""
        head = outcome.head.previous
        running = self._tips.pop(head, None)
        self.main = running or self.replay(head, self._insight, self._viewpoint)
        place = self.main.place
        opening = Place(place.match, place.epoch + 1, place.step, digest("decision", encode(outcome)))
        link = self._links[opening.previous] = Transition(head, outcome, opening)
        self.main.follow(link)
        self._arrive(self.main)

    def replay(self, previous: bytes, insight: Insight, viewpoint: Viewpoint | None) -> Branch:
        """Runs a fresh referee up to a place, on messages that were checked when they came."""
        path = []
        while previous in self._links:
            path.append(self._links[previous])
            previous = path[-1].origin
        branch = Branch(self._charter, insight, viewpoint)
        for link in reversed(path):
            branch.follow(link)
        return branch

    def speakers_before(self, head: Head) -> set[int]:
        """Who signed the step that leads to a head. Nobody did if a decision leads there."""
        answer = self._links[head.previous].answer
        return set() if isinstance(answer, Outcome) else set(answer)

    def tally(self) -> Counter[Task]:
        """How many sound messages there are for each kind of step."""
        counts: Counter[Task] = Counter()
        for position in self._positions.values():
            if position.step is not None and position.sound:
                counts[position.step.task] += len(position.sound)
        return counts

    def _arrive(self, branch: Branch) -> None:
        place = branch.place
        self._tips[place.previous] = branch
        self._positions[place.previous] = Position(place, branch.step, branch.referee.keyring.peers)

    def _link(self, position: Position, chosen: Sequence[Version]) -> bytes:
        place = position.place
        after = step_hash(place.previous, (each.id for each in chosen if each.id))
        answer = {peer: each.value for peer, each in zip(position.speakers, chosen, strict=True)}
        link = Transition(place.previous, answer, Place(place.match, place.epoch, place.step + 1, after))
        self._links[after] = link
        if branch := self._tips.pop(place.previous, None):
            branch.follow(link)
            self._arrive(branch)
        return after


def step_hash(previous: bytes, ids: Iterable[bytes]) -> bytes:
    return digest("step", previous, *ids)
