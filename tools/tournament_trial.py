"""A tournament between real processes on loopback. All must agree, and so must the audit of each archive."""

import json
import subprocess
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from tests.browser.phones import Phone, offline_chromium
from tests.faults.world import NAMES
from tests.processes.peers import COMMAND, Party

PATIENCE = 3600.0


def trial(given: Namespace, root: Path, stack: ExitStack) -> None:
    party, started = Party(root), time.monotonic()
    stack.callback(party.close)
    waiting = ("--drop-after", str(given.drop_after))
    rules = [word for option in given.option for word in ("--option", option)]
    shape = (
        "--entrants",
        str(given.entrants),
        "--rounds",
        str(given.rounds),
        *(["--seats", given.seats] if given.seats else []),
    )
    organiser = party.start("Host", "tournament", "host", given.game, "--name=Host", *shape, *rules, *waiting)
    lobby = organiser.next("lobby")
    party.invite = lobby["invite"]
    guests = {}
    for name in NAMES[: given.entrants - 1 - given.phone]:
        early = given.mishaps and name == NAMES[1]
        guests[name] = party.join(name, *waiting, *["--leave-after", "1"] * early)
    phone = (
        Phone(stack.enter_context(offline_chromium()), "Phone").join(lobby["url"]) if given.phone else None
    )
    stayers = [organiser, *guests.values()]
    if given.mishaps:
        _play(phone, stayers, lambda: any(_printed(each, "start") for each in stayers))
        stayers.append(party.join("Late", *waiting))
        if phone:
            phone.page.reload()
        _play(phone, stayers, lambda: any(len(_printed(each, "start")) > 1 for each in stayers))
        organiser.kill()
        stayers = [each for each in stayers if each not in (organiser, guests[NAMES[1]])]
    _play(phone, stayers, lambda: all(_printed(each, "standings") for each in stayers))
    endings = [_printed(each, "standings")[0] for each in stayers]
    print(f"{len(endings)} entrants finished after {time.monotonic() - started:.0f} s")
    players = endings[0]["players"]
    assert all((each["finish"], each["players"]) == ("complete", players) for each in endings), endings
    assert [each.exit_code() for each in stayers] == [0] * len(stayers)
    if given.mishaps:
        assert _printed(guests[NAMES[1]], "standings")[0]["finish"] == "withdrawn"
        assert next(each for each in players if each["name"] == "Late")["played"]
    archives = [each["archive"] for each in endings]
    if phone:
        archives.append(_saved_archive(phone, root, players))
    for archive in archives[0], archives[-1]:
        audit = subprocess.run([*COMMAND, "audit", "--json", archive], capture_output=True, check=True)
        assert json.loads(audit.stdout)["players"] == players
    subprocess.run([*COMMAND, "audit", archives[0]], check=True)


def _printed(peer: Any, kind: str) -> list[dict[str, Any]]:
    peer.poll()
    return [event for event in peer.events if event["event"] == kind]


def _play(phone: Any, peers: list[Any], until: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not until():
        assert time.monotonic() < deadline, "an endless wait"
        assert not any(each.process.poll() for each in peers), [each.errors[-300:] for each in peers]
        if phone:
            assert not phone.faults, phone.faults
            phone.step()
        time.sleep(0.2)


def _saved_archive(phone: Any, folder: Path, players: list[dict[str, Any]]) -> Path:
    """After checking that its screen shows the same standings."""
    with phone.page.expect_download() as download:
        phone.tap("Save the archive")
    shown = (
        phone.page.locator(".company .who b").all_inner_texts(),
        phone.page.locator(".company .tag").all_inner_texts(),
    )
    assert [(name, int(points.split()[0])) for name, points in zip(*shown, strict=True)] == [
        (each["name"], each["points"]) for each in players
    ]
    print(f"The phone made {phone.moves} moves")
    download.value.save_as(path := folder / "phone.zip")
    return path


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--entrants", type=int, default=9)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seats")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--drop-after", type=float, default=20)
    parser.add_argument("--phone", action="store_true", help="one entrant is a phone, in Chromium")
    parser.add_argument(
        "--mishaps",
        action="store_true",
        help="one comes late, one goes early, and the organiser dies in round 2",
    )
    with tempfile.TemporaryDirectory() as folder, ExitStack() as ending:
        trial(parser.parse_args(), Path(folder), ending)
