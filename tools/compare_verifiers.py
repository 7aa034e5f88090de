"""Has the product and the second verifier judge the same random matches, and lists where they differ."""

import operator
import sys
from argparse import ArgumentParser

from tests.vectors.random_matches import both_answers, random_table


def main() -> int:
    parser = ArgumentParser(prog="python -m tools.compare_verifiers", description=__doc__)
    parser.add_argument("first", nargs="?", type=int, default=0, help="the first seed")
    parser.add_argument("count", nargs="?", type=int, default=100, help="how many matches")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.first + arguments.count)
    differing = [seed for seed in seeds if operator.ne(*both_answers(random_table(seed)))]
    print(f"{len(seeds)} matches; the verifiers differ on the seeds {differing}")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
