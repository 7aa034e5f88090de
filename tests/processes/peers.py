"""Real `p2pliar` processes on loopback, spoken to by JSON lines."""

import json
import subprocess
import sys
import threading
from queue import Empty, Queue
from random import Random

from p2pliar.audit import audit_files
from p2pliar.protocol.entries import read_entry
from p2pliar.storage.journal import read_journal
from tests.p2pliar.desktop.driving import until

COMMAND = (sys.executable, "-m", "ui.cli")
LOOPBACK = ("--bind", "127.0.0.1", "--no-mdns")
PATIENCE = 150


class Peer:
    def __init__(self, folder, arguments, command=COMMAND, network=LOOPBACK, **popen):
        self.folder = folder
        self.events = []
        self._lines = Queue()
        self._errors = []
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        self.process = subprocess.Popen(
            [*command, *arguments, *network, "--data-dir", str(folder)], **pipes, **popen
        )
        self._readers = [
            threading.Thread(target=self._read, args=(self.process.stdout, self._lines.put), daemon=True),
            threading.Thread(target=self._read, args=(self.process.stderr, self._errors.append), daemon=True),
        ]
        for reader in self._readers:
            reader.start()

    @property
    def errors(self):
        return b"".join(self._errors).decode()

    def next(self, *kinds):
        """The next event of one of these kinds."""
        while True:
            try:
                line = self._lines.get(timeout=PATIENCE)
            except Empty:
                raise AssertionError(f"no {kinds} came; standard error has: {self.errors}") from None
            assert line, f"it exited with {self.exit_code()} before {kinds}: {self.errors}"
            self.events.append(json.loads(line))
            if self.events[-1]["event"] in kinds:
                return self.events[-1]

    def poll(self, *kinds):
        """Takes in what has come so far, up to an event of one of these kinds. Returns that, if it came."""
        while not self._lines.empty() and (line := self._lines.get()):
            self.events.append(json.loads(line))
            if self.events[-1]["event"] in kinds:
                return self.events[-1]
        return None

    def write(self, line):
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()

    def write_move(self, ask, index):
        self.write(json.dumps(ask["moves"][index]))

    def says(self, words):
        until(lambda: words in self.errors)

    def play_out(self, ask=None):
        """Answers at random, and returns the `end` event."""
        random, event = Random(1), ask or self.next("ask", "end")
        while event["event"] == "ask":
            self.write(json.dumps(random.choice(event["moves"])))
            event = self.next("ask", "end")
        return event

    def exit_code(self):
        code = self.process.wait(PATIENCE)
        for reader in self._readers:
            reader.join(PATIENCE)
        assert "Traceback" not in self.errors
        return code

    def kill(self):
        self.process.kill()
        self.process.wait()

    @staticmethod
    def _read(stream, keep):
        with stream:
            for line in stream:
                keep(line)
        keep(b"")


class Party:
    """Starts peers, each with a data folder under its name, and ends those that are left."""

    def __init__(self, root, network=LOOPBACK):
        self._network = network
        self._root = root
        self._peers = []
        self.invite = None
        self.port = None
        self.url = None

    def start(self, folder, *arguments, play="bot", **popen):
        # Whoever resumes listens where they did before, and so can be found by others who resume.
        arguments += () if arguments[0] == "resume" else ("--port", "0")
        self._peers.append(
            Peer(self._root / folder, [*arguments, "--play", play], network=self._network, **popen)
        )
        return self._peers[-1]

    def host(self, game, seats, *flags, play="bot", **popen):
        peer = self.start(
            "Host", "host", game, "--seats", str(seats), "--name=Host", *flags, play=play, **popen
        )
        lobby = peer.next("lobby")
        self.invite, self.port, self.url = lobby["invite"], lobby["port"], lobby.get("url")
        return peer

    def join(self, name, *flags, play="bot", where=None, **popen):
        return self.start(name, "join", where or self.invite, "--name", name, *flags, play=play, **popen)

    def resume(self, peer, *flags, play="bot", **popen):
        return self.start(peer.folder.name, "resume", *flags, play=play, **popen)

    def close(self):
        for peer in self._peers:
            peer.kill()
            peer.process.stdin.close()


def record_of(peer):
    (record,) = (peer.folder / "records").iterdir()
    return record


def own_entries(path, name):
    record = read_journal(path)
    peer = [member.name for member in record.charter.members].index(name)
    return [entry for entry in record.entries if read_entry(record.charter, entry).message.sender == peer]


def agreed_end(*peers):
    """All exit cleanly with one result, and their records together audit as valid. Returns that report."""
    ends = [
        peer.events[-1] if peer.events[-1:] and peer.events[-1]["event"] == "end" else peer.next("end")
        for peer in peers
    ]
    assert [peer.exit_code() for peer in peers] == [0] * len(peers)
    assert len({(end["match"], tuple(end["winners"]), end["why"]) for end in ends}) == 1, ends
    (report,) = audit_files([end["record"] for end in ends[:3]])
    assert (report.verdict, report.match) == ("valid", ends[0]["match"])
    assert list(report.winners) == ends[0]["winners"]
    assert len(report.recorders) == len(ends[:3])
    return report
