"""How many meetings the pairing repeats, against the fewest that each round could have had."""

from argparse import ArgumentParser

from tests.tournament.drawing import charter_of, fewest_repeats, meetings, on_paper, repeats

SHAPES = ((8, 2, 5), (8, 4, 3), (14, 2, 5), (14, 4, 5), (32, 2, 5), (32, 4, 5))


def main(count: int) -> None:
    print(f"The mean of {count} tournaments with random results.\n\nentrants  seats  rounds  repeats  fewest")
    for entrants, seats, rounds in SHAPES:
        made = fewest = 0
        for seed in range(count):
            for sheet, round in on_paper(charter_of(seats=seats, rounds=rounds), entrants, seed):
                met, sizes = meetings(sheet.played), [len(table.players) for table in round.tables]
                made += repeats(met, round)
                fewest += fewest_repeats(met, range(entrants), sizes, repeats(met, round))
        print(f"{entrants:8}{seats:7}{rounds:8}{made / count:9.2f}{fewest / count:8.2f}", flush=True)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=50)
    main(parser.parse_args().count)
