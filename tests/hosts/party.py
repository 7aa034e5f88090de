"""A match between real `p2pliar` processes, each on its own computer."""

import json
import random
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.hosts.network import ROOT, wait_for

P2PLIAR = Path(sys.executable).with_name("p2pliar")
PATIENCE = 240


def install_checkout(folder):
    """Into a fresh environment, with dependencies from pip's index. Returns the folder of its commands."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [folder / "bin" / "python", "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", ROOT], check=True)
    return folder / "bin"


def diagnosis(computer, *words, status="trouble", program=P2PLIAR):
    """What `doctor` says of the network, by check."""
    doctor = computer.start(program, "doctor", *words, "--json")
    doctor.finish()
    checks = [each for each in doctor.events[0]["checks"] if each["check"] != "display"]
    return {each["check"]: each["message"] for each in reversed(checks) if each["status"] == status}


class Party:
    """Plays random legal moves over JSON lines, and can hold them back to stop the match midway."""

    def __init__(self, network, program=P2PLIAR):
        self.network, self.program = network, program
        self.players = []
        self._chance = random.Random(0)
        self._lock = threading.Lock()
        self._allowed = float("inf")
        self._held = []

    def host(self, computer, game, seats, *flags):
        opener = self.start(computer, "host", game, "--seats", seats, *flags)
        return opener.expect("lobby")["invite"]

    def join(self, computer, *words):
        return self.start(computer, "join", *words)

    def seat(self, computers, *flags, game="dice", host_flags=()):
        """Everyone joins by invite."""
        invite = self.host(computers[0], game, len(computers), "--no-mdns", *flags, *host_flags)
        for computer in computers[1:]:
            self.join(computer, invite, "--no-mdns", *flags)

    def start(self, computer, *words):
        number = len(self.players)
        own = ["--name", f"Player {number}", "--data-dir", self.network.folder / f"data{number}"]
        play = [] if "--play" in words else ["--play", "json"]
        self.players.append(computer.start(self.program, *words, *own, *play, on_event=self._on_event))
        return self.players[-1]

    def hold_after(self, moves):
        self._allowed = moves

    def wait_until_held(self):
        wait_for(lambda: self._held, PATIENCE, self.explain)

    def release(self):
        with self._lock:
            self._allowed = float("inf")
            held, self._held = self._held, []
        for player, move in held:
            player.tell(move)

    def seconds_until_play_goes_on(self, since):
        def news():
            events = [event for player in self.players for event in player.events]
            return [each["at"] for each in events if each["at"] > since and each["event"] in ("ask", "end")]

        return min(wait_for(news, PATIENCE, self.explain)) - since

    def outage(self, seconds, cut, mend):
        """Breaks the network in mid-match. Returns how long play took to go on after the mend."""
        self.wait_until_held()
        cut()
        self.release()
        time.sleep(seconds)
        assert not any(event["event"] == "end" for player in self.players for event in player.events)
        mended = time.monotonic()
        mend()
        return self.seconds_until_play_goes_on(mended)

    def finish(self, players=None):
        """Checks that all end alike and that each record audits as valid. Returns the event stream."""
        players = players or self.players
        ends = [player.expect("end", PATIENCE) for player in players]
        assert [player.finish() for player in players] == [0] * len(players), self.explain()
        assert len({(end["match"], tuple(end["winners"])) for end in ends}) == 1, ends
        assert ends[0]["winners"], ends
        for end in ends:
            report = json.loads(self._audit(end["record"], "--json"))
            assert (report["verdict"], report["winners"]) == ("valid", end["winners"])
        return [json.loads(line) for line in self._audit(ends[0]["record"], "--events").splitlines()]

    def finish_with_nobody_dropped(self):
        reasons = [event["why"] for event in self.finish() if event["event"] == "out"]
        assert not any("drop" in why for why in reasons), reasons

    def explain(self):
        return "\n".join(player.explain() for player in self.players)

    def _audit(self, *words):
        done = subprocess.run([self.program, "audit", *words], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def _on_event(self, player, event):
        if event["event"] != "ask":
            return
        with self._lock:
            move = self._chance.choice(event["moves"])
            self._allowed -= 1
            if self._allowed < 0:
                self._held.append((player, move))
                return
        player.tell(move)
