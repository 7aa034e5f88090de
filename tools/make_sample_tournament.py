"""Plays a small simulated tournament, and keeps an archive and an unfinished data folder as samples."""

import shutil
from pathlib import Path

from tests.faults.tournaments import hall, judge_tournament, opened

SAMPLES = Path(__file__).parent.parent / "tests" / "samples"


def main() -> None:
    with hall() as world:
        ann = opened(world, 4, 2, 2)[0]
        world.run(lambda: ann.tournament.round == 2)
        for part in "identities", "tournaments":
            shutil.copytree(ann.path / part, SAMPLES / "tournament-folder-1" / part)
        judge_tournament(world)
        shutil.copy(ann.standings[-1].archive, SAMPLES / "tournament-1.zip")


if __name__ == "__main__":
    main()
