"""What a user is told about a fault in the program itself."""

import tempfile
import traceback
from contextlib import suppress
from pathlib import Path

from languages import _, sentences
from p2pliar.errors import UserError

FAULT_EXIT_CODE = 70


def as_user_error(error: BaseException, folder: Path | None = None) -> UserError:
    """The traceback goes to a file, for a report."""
    if isinstance(error, UserError):
        return error
    next_step = _("Please report it.")
    with suppress(OSError):
        descriptor, path = tempfile.mkstemp(prefix="p2pliar-fault-", suffix=".txt", dir=folder)
        with open(descriptor, "w", encoding="utf-8", errors="replace") as stream:
            traceback.print_exception(error, file=stream)
        next_step = _("Please report it, with the file {path}.").format(path=Path(path).resolve())
    said = _("p2pliar met a fault of its own ({fault}); any match is saved.")
    return UserError(sentences(said.format(fault=type(error).__name__), next_step), FAULT_EXIT_CODE)
