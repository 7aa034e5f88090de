"""Lasting signing keys. A client at a table holds one alone, so no two can sign against each other."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from filelock import FileLock

from crypto.signing import SEED_SIZE, SigningKey
from languages import _
from p2pliar.storage.documents import StorageError, load, save
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.tickets import load_ticket, save_ticket, unfinished_records

MAX_IDENTITIES = 64


@dataclass(frozen=True)
class KeyFile:
    seed: bytes = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.seed) != SEED_SIZE:
            raise ValueError("the seed has the wrong size")


@dataclass(frozen=True)
class Identity:
    number: int
    key: SigningKey
    lock: FileLock

    def release(self) -> None:
        self.lock.release()


def key_of(folder: DataFolder, number: int = 1) -> SigningKey:
    """Made on first use."""
    path = _path(folder, number)
    stored = load(path, KeyFile) or folder.update(
        path, KeyFile, lambda found: found or KeyFile(secrets.token_bytes(SEED_SIZE))
    )
    with suppress(OSError):
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)
    return SigningKey(stored.seed)


def claim(folder: DataFolder, number: int) -> Identity | None:
    """None while another client holds it."""
    key = key_of(folder, number)
    with folder.alone():
        lock = folder.lock(f"identity-{number}")
    return None if lock is None else Identity(number, key, lock)


def is_free(folder: DataFolder, number: int) -> bool:
    """Looking means holding the lock for a moment, which no `claim` may mistake for use."""
    with folder.alone():
        lock = folder.lock(f"identity-{number}")
        if lock:
            lock.release()
    return lock is not None


def claim_free(folder: DataFolder) -> Identity:
    """The first identity, or for a second window at the same time the second, and so on."""
    for number in range(1, MAX_IDENTITIES + 1):
        if identity := claim(folder, number):
            return identity
    raise StorageError(
        _("{max_identities} clients already use {folder}. Close one, or use --data-dir.").format(
            max_identities=MAX_IDENTITIES, folder=folder.root
        )
    )


def renew_key(folder: DataFolder) -> None:
    """The first identity gets a new key. The old one moves to a free number, with its unfinished matches."""
    held = claim(folder, 1)
    if held is None:
        raise StorageError(
            _("Another p2pliar is at a table with the key in {folder}. Close it first.").format(
                folder=folder.root
            )
        )
    try:
        with folder.alone():
            spare = next(number for number in count(MAX_IDENTITIES + 1) if not _path(folder, number).exists())
            save(_path(folder, spare), load(_path(folder, 1), KeyFile))
            for record in unfinished_records(folder):
                if (ticket := load_ticket(folder, record)) and ticket.identity == 1:
                    save_ticket(folder, record, replace(ticket, identity=spare))
            save(_path(folder, 1), KeyFile(secrets.token_bytes(SEED_SIZE)))
    finally:
        held.release()


def own_keys(folder: DataFolder) -> frozenset[bytes]:
    keys = set()
    for path in folder.identities.glob("*.key"):
        with suppress(StorageError):
            if stored := load(path, KeyFile):
                keys.add(SigningKey(stored.seed).public)
    return frozenset(keys)


def _path(folder: DataFolder, number: int) -> Path:
    return folder.identities / f"{number}.key"
