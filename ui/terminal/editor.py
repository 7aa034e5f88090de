"""Turns keystrokes into lines."""

import re
from dataclasses import dataclass

_LONGEST_LINE = 4000
_RULES_KEYS = ("\x1bOP", "\x1b[11~", "\x1b[[A")  # F1, as various terminals send it.
_UNFINISHED_ESCAPE = re.compile(r"\x1b(O|\[\[|\[[0-9;?]{0,16})?")


@dataclass(frozen=True)
class Typed:
    text: str
    begun: float
    """When its first key was pressed. It cannot be the answer to anything asked later."""


class Editor:
    def __init__(self) -> None:
        self.text = ""
        self._begun = 0.0
        self._escape = ""
        self._previous = ""

    def press(self, key: str, when: float) -> Typed | None:
        """A whole line, if this key ends one."""
        previous, self._previous = self._previous, key
        if not self.text:
            self._begun = when
        if self._escape == "\x1b" and key not in "[O":
            self._escape = ""
        if key == "\x1b" or (self._escape and key.isprintable()):
            return self._escaped(key, when)
        self._escape = ""
        if key == "\r" or (key == "\n" and previous != "\r"):
            text, self.text = self.text, ""
            return Typed(text.strip(), self._begun)
        self._edit(key)
        return None

    def _escaped(self, key: str, when: float) -> Typed | None:
        """Arrows and function keys arrive as sequences, none of which belongs in the line."""
        sequence = key if key == "\x1b" else self._escape + key
        self._escape = sequence if _UNFINISHED_ESCAPE.fullmatch(sequence) else ""
        return Typed("rules", when) if sequence in _RULES_KEYS else None

    def _edit(self, key: str) -> None:
        match key:
            case "\x03":  # Ctrl-C, where the system leaves it to us.
                raise KeyboardInterrupt
            case "\x04" | "\x1a" if not self.text:  # Ctrl-D, or Ctrl-Z on Windows.
                raise EOFError
            case "\x7f" | "\b":
                self.text = self.text[:-1]
            case "\x15":  # Ctrl-U
                self.text = ""
            case "\x17":  # Ctrl-W
                self.text = self.text[: self.text.rstrip().rfind(" ") + 1]
            case _ if (key >= " " or key == "\t") and key != "\ufeff" and len(self.text) < _LONGEST_LINE:
                self.text += key
