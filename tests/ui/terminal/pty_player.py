"""The real program under a pseudo-terminal, and somebody typing at it."""

import os
import re
import select
import subprocess
import sys
import time

from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config

PATIENCE_SECONDS = 60
ESCAPE = re.compile(r"\x1b\[[\d;?]*[A-Za-z]")


def command_for(folder, name, *words):
    """Its bots do not pause, and its traffic stays on loopback."""
    with DesktopClient(Config(data_dir=folder, bind="127.0.0.1", port=0, mdns=False)) as client:
        client.change_settings(bot_pause_ms=0)
    flags = ["--name", name, "--data-dir", str(folder), "--bind", "127.0.0.1", "--port", "0", "--no-mdns"]
    return [sys.executable, "-m", "ui.cli", *words, *flags, "--play", "terminal"]


class PtyPlayer:
    def __init__(self, command, **environment):
        self.keys, self.terminal = os.openpty()
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"} | environment
        self.process = subprocess.Popen(
            command, stdin=self.terminal, stdout=self.terminal, stderr=self.terminal, env=environment
        )
        self.raw = b""
        self._unread = b""

    def type(self, line):
        os.write(self.keys, f"{line}\r".encode())

    def expect(self, pattern):
        """Waits for the pattern in what has come since the last one."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (
            found := re.search(pattern, text := ESCAPE.sub("", self._unread.decode(errors="surrogateescape")))
        ):
            if select.select([self.keys], [], [], 0.2)[0]:
                data = os.read(self.keys, 65536)
                self.raw += data
                self._unread += data
            else:
                running = self.process.poll() is None and time.monotonic() < deadline
                assert running, f"no {pattern!r} after:\n{self.raw[-2000:].decode(errors='replace')}"
        self._unread = text[found.end() :].encode(errors="surrogateescape")
        return found

    def play_to_the_end(self):
        """Always takes the first choice."""
        while (cue := self.expect(r"\(y/n\)|  1\) |What next\?")[0]) != "What next?":
            self.type("y" if cue == "(y/n)" else "1")
            self.expect(r"> [y1]\r\n")

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.keys)
        os.close(self.terminal)
