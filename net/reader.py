"""The pieces of every wire format: fixed-size fields and big-endian numbers."""

from languages import _
from net.errors import BadBytes


class ByteReader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._place = 0

    def take(self, size: int) -> bytes:
        end = self._place + size
        if end > len(self._data):
            raise BadBytes(_("it is cut short"))
        piece, self._place = self._data[self._place : end], end
        return piece

    def number(self, size: int) -> int:
        return int.from_bytes(self.take(size))

    def count(self, most: int) -> int:
        count = self.number(1)
        if count > most:
            raise BadBytes(_("it counts {count} where {most} is the most").format(count=count, most=most))
        return count

    def flag(self) -> bool:
        return bool(self.count(1))

    def rest(self) -> bytes:
        return self.take(len(self._data) - self._place)

    def finish(self) -> None:
        if self._place != len(self._data):
            raise BadBytes(_("it goes on past its end"))
