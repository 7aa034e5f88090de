from hashlib import blake2b

import pytest

from crypto.hashing import ORDER, Stream, digest
from tests.crypto.uniformity import looks_uniform


def test_a_digest_is_blake2b_of_the_length_prefixed_label_and_parts():
    framed = b"\x0b" + bytes(7) + b"p2pliar/1/x" + b"\x02" + bytes(7) + b"ab"
    assert digest("x", b"ab") == blake2b(framed, digest_size=32).digest()


def test_moving_a_boundary_changes_the_digest():
    inputs = [("ab",), ("a", b"b"), ("a", b"b", b""), ("a", b"", b"b"), ("", b"ab"), ("", b"a", b"b")]
    assert len({digest(*parts) for parts in inputs}) == len(inputs)


def test_a_stream_is_the_same_however_it_is_cut():
    stream = Stream("x", b"y")
    assert b"".join(stream.take(n) for n in (0, 1, 63, 64, 65, 7)) == Stream("x", b"y").take(200)
    assert Stream("x", b"y").take(32) not in (Stream("x", b"z").take(32), Stream("z", b"y").take(32))


@pytest.mark.parametrize("n", [2, 6, 52, 129])
def test_below_is_uniform(n):
    stream = Stream("below")
    assert looks_uniform((stream.below(n) for _ in range(100 * n)), n)


def test_below_is_uniform_over_a_range_wider_than_a_block():
    stream, third = Stream("wide"), 2**600
    assert looks_uniform((stream.below(3 * third) // third for _ in range(900)), 3)


def test_the_uniformity_test_sees_the_bias_of_a_remainder():
    assert not looks_uniform((byte % 129 for byte in Stream("biased").take(38700)), 129)


def test_the_only_value_below_one_is_zero_and_there_is_none_below_zero():
    assert Stream("x").below(1) == 0
    with pytest.raises(ValueError, match="empty"):
        Stream("x").below(0)
    with pytest.raises(ValueError, match="negative"):
        Stream("x").take(-1)


def test_scalars_are_reduced_and_spread_evenly():
    assert looks_uniform((8 * scalar // ORDER for scalar in Stream("x").scalars(800)), 8)


def test_permutations_are_uniform():
    stream = Stream("orders")
    assert looks_uniform((tuple(stream.permutation(4)) for _ in range(4800)), 24)
    assert (stream.permutation(0), stream.permutation(1)) == ([], [0])
