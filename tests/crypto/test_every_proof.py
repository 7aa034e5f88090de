"""What holds for all the proofs alike, in the real group."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest import mock

import pytest

from crypto.errors import Invalid
from crypto.group import IDENTITY
from crypto.hashing import Stream
from crypto.transcript import Writer
from tests.crypto.bad_points import NON_CANONICAL, OFF_CURVE, ORDER_2, ORDER_8, curve_add
from tests.crypto.cases import (
    CASES,
    field,
    lying_prover,
    next_point,
    next_scalar,
    replaced,
    unreduced,
    variants,
)


@pytest.fixture(params=CASES)
def case(request):
    return CASES[request.param]


def test_an_honest_proof_passes_and_gives_the_provers_value(case):
    proven = case.prove()
    assert case.verify(proven.data) == proven.value
    assert len(proven.data) == 32 * len(case.layout)


def test_the_same_seed_gives_the_same_proof_and_another_seed_another(case):
    assert case.prove() == case.prove()
    assert case.prove().data != case.prove(seed=b"another").data


def test_a_change_to_any_element_of_the_statement_fails(case):
    data = case.prove().data
    statements = list(variants(case.statement))
    assert statements
    for statement in statements:
        with pytest.raises(Invalid):
            case.verify(data, **statement)


def test_a_change_to_any_field_of_the_proof_fails(case):
    data = case.prove().data
    for position, kind in enumerate(case.layout):
        change = next_point if kind == "P" else next_scalar
        with pytest.raises(Invalid):
            case.verify(replaced(data, position, change(field(data, position))))


def test_a_prover_that_lies_in_any_field_and_then_follows_the_challenges_fails(case):
    # Only a holder can see a wrong coefficient or piece: test_escrow.py has those.
    unseen = (0, 2, 4, 6) if case.name == "escrow" else ()
    for position, kind in enumerate(case.layout):
        if position not in unseen:
            with lying_prover({position: next_point if kind == "P" else next_scalar}):
                data = case.prove().data
            with pytest.raises(Invalid):
                case.verify(data)


@pytest.mark.parametrize(
    "spoil",
    [partial(curve_add, ORDER_2), partial(curve_add, ORDER_8), lambda _: ORDER_8, lambda _: OFF_CURVE],
    ids=["mixed with order 2", "mixed with order 8", "small order", "off the curve"],
)
def test_a_point_outside_the_group_is_refused_as_such_in_every_position(case, spoil):
    for position in case.positions("P"):
        with lying_prover({position: spoil}):
            data = case.prove().data
        with pytest.raises(Invalid, match="not in the group"):
            case.verify(data)


# A shuffle sends no challenges, so its prover cannot choose one.
@pytest.mark.parametrize("case", [name for name in CASES if name != "shuffle"], indirect=True)
def test_a_zero_challenge_does_not_let_a_point_past_unchecked(case):
    for position in case.positions("P"):
        data = case.prove().data
        data = replaced(data, position, curve_add(field(data, position), ORDER_8))
        for scalar_position in case.positions("s"):
            data = replaced(data, scalar_position, bytes(32))
        with pytest.raises(Invalid, match="not in the group"):
            case.verify(data)


def test_a_non_canonical_point_is_refused_as_such_in_every_position(case):
    data = case.prove().data
    for position in case.positions("P"):
        for encoding in (NON_CANONICAL[0], NON_CANONICAL[4]):
            with pytest.raises(Invalid, match="not canonical"):
                case.verify(replaced(data, position, encoding))


def test_the_identity_is_refused_wherever_the_honest_proof_has_another_point(case):
    data = case.prove().data
    for position in case.positions("P"):
        if field(data, position) != IDENTITY:
            with pytest.raises(Invalid, match="a point is the identity"):
                case.verify(replaced(data, position, IDENTITY))


def test_an_unreduced_scalar_is_refused_in_every_position(case):
    data = case.prove().data
    for position in case.positions("s"):
        with pytest.raises(Invalid, match="not reduced"):
            case.verify(replaced(data, position, unreduced(field(data, position))))


def test_a_proof_of_any_other_length_is_refused(case):
    data = case.prove().data
    for wrong in (b"", data[:-32], data[:-1], data + b"\0", data + bytes(32), data * 2):
        with pytest.raises(Invalid, match="proof has the wrong length"):
            case.verify(wrong)


def test_noise_raises_invalid_and_nothing_else(case):
    data = case.prove().data
    random = Stream("noise", case.name.encode())
    for _ in range(12):
        bit = 1 << random.below(8 * len(data))
        one_bit_off = (int.from_bytes(data, "little") ^ bit).to_bytes(len(data), "little")
        for noise in (one_bit_off, random.take(len(data)), random.take(1) * len(data)):
            with pytest.raises(Invalid):
                case.verify(noise)


def test_a_provers_randomness_depends_on_every_element_of_the_statement(case):
    class StoppedError(Exception):
        pass

    start = Writer.__init__

    def draw_and_stop(self, *arguments):
        start(self, *arguments)
        raise StoppedError(self.random.take(32))

    # A prover works its public key out, and takes an escrow that has been verified.
    given = {name: value for name, value in case.statement.items() if name not in ("public", "dealt")}
    draws = []
    with mock.patch.object(Writer, "__init__", draw_and_stop):
        for statement in [given, *variants(given)]:
            with pytest.raises(StoppedError) as stopped:
                case.prove(**statement)
            draws.append(stopped.value.args[0])
    assert len(set(draws)) == len(draws) > 1


def test_proofs_can_be_made_and_checked_on_several_threads():
    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(lambda case: case.verify(case.prove().data), CASES.values()))
    assert values == [case.prove().value for case in CASES.values()]
