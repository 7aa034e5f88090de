"""The match record: a header, the accepted entries in order, and the recorder's seal over all of it.

Each frame's head has a check of its own, so that an altered length is not mistaken for a cut.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum
from typing import BinaryIO, Self, TypeAlias

from crypto import signing
from crypto.hashing import digest
from crypto.signing import SigningKey
from languages import N_
from p2pliar.protocol.charter import LATEST_VERSION, Charter, LaterCharter
from p2pliar.protocol.entries import MAX_ENTRY, SIGNATURE_SIZE
from p2pliar.protocol.wire import Malformed, decode, encode, unpack

SUFFIX = ".p2pliar"
MAX_RECORD = 512 * 1024 * 1024
_MAGIC = b"p2pliar record\x00"
_HEAD = struct.Struct(">BI")
_CHECK_SIZE = 8
_SEAL_LABEL = "record seal"


class Damaged(ValueError):
    """The file was altered, or is no record."""


class CutHeader(Damaged):
    """The file ends before it has said which match it holds."""


class LaterVersion(ValueError):
    """The file may well be sound, but only a newer p2pliar can tell."""


class _Cut(Exception):
    pass


class _Frame(IntEnum):
    HEADER = 1
    ENTRY = 2
    SEAL = 3


_Body: TypeAlias = tuple[int, bytes, bytes]
"""A frame's kind and payload, and the checksum of all that came before it."""


@dataclass(frozen=True)
class _Header:
    charter: Charter
    recorder: bytes


@dataclass(frozen=True)
class Record:
    charter: Charter
    recorder: bytes
    entries: tuple[bytes, ...]
    sealed: bool
    length: int
    """How many bytes of the file are whole frames."""
    checksum: bytes


class RecordWriter:
    """Gives the bytes to append: `header`, then a `frame` for each entry, then the `seal`."""

    def __init__(self, charter: Charter, signing_key: SigningKey) -> None:
        self._charter = charter
        self._key = signing_key
        self._checksum = _opening(charter)

    @classmethod
    def continuing(cls, record: Record, signing_key: SigningKey) -> Self:
        writer = cls(record.charter, signing_key)
        writer._checksum = record.checksum
        return writer

    def header(self) -> bytes:
        payload = encode(_Header(self._charter, self._key.public))
        return _opening(self._charter) + self._framed(_Frame.HEADER, payload)

    def frame(self, entry: bytes) -> bytes:
        return self._framed(_Frame.ENTRY, entry)

    def seal(self) -> bytes:
        return self._framed(_Frame.SEAL, self._key.sign(_SEAL_LABEL, self._checksum))

    def _framed(self, kind: _Frame, payload: bytes) -> bytes:
        head = _HEAD.pack(kind, len(payload))
        head += _head_check(self._checksum, head)
        self._checksum = _next_checksum(self._checksum, head, payload)
        return head + payload + self._checksum[:_CHECK_SIZE]


class RecordReader:
    """Checks the framing and the seal as `entries` is consumed. The entries are for a `Match` to check."""

    def __init__(self, stream: BinaryIO) -> None:
        opening = _read_opening(stream)
        self._stream = stream
        self._frames = _FrameReader(stream, opening)
        try:
            kind, payload, _ = self._frames.next_frame()
        except _Cut:
            raise CutHeader(N_("it ends before it says which match it holds")) from None
        _need(kind == _Frame.HEADER, N_("it has no header"))
        # A later protocol may have a charter of another shape, so its version is looked for first.
        first = None
        with suppress(_Cut):
            first_kind, entry, _ = first = self._frames.next_frame()
            if first_kind == _Frame.ENTRY:
                _refuse_later_protocol(entry)
        header = _read_header(payload)
        _need(opening == _opening(header.charter), N_("its format is not that of its match"))
        self.charter, self.recorder = header.charter, header.recorder
        self.sealed = False
        self.entries = self._entries_from(first) if first else iter(())

    @property
    def length(self) -> int:
        return self._frames.length

    @property
    def checksum(self) -> bytes:
        return self._frames.checksum

    def _entries_from(self, first: _Body) -> Iterator[bytes]:
        kind, payload, before = first
        with suppress(_Cut):
            while kind == _Frame.ENTRY:
                yield payload
                kind, payload, before = self._frames.next_frame()
            _need(kind == _Frame.SEAL, N_("it holds a frame of an unknown kind"))
            _need(signing.verify(self.recorder, _SEAL_LABEL, before, payload), N_("its seal is broken"))
            _need(not self._stream.read(1), N_("something was added after its seal"))
            self.sealed = True


def read_record(stream: BinaryIO) -> Record:
    reader = RecordReader(stream)
    entries = tuple(reader.entries)
    return Record(reader.charter, reader.recorder, entries, reader.sealed, reader.length, reader.checksum)


class _FrameReader:
    def __init__(self, stream: BinaryIO, opening: bytes) -> None:
        self._stream = stream
        self.length = len(opening)
        self.checksum = opening

    def next_frame(self) -> _Body:
        head = self._read(_HEAD.size + _CHECK_SIZE)
        if head[_HEAD.size :] != _head_check(self.checksum, head[: _HEAD.size]):
            raise Damaged(self._why_wrong(head[_HEAD.size :]))
        kind, size = _HEAD.unpack_from(head)
        if size > MAX_ENTRY:
            raise Damaged(f"it holds an entry of over {MAX_ENTRY // 1024} KiB")
        if self.length + size > MAX_RECORD:
            raise Damaged(f"it is larger than {MAX_RECORD // 2**20} MiB")
        body = self._read(size + _CHECK_SIZE)
        payload, check = body[:size], body[size:]
        checksum = _next_checksum(self.checksum, head, payload)
        if check != checksum[:_CHECK_SIZE]:
            raise Damaged(self._why_wrong(check))
        self.length += len(head) + len(body)
        before, self.checksum = self.checksum, checksum
        return kind, payload, before

    def _read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if len(data) < size:
            raise _Cut
        return data

    def _why_wrong(self, check: bytes) -> str:
        if not any(check) and self._only_zeros_follow():
            raise _Cut
        return f"it was altered after byte {self.length}"

    def _only_zeros_follow(self) -> bool:
        """After a power failure, some file systems fill what was never written with zeros."""
        return not any(self._stream.read(16 * MAX_ENTRY)) and not self._stream.read(1)


def _opening(charter: Charter) -> bytes:
    """The format is the match's version, so that an older p2pliar asks for an upgrade at the first bytes."""
    return _MAGIC + bytes([charter.version])


def _read_opening(stream: BinaryIO) -> bytes:
    opening = stream.read(len(_MAGIC) + 1)
    if _MAGIC.startswith(opening):
        raise CutHeader(N_("it is empty, or ends before it says which match it holds"))
    _need(opening.startswith(_MAGIC), N_("it is not a p2pliar match record"))
    if opening[-1] > LATEST_VERSION:
        raise LaterVersion(f"it comes from a newer p2pliar, with record format {opening[-1]}")
    _need(opening[-1] > 0, N_("it names no record format"))
    return opening


def _refuse_later_protocol(entry: bytes) -> None:
    """Every version's message starts with its number, and a match has one version throughout."""
    with suppress(Malformed):
        match unpack(entry[SIGNATURE_SIZE:]):
            case (int(version), *_) if version > LATEST_VERSION:
                raise LaterVersion(f"it comes from a newer p2pliar, with protocol version {version}")


def _read_header(payload: bytes) -> _Header:
    try:
        header = decode(_Header, payload)
        header.charter.check()
    except LaterCharter as error:
        raise LaterVersion(N_("it comes from a newer p2pliar, with a clause that this one lacks")) from error
    except Malformed as error:
        raise Damaged(f"its header is wrong: {error}") from error
    return header


def _head_check(checksum: bytes, head: bytes) -> bytes:
    return digest("record head", checksum, head)[:_CHECK_SIZE]


def _next_checksum(checksum: bytes, head: bytes, payload: bytes) -> bytes:
    return digest("record frame", checksum, head, payload)


def _need(condition: bool, reason: str) -> None:
    if not condition:
        raise Damaged(reason)
