"""The deal of Liar's Lair, up to the escrow (docs/scripts.md)."""


def tags_carried(options):
    absolution = options["absolution"] == "on"
    carried = {
        "pair": options["edition"] == "original" and not absolution,
        "offer": absolution or options["characters"] == "secret",
        "need": absolution,
    }
    return [tag for tag in carried if carried[tag]]


def runs(items, length):
    return [tuple(items[at : at + length]) for at in range(0, len(items), length)]


def deal(game):
    """Returns the hands and the secret characters, by seat."""
    seats, options, hide = game.seats_in(), game.options, game.hide
    n, h, characters = len(seats), options["hand"] // 2, options["characters"]
    yield from game.coin(2**64)
    faces = yield from game.flip([(f"{p}a", f"{p}b") for p in range(n * h + options["spare-pairs"])])

    def deck(side, **words):
        tags = [words[tag] for tag in tags_carried(options)]
        return [(pair[side], *(hide(f"{tag} {p}") for tag in tags)) for p, pair in enumerate(faces)]

    def marked(rows, truth):
        return [(*row, hide(truth)) for row in rows]

    truths = deck(0, pair="pair", offer="truth", need="nothing")
    lies = deck(1, pair="pair", offer="lie", need="truth")
    secrets = []
    if options["mix"] == "random":
        (mixed,) = yield from game.shuffle(marked(truths, "true") + marked(lies, "false"))
        hands = runs(mixed, 2 * h)
    else:
        if characters == "own-truths":
            piles, lies = (yield from game.shuffle(*runs(lies, h))), [[] for _ in seats]
            for c, pile in enumerate(piles):
                for k, row in enumerate(pile):
                    lies[(c + 1 + k % (n - 1)) % n].append(row)
        elif characters == "own-lies":
            (truths,), lies = (yield from game.shuffle(truths)), runs(lies, h)
        elif characters == "secret":
            wide = [sum(rows, (hide(f"character {c}"),)) for c, rows in enumerate(runs(lies, h))]
            truths, wide = yield from game.shuffle(truths, wide)
            secrets, lies = [row[0] for row in wide], [runs(row[1:], len(lies[0])) for row in wide]
        else:
            truths, lies = yield from game.shuffle(truths, lies)
            lies = runs(lies, h)
        hands = [marked(runs(truths, h)[i], "true") + marked(lies[i], "false") for i in range(n)]
    yield from game.escrow()
    return {seat: list(hands[i]) for i, seat in enumerate(seats)}, dict(zip(seats, secrets, strict=False))
