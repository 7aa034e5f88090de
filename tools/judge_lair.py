"""Plays random Lair matches, and checks every move, view and notebook against the tests' own judge."""

from argparse import ArgumentParser

from tests.p2pliar.games.lair.judged_matches import check_all, judged_match


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.judge_lair", description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    arguments = parser.parse_args()
    seeds = range(arguments.first, arguments.last + 1)
    for seed in seeds:
        try:
            judged_match(seed, check_all)
        except AssertionError:
            print(f"seed {seed} fails")
            raise
    print(f"{len(seeds)} matches hold")


if __name__ == "__main__":
    main()
