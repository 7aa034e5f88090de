"""Strategies worked out in advance, which `python -m tools.bots.train` rebuilds.

A file is a msgpack map of a version and named tables. Each table is compressed by itself, so that a bot
unpacks only the one that it needs.
"""

import zlib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TypeAlias

import msgpack

VERSION = 1
FILE_NAME = "strategy.bin"

Table: TypeAlias = Mapping[bytes, bytes]


def pack(tables: Mapping[str, Table]) -> bytes:
    packed = {name: zlib.compress(msgpack.packb(dict(sorted(tables[name].items()))), 9) for name in tables}
    data: bytes = msgpack.packb({"version": VERSION, "tables": packed})
    return data


def unpack(data: bytes, name: str) -> Table:
    stored = msgpack.unpackb(data)
    if stored["version"] != VERSION:
        raise ValueError(f"The bots' strategy has version {stored['version']}, not {VERSION}. Install again.")
    table: Table = msgpack.unpackb(zlib.decompress(stored["tables"][name]))
    return table


@cache
def stored_table(game: str, name: str) -> Table:
    return unpack(_stored_file(game), name)


@cache
def _stored_file(game: str) -> bytes:
    """Read only when a `sharp` bot first decides, so a client that runs none can do without the file."""
    return files(f"p2pliar.bots.{game}").joinpath(FILE_NAME).read_bytes()
