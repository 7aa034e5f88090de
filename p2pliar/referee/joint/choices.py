"""Moves: picked in public by one seat, or sealed by several and opened part by part."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from crypto.errors import require
from p2pliar.games.requests import Ask, AskSealed
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.commitments import Commitments, commit, open_up
from p2pliar.referee.joint.steps import Step, Steps, Task, Voice, split

T = TypeVar("T")
_SIZE = 4


@dataclass(frozen=True)
class SealedChoices:
    request: AskSealed
    commitments: Commitments


def ask(circle: Circle, request: Ask[T]) -> Steps[T]:
    peer = circle.charter.seats[request.seat].peer
    count = len(request.choices)

    def check(peer: int, context: bytes, body: bytes) -> int:
        index = _number(split(body, 1, _SIZE)[0])
        require(0 <= index < count, "the move is not a legal one")
        return index

    step = Step(Task.CHOOSE, (peer,), lambda voice: _bytes(voice.picks[request.seat]), check, request)
    return request.choices[(yield from step)[peer]]


def ask_sealed(circle: Circle, request: AskSealed) -> Steps[SealedChoices]:
    parts = {
        _slot(seat, part): (seat, part)
        for seat, choices in sorted(request.choices.items())
        for part in range(len(choices[0]))
    }
    slots = {
        peer: [slot for slot, (seat, _) in parts.items() if seat in seats]
        for peer, seats in circle.by_peer(request.choices).items()
    }

    def fill(voice: Voice, slot: str) -> bytes:
        seat, part = parts[slot]
        return _bytes(request.choices[seat][voice.picks[seat]][part])

    return SealedChoices(request, (yield from commit(circle.place, Task.SEAL, slots, fill, request)))


def unseal(circle: Circle, sealed: SealedChoices, part: int) -> Steps[Mapping[int, int]]:
    choices = sealed.request.choices
    legal = {_slot(seat, part): {_bytes(choice[part]) for choice in choices[seat]} for seat in choices}
    held = circle.by_peer(choices)

    def fill(voice: Voice, slot: str) -> bytes:
        # A peer finds its choice again from its own commitment, so a crash cannot lose it.
        return next(
            value for value in legal[slot] if sealed.commitments.holds(voice.peer, voice.secrets, slot, value)
        )

    slots = {peer: [_slot(seat, part) for seat in seats] for peer, seats in held.items()}
    opened = yield from open_up(sealed.commitments, Task.UNSEAL, slots, _SIZE, fill, legal)
    return {
        seat: _number(opened[circle.charter.seats[seat].peer][_slot(seat, part)]) for seat in sorted(choices)
    }


def _slot(seat: int, part: int) -> str:
    return f"seat {seat} part {part}"


def _bytes(value: int) -> bytes:
    return value.to_bytes(_SIZE, "little", signed=True)


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little", signed=True)
