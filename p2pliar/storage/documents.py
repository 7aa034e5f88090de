"""Small versioned JSON files that hold one frozen dataclass each, and are replaced whole or not at all."""

import errno
import json
import os
import tempfile
from contextlib import suppress
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from languages import _, sentences
from p2pliar.errors import UserError
from p2pliar.storage.disk import patiently, sync, sync_folder

VERSION = 1
MAX_DOCUMENT = 8 * 1024 * 1024
T = TypeVar("T")


class StorageError(UserError):
    """The data folder could not be read or written."""


def cannot_write(path: Path, error: OSError) -> StorageError:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    cause = _("the disk is full") if full else (error.strerror or _("it failed")).lower()
    if error.errno in (errno.EEXIST, errno.ENOTDIR):
        cause = _("a file is in the way of the folder")
    step = _("Free some space.") if full else _("Check that folder, or name another with --data-dir.")
    return StorageError(sentences(_("Cannot write to {path}: {cause}.").format(path=path, cause=cause), step))


def load(path: Path, shape: type[T]) -> T | None:
    """None if there is no such file."""
    try:
        with patiently(lambda: path.open("rb")) as stream:
            content = json.loads(stream.read(MAX_DOCUMENT))
        version = _typed(int, _typed(dict, content).get("version"))
        if version > VERSION:
            raise StorageError(
                _("{path} is from a newer p2pliar and was left as it is. Upgrade to use it.").format(
                    path=path
                )
            )
        return cast(T, _typed(shape, content))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StorageError(
            _("Cannot read {path}: {cause}. Check its permissions.").format(path=path, cause=error.strerror)
        ) from error
    except (ValueError, TypeError, RecursionError) as error:
        raise StorageError(
            _("{path} is damaged and was left as it is. Restore it from a backup, or move it away.").format(
                path=path
            )
        ) from error


def save(path: Path, value: Any) -> None:
    """The file is readable by its owner only, and on disk when this returns."""
    content = json.dumps({"version": VERSION} | asdict(value), indent=1, default=bytes.hex) + "\n"
    draft = None
    try:
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        with open(descriptor, "wb") as stream:
            stream.write(content.encode())
            stream.flush()
            sync(descriptor)
        patiently(lambda: os.replace(draft, path))
    except OSError as error:
        if draft is not None:
            with suppress(OSError):
                os.unlink(draft)
        raise cannot_write(path, error) from error
    sync_folder(path.parent)


def _typed(shape: Any, value: Any) -> Any:
    if shape is bytes:
        return bytes.fromhex(value)
    if get_origin(shape) is tuple:
        return tuple(_typed(get_args(shape)[0], item) for item in _typed(list, value))
    if is_dataclass(shape):
        given, hints = _typed(dict, value), get_type_hints(shape)
        names = [field.name for field in fields(shape) if field.name in given]
        return cast(Any, shape)(**{name: _typed(hints[name], given[name]) for name in names})
    if type(value) is not shape:
        raise TypeError(f"expected {shape.__name__}")
    return value
