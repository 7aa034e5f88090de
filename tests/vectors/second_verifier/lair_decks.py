"""The steps that come before Lair's deal ("Cards that people wrote" in docs/protocol-2.md)."""

from .encoding import Refused, Stream, decode, digest, number, require
from .steps import request

PAIR = (str, str)


def take_stock(game):
    charter, options = game.charter, game.options
    played = []
    if charter.clauses.keys() & {"party deck", "fresh cards"}:
        played = yield from game.persist(lambda: collect(game))
    if charter.deck:
        seed = yield from game.persist(lambda: game.coin(2**64))
        stream, rows = Stream("deck rows", number(seed)), []
        stale = [
            row for row in range(charter.deck[1]) if 2 * sum(row in each for each in played) > len(played)
        ]
        fresh = sorted(set(range(charter.deck[1])) - set(stale))
        for _ in range(len(game.owners) * options["hand"] // 2 + options["spare-pairs"]):
            pool = fresh or stale
            rows.append(pool.pop(stream.below(len(pool))))
        yield from game.persist(lambda: read_deck(game, rows))


@request
def collect(game):
    def read(peer, context, body):
        try:
            return set(decode(body, ([int], [PAIR]))[0][-200:])
        except Refused:
            return set()

    return list((yield from game.step(game.roster, read)).values())


@request
def read_deck(game, rows):
    _, size, root = game.charter.deck

    def read(peer, context, body):
        if body:
            (proven,) = decode(body, ([(PAIR, bytes)],))
            require(len(proven) == len(rows))
            for row, (pair, path) in zip(rows, proven, strict=True):
                require(len(path) == 32 * (size - 1).bit_length())
                node = digest("deck pair", pair)
                for at in range(0, len(path), 32):
                    sibling = path[at : at + 32]
                    node = digest("tree node", (sibling, node) if row >> at // 32 & 1 else (node, sibling))
                require(node == root)
        return bool(body)

    for peer in game.roster:
        if (yield from game.step([peer], read))[peer]:
            return
