"""One match on the shelf: its record in numbered pieces, its seed, its table's addresses and its notes."""

import json
import time
from collections.abc import Callable, Mapping
from io import BytesIO

from crypto.signing import SigningKey
from languages import _
from p2pliar.browser.shelf import Shelf, Write
from p2pliar.errors import UserError
from p2pliar.log.record import SUFFIX, Damaged, LaterVersion, Record, RecordWriter, read_record
from p2pliar.protocol.charter import Charter
from p2pliar.table.effects import Load, Save
from p2pliar.table.events import Loaded


class ShelfFiles:
    rebuilding = False

    def __init__(self, shelf: Shelf, key: SigningKey, load: Load, book: bytes) -> None:
        self._shelf = shelf
        self._match = match = load.charter.match_id.hex()
        self._pieces = len(_pieces(shelf, match))
        self._sealed = self._closed = False
        if self._pieces:
            record = _read(shelf, match)
            self._writer, self._sealed = RecordWriter.continuing(record, key), record.sealed
            # The stored seed holds even against a new one: something may have been signed with it.
            self.loaded = Loaded(load.charter, shelf.values.get(f"seed/{match}"), entries=record.entries)
        else:
            self._writer = RecordWriter(load.charter, key)
            self._begin(load, book)
            self.loaded = Loaded(load.charter, load.seed, fresh=load.seed is not None)
        self.record = shelf.values[f"name/{match}"].decode()

    def save(self, save: Save, then: Callable[[], None]) -> None:
        writes = []
        if not self._sealed:
            framed = b"".join(map(self._writer.frame, save.entries))
            writes.append(self._piece(framed + (self._writer.seal() if save.seal else b"")))
            self._sealed = save.seal
        self._shelf.write(*writes, durable=save.durable or save.seal, then=then)

    def note_addresses(self, book: bytes) -> None:
        name = f"book/{self._match}"
        if not self._closed and self._shelf.values.get(name, book) != book:
            self._shelf.write(Write("put", name, book))

    def load_notes(self) -> Mapping[str, str]:
        return dict(json.loads(self._shelf.values.get(f"notes/{self._match}", b"{}")))

    def save_notes(self, notes: Mapping[str, str]) -> None:
        self._shelf.write(Write("put", f"notes/{self._match}", json.dumps(dict(notes)).encode()))

    def close(self, resumable: bool) -> None:
        self._closed = True
        if not resumable:
            self._shelf.write(*(Write("delete", f"{part}/{self._match}") for part in ("seed", "book")))

    def _begin(self, load: Load, book: bytes) -> None:
        match = self._match
        name = f"{time.strftime('%Y-%m-%d-%H%M')}-{load.charter.game}-{match[:8]}{SUFFIX}"
        writes = [self._piece(self._writer.header()), Write("add", f"name/{match}", name.encode())]
        if load.seed:
            writes += [Write("add", f"seed/{match}", load.seed), Write("put", f"book/{match}", book)]
            writes.append(Write("put", "latest", match.encode()))
        self._shelf.write(*writes, durable=True)

    def _piece(self, data: bytes) -> Write:
        self._pieces += 1
        return Write("add", f"record/{self._match}/{self._pieces - 1}", data)


def record_bytes(shelf: Shelf, match: str) -> bytes:
    return b"".join(_pieces(shelf, match))


def charter_of(shelf: Shelf, match: str) -> Charter:
    return _read(shelf, match).charter


def _pieces(shelf: Shelf, match: str) -> list[bytes]:
    pieces: list[bytes] = []
    while (piece := shelf.values.get(f"record/{match}/{len(pieces)}")) is not None:
        pieces.append(piece)
    return pieces


def _read(shelf: Shelf, match: str) -> Record:
    try:
        return read_record(BytesIO(record_bytes(shelf, match)))
    except (Damaged, LaterVersion) as error:
        said = _(
            "This browser’s record of the match cannot be used: {why}. "
            "Clear this site’s data in the browser’s settings, and join again to watch."
        )
        raise UserError(said.format(why=_(str(error)))) from error
