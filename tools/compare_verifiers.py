"""Has the product and the second verifier judge the same random matches and forged copies of them."""

import sys
from argparse import ArgumentParser
from collections import Counter

from tests.vectors.random_matches import GAMES, all_answers


def main() -> int:
    parser = ArgumentParser(prog="python -m tools.compare_verifiers", description=__doc__)
    parser.add_argument("first", nargs="?", type=int, default=0, help="the first seed")
    parser.add_argument("count", nargs="?", type=int, default=100, help="how many matches")
    parser.add_argument("--protocol", type=int, choices=(1, 2), default=2, help="the matches' version")
    parser.add_argument("--game", choices=sorted(set(GAMES)), help="by default all, and mostly Lair")
    arguments = parser.parse_args()
    verdicts: Counter[str] = Counter()
    differing = set()
    for seed in range(arguments.first, arguments.first + arguments.count):
        for first, second in all_answers(
            seed, arguments.protocol, [arguments.game] if arguments.game else GAMES
        ):
            verdicts[first["verdict"]] += 1
            if first != second:
                differing.add(seed)
                print(f"seed {seed}:\n  product {first}\n  second  {second}", flush=True)
    print(f"{arguments.count} matches, {verdicts.total()} audits: {dict(verdicts)}")
    print(f"the verifiers differ on the seeds {sorted(differing)}" if differing else "the verifiers agree")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
