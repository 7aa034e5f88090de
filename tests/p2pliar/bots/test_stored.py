import subprocess
import sys
from pathlib import Path

import msgpack
import pytest

from p2pliar import bots
from p2pliar.bots.stored import FILE_NAME, pack, unpack
from p2pliar.table.match.turns import STAND_IN
from ui.web import site

SAMPLE = Path(__file__).parents[2] / "samples" / "strategy-1.bin"
TABLE = {b"\x03": b"\x02\xff", b"\x03\x02": b"\x04\x55\x0c\xaa"}
WATCHED_MATCHES = f"""
import sys
sys.addaudithook(lambda event, args: event == "open" and "{FILE_NAME}" in str(args[0]) and print("read"))
from p2pliar.bots import LEVELS, strategy_of
from tools.bots.arena import play_match
for game, seats, options in (("dice", 3, {{}}), ("poker", 2, {{"rounds": 3}}), ("lair", 3, {{}})):
    for level, strategy in [(level, strategy_of(game, level)) for level in LEVELS]:
        print(game, level)
        play_match(game, [strategy] * seats, options)
print("numpy" in sys.modules)
"""


def test_a_strategy_of_version_1_opens():
    assert unpack(SAMPLE.read_bytes(), "sample") == TABLE


def test_a_table_comes_back_as_it_was_packed():
    assert unpack(pack({"other": {}, "wanted": TABLE}), "wanted") == TABLE


def test_an_unknown_version_is_refused():
    with pytest.raises(ValueError, match="version 2"):
        unpack(msgpack.packb({"version": 2}), "sample")


def test_the_stored_strategies_stay_under_five_megabytes():
    sizes = [file.stat().st_size for file in Path(bots.__file__).parent.rglob(FILE_NAME)]
    assert len(sizes) == 3 and sum(sizes) < 5_000_000


def test_a_strategy_file_is_read_once_when_sharp_first_decides_and_needs_no_numpy():
    output = subprocess.check_output(
        [sys.executable, "-c", WATCHED_MATCHES], cwd=SAMPLE.parents[2], text=True
    )
    assert output.splitlines() == [
        *("dice random", "dice casual", "dice sharp", "read"),
        *("poker random", "poker casual", "poker sharp", "read"),
        *("lair random", "lair casual", "lair sharp", "read"),
        "False",
    ]


def test_a_phone_gets_no_stored_strategy_and_the_bot_that_stands_in_for_it_needs_none():
    names = [name for name, _ in site._under(Path(bots.__file__).parent, "bots")]
    assert "bots/poker/simple.py" in names and not any(name.endswith(FILE_NAME) for name in names)
    assert STAND_IN == "casual"
