from pathlib import Path

import msgpack
import pytest

from p2pliar.bots.stored import pack, unpack

SAMPLE = Path(__file__).parents[2] / "samples" / "strategy-1.bin"
TABLE = {b"\x03": b"\x02\xff", b"\x03\x02": b"\x04\x55\x0c\xaa"}


def test_a_strategy_of_version_1_opens():
    assert unpack(SAMPLE.read_bytes(), "sample") == TABLE


def test_a_table_comes_back_as_it_was_packed():
    assert unpack(pack({"other": {}, "wanted": TABLE}), "wanted") == TABLE


def test_an_unknown_version_is_refused():
    with pytest.raises(ValueError, match="version 2"):
        unpack(msgpack.packb({"version": 2}), "sample")
