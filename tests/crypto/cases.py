"""One small honest instance of every proof, and ways to tamper with it."""

from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from unittest import mock

from crypto import blind, escrow, flip, keys, peek, reveal, shuffle
from crypto.elgamal import encrypt, plain
from crypto.group import BASE, ORDER, add, hash_to_point, multiply_base, read_scalar, write_scalar
from crypto.hashing import Stream, digest, number
from crypto.proven import Proven
from crypto.transcript import Writer

CONTEXT = digest("test", b"context")
SEED = digest("test", b"seed")
SECRET, JOINT_SECRET, *OTHER_SECRETS = Stream("test", b"secrets").scalars(12)


def face(index):
    return hash_to_point("test", number(index))


def card(index):
    return encrypt(multiply_base(JOINT_SECRET), face(index), Stream("test", number(index)).scalar())


def pile(length, width, first=0):
    return [tuple(card(first + row * width + column) for column in range(width)) for row in range(length)]


def holder_keys(holders):
    return {holder: multiply_base(OTHER_SECRETS[holder]) for holder in holders}


@dataclass(frozen=True)
class Case:
    """`layout` has a letter for each 32-byte field of the proof: P for a point, s for a scalar."""

    name: str
    statement: dict
    layout: str
    prover: Callable
    verifier: Callable

    def prove(self, seed=SEED, **changes):
        return self.prover(seed=seed, **(self.statement | changes))

    def verify(self, data, **changes):
        return self.verifier(data=data, **(self.statement | changes))

    def positions(self, kind):
        return [position for position, letter in enumerate(self.layout) if letter == kind]


def _with_secret(prove):
    return lambda public=None, **statement: prove(secret=SECRET, **statement)


def _complain(context, seed, holder, dealt):
    return Proven(
        False, escrow.complain(context, seed, escrow.verify(**dealt), holder, OTHER_SECRETS[holder])
    )


def _judge_complaint(context, holder, dealt, data):
    return escrow.complaint_holds(context, escrow.verify(**dealt), holder, data)


def _pile_layout(n, width):
    return "P" * (2 * n * width + 5) + "s" * (2 * n + 2) + "P" * (2 + 2 * width) + "s" * (n + 3 + width)


def _cases():
    key, public = multiply_base(JOINT_SECRET), multiply_base(SECRET)
    cards = [card(0), plain(face(1)), card(2)]
    viewing_keys = holder_keys([0, 1])
    batches = [(viewing_keys[0], cards[:2]), (viewing_keys[1], cards[2:])]
    split = {"public": public, "threshold": 2, "holders": holder_keys([0, 1, 3])}
    dealt = {"context": CONTEXT, **split}
    dealt["data"] = _with_secret(escrow.split)(seed=SEED, **dealt).data
    piles = [[(plain(face(0)),)], [], pile(2, 2, first=1)]
    rows = [
        ("key", {}, "Pss", _with_secret(keys.prove), keys.verify),
        (
            "reveal",
            {"public": public, "ciphertexts": cards},
            "PPPss",
            _with_secret(reveal.prove),
            reveal.verify,
        ),
        ("blind", {"ciphertexts": cards[:2]}, "PPPPPss", blind.prove, blind.verify),
        ("flip", {"key": key, "ciphertexts": cards[:2]}, "PPPP" + "s" * 7, flip.prove, flip.verify),
        ("peek", {"public": public, "batches": batches}, "PPPPPPssss", _with_secret(peek.prove), peek.verify),
        ("escrow", split, "P" + "Ps" * 3 + "ssss", _with_secret(escrow.split), escrow.verify),
        ("complaint", {"holder": 0, "dealt": dealt}, "Pss", _complain, _judge_complaint),
        (
            "shuffle",
            {"key": key, "piles": piles},
            _pile_layout(1, 1) + _pile_layout(2, 2),
            shuffle.prove,
            shuffle.verify,
        ),
    ]
    return {name: Case(name, {"context": CONTEXT, **statement}, *rest) for name, statement, *rest in rows}


CASES = _cases()


def field(data, position):
    return data[32 * position : 32 * position + 32]


def replaced(data, position, value):
    return data[: 32 * position] + value + data[32 * position + 32 :]


def next_point(point):
    return add(point, BASE)


def next_scalar(data):
    return write_scalar(read_scalar(data) + 1)


def unreduced(data):
    return (read_scalar(data) + ORDER).to_bytes(32, "little")


@contextmanager
def lying_prover(changes):
    """Provers write `changes[position](field)` for a field, and follow the challenges that result."""
    write = Writer.points

    def write_changed(self, fields):
        for value in fields:
            write(self, [changes.get(len(self.data) // 32, bytes)(value)])

    def write_scalars(self, scalars):
        write_changed(self, map(write_scalar, scalars))

    with mock.patch.multiple(Writer, points=write_changed, scalars=write_scalars):
        yield


def variants(value):
    """Every copy of a nested statement that has one element changed."""
    if isinstance(value, bytes):
        yield (
            value[:-1] + bytes([value[-1] ^ 1]) if value == CONTEXT or len(value) != 32 else next_point(value)
        )
    elif isinstance(value, int):
        yield value + 1
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from (value | {name: changed} for changed in variants(item))
    else:
        rebuild = getattr(value, "_make", type(value))
        for index, item in enumerate(value):
            yield from (rebuild([*value[:index], changed, *value[index + 1 :]]) for changed in variants(item))
