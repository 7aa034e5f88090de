import runpy
from contextlib import nullcontext

import pytest
from nacl import bindings

from crypto import elgamal, group
from crypto.errors import Invalid
from crypto.group import (
    BASE,
    IDENTITY,
    ORDER,
    add,
    combine,
    hash_to_point,
    multiply,
    multiply_base,
    negate,
    read_point,
    read_scalar,
    subtract,
    total,
    write_scalar,
)
from tests.crypto.bad_points import NON_CANONICAL, OFF_CURVE, ORDER_2, ORDER_8, SMALL_ORDER, curve_add
from tests.crypto.stand_in import stand_in_group

MIXED_ORDER = [curve_add(BASE, point) for point in SMALL_ORDER]


@pytest.fixture(params=[nullcontext, stand_in_group], ids=["real", "stand-in"])
def point(request):
    with request.param():
        yield hash_to_point("test")


def test_multiples_add_like_their_scalars_with_zero_and_negatives_included(point):
    scalars = [0, 1, -1, 2, ORDER - 2, ORDER, 2**255 + 3]
    for left in scalars:
        for right in scalars:
            assert add(multiply(left, point), multiply(right, point)) == multiply(left + right, point)
            assert multiply(left, multiply_base(right)) == multiply_base(left * right)


def test_the_identity_and_the_base_behave_as_named(point):
    assert multiply_base(1) == BASE
    assert multiply_base(0) == multiply(5, IDENTITY) == negate(IDENTITY) == total([]) == IDENTITY
    assert subtract(point, point) == IDENTITY
    assert negate(point) == multiply(-1, point)
    assert total([point, IDENTITY, point]) == combine([3, -1], [point, point]) == multiply(2, point)


def test_a_hashed_point_is_in_the_group_and_depends_on_its_input(point):
    assert read_point(point) == point != hash_to_point("test", b"")


def test_the_identity_is_read_only_on_request():
    assert read_point(IDENTITY, allow_identity=True) == IDENTITY
    with pytest.raises(Invalid, match="identity"):
        read_point(IDENTITY)


def test_the_small_order_points_of_these_tests_are_all_seven():
    assert len({IDENTITY, *SMALL_ORDER}) == 8
    assert curve_add(SMALL_ORDER[-1], ORDER_8) == IDENTITY


@pytest.mark.parametrize(
    "outsider", [*SMALL_ORDER, *MIXED_ORDER, OFF_CURVE], ids=lambda data: data.hex()[-6:]
)
def test_a_point_outside_the_group_is_neither_read_nor_multiplied_by_any_scalar(outsider):
    with pytest.raises(Invalid, match="not in the group"):
        read_point(outsider)
    for scalar in (0, 1, 8, ORDER):
        with pytest.raises(Invalid, match="not in the group"):
            multiply(scalar, outsider)


def test_a_point_off_the_curve_is_not_added():
    with pytest.raises(Invalid, match="not in the group"):
        add(BASE, OFF_CURVE)


def test_no_non_canonical_encoding_is_read():
    for encoding in NON_CANONICAL:
        with pytest.raises(Invalid, match="not canonical"):
            read_point(encoding, allow_identity=True)


@pytest.mark.parametrize("read", [read_point, read_scalar])
@pytest.mark.parametrize("data", [b"", b"\1" * 31, b"\1" * 31 + bytes(2)], ids=len)
def test_only_32_bytes_are_read(read, data):
    with pytest.raises(Invalid, match="wrong length"):
        read(data)


def test_a_scalar_has_one_encoding():
    assert [read_scalar(write_scalar(scalar)) for scalar in (0, -1, ORDER + 5)] == [0, ORDER - 1, 5]
    with pytest.raises(Invalid, match="not reduced"):
        read_scalar(ORDER.to_bytes(32, "little"))


def test_ciphertexts_decrypt_add_and_negate_like_their_messages(point):
    key = multiply_base(77)
    hidden, shown = elgamal.encrypt(key, point, 5), elgamal.plain(BASE)
    assert elgamal.decrypt(77, hidden) == point != elgamal.decrypt(78, hidden)
    assert elgamal.decrypt(77, shown) == BASE
    assert elgamal.decrypt(77, elgamal.reencrypt(key, hidden, 9)) == point
    assert elgamal.decrypt(77, elgamal.add(hidden, shown)) == add(point, BASE)
    assert elgamal.decrypt(77, elgamal.negate(hidden)) == negate(point)
    assert elgamal.subtract(hidden, hidden) == elgamal.plain(IDENTITY)


def test_a_libsodium_that_accepts_a_mixed_order_point_is_refused_with_the_remedy(monkeypatch):
    flawed = curve_add(BASE, ORDER_2)
    monkeypatch.setattr(bindings, "crypto_core_ed25519_is_valid_point", lambda point: point == flawed)
    with pytest.raises(SystemExit, match="Install PyNaCl"):
        runpy.run_path(group.__file__)
