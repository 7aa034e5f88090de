"""The archive's format: a zip file of the charter, the slips and one record a table, sealed by its holder."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO

from crypto import signing
from crypto.signing import PUBLIC_SIZE, SIGNATURE_SIZE, SigningKey
from languages import N_
from p2pliar.log.record import SUFFIX, Damaged, LaterVersion
from p2pliar.protocol.charter import LaterCharter
from p2pliar.protocol.wire import MAX_ARRAY, Malformed, decode, encode
from p2pliar.tournament.charter import TournamentCharter, read_charter
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.sheet import Fixture, ScoreSheet

MAX_ARCHIVE = 1024 * 1024 * 1024
"""Bytes, both packed and unpacked."""
MAX_MEMBERS = 1024
ZIP_MAGIC = b"PK\x03\x04"
_CHARTER = "charter"
_SEAL_LABEL = "tournament archive"  # Not translated: it is signed.
_SEAL_SIZE = 2 * (PUBLIC_SIZE + SIGNATURE_SIZE)


@dataclass(frozen=True)
class SlipBundle:
    slips: tuple[bytes, ...]


@dataclass(frozen=True)
class Unpacked:
    charter: TournamentCharter
    slips: tuple[bytes, ...]
    records: Mapping[str, bytes]
    """Every other member, by name."""
    holder: bytes | None
    """The key that sealed it, or None if the seal is broken."""


def archive_name(charter: TournamentCharter, when: str, identity: int = 1) -> str:
    """No text from a player goes into it."""
    return f"{when}-tournament-{charter.game}-{charter.id.hex()[:8]}{f'-{identity}' * (identity > 1)}.zip"


def bundles(slips: Sequence[bytes]) -> list[bytes]:
    starts = range(0, len(slips), MAX_ARRAY)
    return [encode(SlipBundle(tuple(slips[start : start + MAX_ARRAY]))) for start in starts]


def counted_tables(sheet: ScoreSheet | None) -> dict[str, Fixture]:
    """Those whose records an archive must hold, by the record's name there."""
    return {
        f"round-{round:02}-table-{number:02}{SUFFIX}": table
        for round, played in enumerate(sheet.played if sheet else (), 1)
        for number, table in enumerate(played.tables, 1)
        if table.result
    }


def archive_of(ledger: SlipLedger, records: Mapping[TableResult, bytes], key: SigningKey) -> bytes:
    members = {_CHARTER: encode(ledger.charter)}
    members |= {f"slips-{count}": bundle for count, bundle in enumerate(bundles(ledger.slips), 1)}
    for name, table in counted_tables(ledger.sheet).items():
        if table.result is not None and table.result in records:
            members[name] = records[table.result]
    return zipped(members, key)


def zipped(members: Mapping[str, bytes], key: SigningKey) -> bytes:
    """The zip file's comment is the seal: the holder's key, and its signature over every byte before."""
    stream = BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.comment = bytes(_SEAL_SIZE)
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    sealed = stream.getvalue()[:-_SEAL_SIZE]
    return sealed + (key.public + key.sign(_SEAL_LABEL, sealed)).hex().encode()


def unzipped(data: bytes) -> dict[str, bytes]:
    """In memory only, and no member is read beyond the size that the directory states. Raises `Damaged`."""
    with _as_damage(), zipfile.ZipFile(BytesIO(data)) as archive:
        listed = archive.infolist()
        if sum(each.file_size for each in listed) > MAX_ARCHIVE:
            # Not translated: a technical reason, which enters JSON.
            raise Damaged(f"it would unpack to over {MAX_ARCHIVE // 2**20} MiB")
        if len(listed) > MAX_MEMBERS or len({each.filename for each in listed}) < len(listed):
            raise Damaged(N_("it lists too many files, or one of them twice"))
        # Other methods unpack a whole block at once, whatever size is stated.
        if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in listed):
            raise Damaged(N_("it was packed again by another program"))
        return {each.filename: _member(archive, each) for each in listed}


def unpack_archive(data: bytes) -> Unpacked:
    """Checks only the packing. Raises `Damaged` or `LaterVersion`."""
    members = unzipped(data)
    if _CHARTER not in members:
        raise Damaged(N_("it is not a p2pliar tournament archive"))
    slips: list[bytes] = []
    try:
        charter = read_charter(members.pop(_CHARTER))
        for count in range(1, len(members) + 1):
            if (name := f"slips-{count}") in members:
                slips += decode(SlipBundle, members.pop(name)).slips
    except LaterCharter as error:
        raise LaterVersion(N_("it comes from a newer p2pliar, with a later kind of tournament")) from error
    except Malformed as error:
        # Not translated: a technical reason, which enters JSON.
        raise Damaged(f"its charter or its sheets are wrong: {error}") from error
    return Unpacked(charter, tuple(slips), members, _holder(data))


def _member(archive: zipfile.ZipFile, listed: zipfile.ZipInfo) -> bytes:
    with archive.open(listed) as stream:
        return stream.read(listed.file_size)


def _holder(data: bytes) -> bytes | None:
    sealed, comment = data[:-_SEAL_SIZE], data[-_SEAL_SIZE:].decode("latin-1")
    try:
        seal = bytes.fromhex(comment)
    except ValueError:
        return None
    key, signature = seal[:PUBLIC_SIZE], seal[PUBLIC_SIZE:]
    return key if seal.hex() == comment and signing.verify(key, _SEAL_LABEL, sealed, signature) else None


@contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except Damaged:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError) as error:
        raise Damaged(N_("it is no whole zip file: it was cut short or altered")) from error
