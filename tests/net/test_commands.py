"""`doctor` and `relay`, as the command line runs them."""

import argparse
import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from net.interfaces import interfaces
from p2pliar.doctor import Diagnosis
from p2pliar.errors import UserError
from tests.net.support import in_room
from ui.cli import doctor, relay

OFFLINE = ["--bind", "127.0.0.1", "--no-mdns"]


def run(command, *words):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    return command.run(parser.parse_args(words))


@pytest.fixture
def examine(monkeypatch, capsys):
    monkeypatch.setattr(doctor, "probe_display", lambda: Diagnosis("display", "trouble", "No display."))

    async def examine(*words):
        code = await asyncio.to_thread(run, doctor, *map(str, words), "--json", *OFFLINE)
        report = json.loads(capsys.readouterr().out)
        assert code == (0 if report["ok"] else 1)
        return report["troubles"], " ".join(check["message"] for check in report["checks"])

    return examine


@in_room
async def test_doctor_names_the_kind_of_trouble(room, examine, monkeypatch):
    host, newer = await room.host(private=True), await room.host(version=2)
    invite = host.mesh.invite()
    for where, troubles, words in [
        (invite, [], "can be joined"),
        (invite.contact.addresses[0], ["table"], "is private"),
        (str(invite)[:-3], ["address"], "damaged"),
        (room.closed_port(), ["address"], "No table is open"),
        (newer.mesh.invite(), ["version"], "You should upgrade"),
    ]:
        found, text = await examine(where)
        assert found == troubles
        assert words in text
    assert (await examine())[0] == ["display"]
    assert host.received == []


@in_room
async def test_a_report_holds_nothing_that_was_typed_and_no_name_or_address(room, examine, capsys):
    invite = (await room.host(private=True)).mesh.invite()
    ours = [str(each.ip) for each in interfaces()] + [socket.gethostname() + ".", str(Path.home())]
    for where, gist in [
        (str(invite), "table: ok (loopback IPv4: answers)"),
        (f"http://{invite.contact.addresses[0]}/#{invite}", "table: ok"),
        (str(invite)[:-1], "DamagedInvite"),
        (str(invite)[5:], "address: trouble"),
        ("secret-pc.example", "BeyondLoopback"),
        (str(room.closed_port()), "NothingThere"),
    ]:
        await asyncio.to_thread(run, doctor, where, "--report", *OFFLINE)
        report = capsys.readouterr().out
        assert gist in report and "zeroconf 0." in report
        pieces = [where[start : start + 8] for start in range(len(where) - 7)]
        assert [secret for secret in pieces + ours if secret in report] == []


def test_doctor_finds_that_there_is_no_display(monkeypatch):
    if sys.platform != "linux":
        pytest.skip("only X11 can be taken away")
    monkeypatch.delenv("DISPLAY", raising=False)
    finding = doctor.probe_display()
    assert finding.status == "trouble"
    assert "no display" in finding.message


@pytest.mark.parametrize(
    ("flags", "words"), [([], "A window can open"), (["-extension", "GLX"], "OpenGL 3.3 is missing")]
)
def test_doctor_tells_a_good_display_from_one_without_opengl(monkeypatch, flags, words):
    if not shutil.which("Xvfb"):
        pytest.skip("needs Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "64x64x24", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", ":" + server.stdout.readline().strip())
            assert words in doctor.probe_display().message
        finally:
            server.terminate()


@pytest.mark.parametrize("command", [doctor, relay])
def test_a_wrong_bind_is_one_sentence(command, examine):
    with pytest.raises(UserError, match="--bind needs an IP address") as caught:
        run(command, "--bind", "den-pc")
    assert caught.value.exit_code == 2


@in_room
async def test_the_relay_command_carries_a_table_and_stops_cleanly(room, examine):
    script = "from tests.net.test_commands import *; run(relay, '--bind', '127.0.0.1', '--port', '0')"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0]
            host = await room.host(relay=address, advertise=(str(room.closed_port()),))
            assert f"relay {address}: answers" in (await examine(host.mesh.invite()))[1]
        finally:
            process.terminate()
    assert process.returncode == 0 or os.name == "nt"


def test_a_relay_refuses_more_connections_than_the_system_can_watch(monkeypatch):
    monkeypatch.setattr("p2pliar.relay.MOST_CONNECTIONS", 400)
    with pytest.raises(UserError, match="can hold 400"):
        run(relay, "--bind", "127.0.0.1", "--port", "0", "--max-connections", "401")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_a_relay_makes_room_for_its_connections():
    script = """
from resource import *
from p2pliar.relay import RelayLimits, serve
setrlimit(RLIMIT_NOFILE, (256, 1000))
serve("127.0.0.1", 0, RelayLimits(), lambda _: exit(getrlimit(RLIMIT_NOFILE)[0] < 800))
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=120).returncode == 0
