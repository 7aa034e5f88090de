"""A small bot for all three games, over `--play json`. It needs only the standard library.

python3 outside_bot.py host dice --seats 3 --bots 2
python3 outside_bot.py join INVITE --name Robin
python3 outside_bot.py simulate dice --bots json,sharp --seats 2 --matches 1000
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def play_dice(view: Json, moves: list[Json]) -> Json:
    """Bids no more than it expects there to be, and otherwise calls."""
    dice = [die for cup in view["dice"] for die in cup]  # A die out of sight is None.

    def margin(bid: Json) -> float:
        faces = {bid["face"], 1} if view["wild"] else {bid["face"]}
        expected = sum(die in faces for die in dice) + dice.count(None) * len(faces) / 6
        return float(expected - bid["count"])

    best = max(of_kind(moves, "bid"), key=margin, default=None)
    if best is not None and (margin(best) >= 0 or not view["bids"]):
        return best
    return of_kind(moves, "call")[0]


def play_lair(view: Json, moves: list[Json]) -> Json:
    """Prefers the cards that it was dealt as truths, and never claims or challenges."""
    cards = view["seats"][view["you"]]["hand"] + view["table"]
    truths = {card["card"] for card in cards if card["truth"]}
    safe = of_kind(moves, "pass") or [move for move in moves if move.get("card") in truths]
    return (safe or moves)[0]


def play_poker(view: Json, moves: list[Json]) -> Json:
    """Bets large, tells the truth and believes everything."""
    hand = view["hands"][view["seat"]]["cards"]
    truthful = [move for move in of_kind(moves, "name") if move["card"] in hand]
    large = [move for move in truthful or of_kind(moves, "show") if move["bet"] == "large"]
    return (large or of_kind(moves, "trust"))[0]


def of_kind(moves: list[Json], kind: str) -> list[Json]:
    return [move for move in moves if move["move"] == kind]


STRATEGIES = {"dice": play_dice, "lair": play_lair, "poker": play_poker}


def find_p2pliar() -> list[str]:
    if installed := shutil.which("p2pliar"):
        return [installed]
    in_checkout = Path(__file__).resolve().parent.parent / "run.py"
    if not in_checkout.exists():
        sys.exit("p2pliar is not on the PATH. Install it first.")
    return [sys.executable, str(in_checkout)]


def main() -> int:
    practice = sys.argv[1:2] == ["simulate"]
    command = [*find_p2pliar(), *sys.argv[1:], *([] if practice else ["--play", "json"])]
    client = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
    assert client.stdin and client.stdout
    start: Json = {}
    for line in client.stdout:
        event = json.loads(line)
        if event["event"] == "lobby":
            print("Invite:", event["invite"], flush=True)
        elif event["event"] == "start":
            start = event
        elif event["event"] == "ask":
            move = STRATEGIES[start["game"]](event["view"], event["moves"])
            print(json.dumps(move), file=client.stdin, flush=True)
        elif event["event"] == "end":
            outcome = "I won" if start.get("you") in event["winners"] else "I did not win"
            record = "" if practice else f" The record is {event['record']}"
            print(f"{outcome} ({event['why']}).{record}")
    return client.wait()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:  # It reaches p2pliar too, which saves the match.
        sys.exit(130)
