"""The match record: a header, the accepted entries in order, and the recorder's seal over all of it.

Each frame's head has a check of its own, so that an altered length is not mistaken for a cut.
"""

import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import BinaryIO, Self

from crypto import signing
from crypto.hashing import digest
from crypto.signing import SigningKey
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.entries import MAX_ENTRY
from p2pliar.protocol.wire import Malformed, decode, encode

SUFFIX = ".p2pliar"
RECORD_VERSION = 1
MAX_RECORD = 512 * 1024 * 1024
_MAGIC = b"p2pliar record\x00"
_OPENING = _MAGIC + bytes([RECORD_VERSION])
_HEAD = struct.Struct(">BI")
_CHECK_SIZE = 8
_SEAL_LABEL = "record seal"


class Damaged(ValueError):
    """The file was altered, or is no record."""


class CutHeader(Damaged):
    """The file ends before it has said which match it holds."""


class _Cut(Exception):
    pass


class _Frame(IntEnum):
    HEADER = 1
    ENTRY = 2
    SEAL = 3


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
        self._checksum = _OPENING

    @classmethod
    def continuing(cls, record: Record, signing_key: SigningKey) -> Self:
        writer = cls(record.charter, signing_key)
        writer._checksum = record.checksum
        return writer

    def header(self) -> bytes:
        return _OPENING + self._framed(_Frame.HEADER, encode(_Header(self._charter, self._key.public)))

    def frame(self, entry: bytes) -> bytes:
        return self._framed(_Frame.ENTRY, entry)

    def seal(self) -> bytes:
        return self._framed(_Frame.SEAL, self._key.sign(_SEAL_LABEL, self._checksum))

    def _framed(self, kind: _Frame, payload: bytes) -> bytes:
        head = _HEAD.pack(kind, len(payload))
        head += _head_check(self._checksum, head)
        self._checksum = _next_checksum(self._checksum, head, payload)
        return head + payload + self._checksum[:_CHECK_SIZE]


def read_record(stream: BinaryIO) -> Record:
    """Checks the framing and the seal. The entries themselves are for a `Match` to check."""
    _read_opening(stream)
    reader = _FrameReader(stream)
    try:
        header = _read_header(*reader.next_frame())
    except _Cut:
        raise CutHeader("it ends before it says which match it holds") from None
    entries: list[bytes] = []
    sealed = False
    try:
        while not sealed:
            checksum = reader.checksum
            kind, payload = reader.next_frame()
            sealed = kind == _Frame.SEAL
            if sealed:
                _need(signing.verify(header.recorder, _SEAL_LABEL, checksum, payload), "its seal is broken")
                _need(not stream.read(1), "something was added after its seal")
            else:
                _need(kind == _Frame.ENTRY, "it holds a frame of an unknown kind")
                entries.append(payload)
    except _Cut:
        pass
    return Record(header.charter, header.recorder, tuple(entries), sealed, reader.length, reader.checksum)


class _FrameReader:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.length = len(_OPENING)
        self.checksum = _OPENING

    def next_frame(self) -> tuple[int, bytes]:
        head = self._read(_HEAD.size)
        head += self._check(_head_check(self.checksum, head))
        kind, size = _HEAD.unpack_from(head)
        _need(size <= MAX_ENTRY, f"it holds an entry of over {MAX_ENTRY // 1024} KiB")
        _need(self.length + size <= MAX_RECORD, f"it is larger than {MAX_RECORD // 2**20} MiB")
        payload = self._read(size)
        checksum = _next_checksum(self.checksum, head, payload)
        self._check(checksum[:_CHECK_SIZE])
        self.length += len(head) + size + _CHECK_SIZE
        self.checksum = checksum
        return kind, payload

    def _read(self, size: int) -> bytes:
        data = self._stream.read(size)
        if len(data) < size:
            raise _Cut
        return data

    def _check(self, expected: bytes) -> bytes:
        found = self._read(_CHECK_SIZE)
        if found != expected and not any(found) and self._only_zeros_follow():
            raise _Cut
        _need(found == expected, f"it was altered after byte {self.length}")
        return found

    def _only_zeros_follow(self) -> bool:
        """After a power failure, some file systems fill what was never written with zeros."""
        return not any(self._stream.read(16 * MAX_ENTRY)) and not self._stream.read(1)


def _read_opening(stream: BinaryIO) -> None:
    opening = stream.read(len(_OPENING))
    if len(opening) < len(_OPENING) and _OPENING.startswith(opening):
        raise CutHeader("it is empty, or ends before it says which match it holds")
    _need(opening.startswith(_MAGIC), "it is not a p2pliar match record")
    _need(opening == _OPENING, f"it has record format {opening[-1]}; upgrade p2pliar if that is newer")


def _read_header(kind: int, payload: bytes) -> _Header:
    _need(kind == _Frame.HEADER, "it has no header")
    try:
        header = decode(_Header, payload)
        header.charter.check()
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
