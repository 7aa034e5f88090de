"""python -m tools.chaos [MATCHES]: plays matches in which random coalitions sign plausible entries."""

import argparse

from tests.cheats.chaos import named_in


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.chaos", description=__doc__)
    parser.add_argument("matches", nargs="?", type=int, default=400)
    matches = parser.parse_args().matches
    named = sum(map(named_in, range(matches)))
    print(f"{matches} matches, {named} with a cheat named, none with an honest peer named or a crash.")


if __name__ == "__main__":
    main()
