"""Rebuilds the bots' stored strategies: `python -m tools.bots.train [GAME...]`."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from p2pliar import bots
from p2pliar.bots.stored import FILE_NAME, pack

GAMES = ["lair", "dice", "poker"]


def main(games: list[str]) -> None:
    if not set(games) <= set(GAMES):
        sys.exit(f"The games are: {', '.join(GAMES)}. Name some of them, or none.")
    if not (find_spec("numpy") and find_spec("numba")):
        sys.exit("Training needs numpy and numba. Install them with: pip install -e '.[train]'")
    for game in games or GAMES:
        print(f"Training {game}...", flush=True)
        data = pack(dict(sorted(import_module(f"{__package__}.{game}").tables().items())))
        path = Path(bots.__file__).parent / game / FILE_NAME
        path.write_bytes(data)
        print(f"Wrote {len(data):,} bytes to {path}")


if __name__ == "__main__":
    main(sys.argv[1:])
