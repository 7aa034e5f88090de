from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from p2pliar.protocol.wire import MAX_ARRAY, Malformed, decode, encode, pack, unpack


@dataclass(frozen=True)
class Inner:
    flag: bool
    either: str | int


@dataclass(frozen=True)
class Outer:
    number: int
    data: bytes | None
    inners: tuple[Inner, ...]


NUMBERS = st.integers(-(2**63), 2**64 - 1)
INNERS = st.builds(Inner, st.booleans(), st.text(max_size=40) | NUMBERS)
OUTERS = st.builds(Outer, NUMBERS, st.none() | st.binary(), st.lists(INNERS, max_size=3).map(tuple))


@settings(max_examples=50, derandomize=True, deadline=None, database=None)
@given(OUTERS)
def test_a_value_comes_back_as_it_went(value):
    assert decode(Outer, encode(value)) == value


def test_a_value_is_an_array_of_its_fields_in_order():
    assert encode(Outer(1, b"a", (Inner(True, "b"),))).hex() == "9301c401619192c3a162"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ([True, None, []], "should be int"),
        ([1.0, None, []], "should be int"),
        ([1, "text", []], "wrong type"),
        ([1, None, b""], "should be tuple"),
        ([1, None, [[1, 1]]], "should be bool"),
        ([1, None, [[True, None]]], "wrong type"),
        ([1, None], "number of fields"),
        ([1, None, [], 4], "number of fields"),
    ],
)
def test_a_field_of_another_type_is_refused(fields, reason):
    with pytest.raises(Malformed, match=reason):
        decode(Outer, pack(fields))


@pytest.mark.parametrize("data", ["93cc01c090", "dc000301c090", "9301c5000090", "93d001c090"])
def test_a_longer_encoding_of_the_same_value_is_refused(data):
    with pytest.raises(Malformed, match="shortest"):
        decode(Outer, bytes.fromhex(data))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\x01\x01",
        b"\xc1",
        b"\xa1\xff",
        b"\x91" * 5000,
        b"\xdd\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        pack({"a": 1}),
        pack([0] * (MAX_ARRAY + 1)),
        b"\xd6\xff\0\0\0\0",
    ],
    ids=lambda data: data[:6].hex(),
)
def test_what_is_not_msgpack_within_the_limits_is_refused(data):
    with pytest.raises(Malformed, match="within the limits"):
        unpack(data)
