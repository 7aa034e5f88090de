"""Measures each preset with `casual` bots: lengths, the first loser's wait, and each seat's share of wins."""

import argparse
from collections import Counter
from dataclasses import dataclass
from statistics import median, quantiles

from p2pliar.games import spec_of
from p2pliar.games.base import GameSpec
from p2pliar.games.values import End, Options, Out, Start
from p2pliar.simulation import simulate

TABLES = (
    ("lair", 4),
    ("lair", 6),
    ("lair", 8),
    ("dice", 4),
    ("dice", 6),
    ("dice", 8),
    ("dice", 10),
    ("poker", 2),
)


@dataclass(frozen=True)
class Lengths:
    matches: list[int]
    waits: list[int]
    """From the first seat's going out to the end."""
    wins: Counter[int]

    @property
    def nine_in_ten(self) -> float:
        return quantiles(self.matches, n=10, method="inclusive")[-1]


def measure(spec: GameSpec, seats: int, options: Options, matches: int, seed: int = 1) -> Lengths:
    found, count, first_out = Lengths([], [], Counter()), 0, None
    for event in simulate(spec, spec.defaults | dict(options), ["casual"] * seats, matches, seed):
        if isinstance(event, Start):
            count, first_out = 0, None
        elif isinstance(event, Out) and first_out is None:
            first_out = count
        elif isinstance(event, End):
            found.matches.append(count)
            found.waits.append(0 if first_out is None else count - first_out)
            found.wins.update(event.winners)
        count += event.kind in spec.pace.counted
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--preset", choices=("party", "classic"), default="party")
    arguments = parser.parse_args()
    print("| table | median | estimate | nine in ten | first loser's wait | wins by seat, % |")
    for game, seats in TABLES:
        spec = spec_of(game)
        options = spec.defaults | dict(spec.pace.party(seats) if arguments.preset == "party" else {})
        found = measure(spec, seats, options, arguments.matches)
        shares = " ".join(f"{100 * found.wins[seat] / arguments.matches:.0f}" for seat in range(seats))
        figures = (
            median(found.matches),
            spec.pace.decisions(seats, options),
            found.nine_in_ten,
            median(found.waits),
        )
        print(f"| {game}, {seats} | {' | '.join(f'{each:.0f}' for each in figures)} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
