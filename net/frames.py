"""Packets of any size, carried in Noise frames of at most 64 KiB. No I/O."""

from collections.abc import Iterator
from enum import IntEnum

from languages import _
from net.errors import BadBytes
from net.limits import MAX_FRAME, MAX_MESSAGE
from net.noise import TAG_SIZE, Cipher

_MOST_PLAINTEXT = MAX_FRAME - TAG_SIZE
_HEADER_SIZE = 5


class PacketKind(IntEnum):
    KEEP_ALIVE = 0
    MESSAGE = 1
    RECORD = 2


_LARGEST = {PacketKind.KEEP_ALIVE: 0, PacketKind.MESSAGE: MAX_MESSAGE, PacketKind.RECORD: 16 * 1024}
_KINDS = tuple(PacketKind)


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(2) + body


def packet(kind: PacketKind, body: bytes) -> bytes:
    if len(body) > _LARGEST[kind]:
        raise ValueError(f"a message of {len(body)} bytes is over the limit of {_LARGEST[kind]}")
    return kind.to_bytes(1) + len(body).to_bytes(4) + body


def seal(cipher: Cipher, packets: bytes) -> bytes:
    """Small packets share a frame, and a large one spans several."""
    starts = range(0, len(packets), _MOST_PLAINTEXT)
    return b"".join(frame(cipher.encrypt(packets[start : start + _MOST_PLAINTEXT])) for start in starts)


class FrameSplitter:
    def __init__(self) -> None:
        self._unread = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        unread = self._unread
        unread += data
        while len(unread) >= (end := 2 + int.from_bytes(unread[:2])):
            body = bytes(unread[2:end])
            del unread[:end]
            yield body


class PacketSplitter:
    """Refuses an oversized packet at its header, before holding any of it."""

    def __init__(self) -> None:
        self._unread = bytearray()

    def feed(self, plaintext: bytes) -> Iterator[tuple[PacketKind, bytes]]:
        unread = self._unread
        unread += plaintext
        while len(unread) >= _HEADER_SIZE:
            if unread[0] >= len(_KINDS):
                raise BadBytes(_("it is a packet of an unknown kind"))
            kind, size = _KINDS[unread[0]], int.from_bytes(unread[1:_HEADER_SIZE])
            if size > _LARGEST[kind]:
                raise BadBytes(
                    _("it has {size} bytes, over the limit of {limit}").format(
                        size=size, limit=_LARGEST[kind]
                    )
                )
            end = _HEADER_SIZE + size
            if len(unread) < end:
                return
            body = bytes(unread[_HEADER_SIZE:end])
            del unread[:end]
            yield kind, body
