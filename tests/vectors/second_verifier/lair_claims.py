"""The claims of Liar's Lair (docs/lair.md and docs/scripts.md). Each returns whether it holds."""

from contextlib import suppress

from .lair_deal import tags_carried
from .steps import GivenUp


def on_offer(options):
    claims = [unprovable] if options["edition"] == "standard" else [all_truth, stalemate]
    return (
        claims
        + [absolution] * (options["absolution"] == "on")
        + [identity] * (options["characters"] == "secret")
    )


def tags(game, tag, seats):
    column = 1 + tags_carried(game.options).index(tag)
    return [row[column] for seat in seats for row in game.hands[seat]]


def unprovable(game, seat):
    faces = yield from game.show(game.hands[seat], seat)
    pairs = {face[:-1] for face in faces}
    if len(pairs) < len(faces):
        return False
    for other in game.seats_in(seat)[1:]:
        with suppress(GivenUp):
            if (yield from challenge(game, other, seat)) in pairs:
                return False
    if seat not in game.seats_in():
        raise GivenUp
    return True


def challenge(game, seat, claimant):
    """The pair of the truth that the seat shows, if it shows one."""
    hand = game.hands[seat]
    if choice := (yield from game.persist(lambda: game.ask(seat, 1 + len(hand)), seat, claimant)):
        face, true = yield from game.turn_over(hand[choice - 1], seat, claimant)
        if true:
            return face[:-1]
        game.put_out(seat)
    return None


def all_truth(game, seat):
    return (
        yield from game.persist(lambda: game.all_are([row[-1] for row in game.hands[seat]], "true"), seat)
    )


def stalemate(game, seat):
    def count():
        names = ["pair"] if "pair" in tags_carried(game.options) else ["need", "offer"]
        return game.count_equal(*(tags(game, name, game.seats_in()) for name in names))

    return (yield from game.persist(count, seat)) == 0


def count_offered(game, seat, wanted):
    return game.persist(lambda: game.count_equal(wanted, tags(game, "offer", game.seats_in(seat)[1:])), seat)


def absolution(game, seat):
    return (yield from count_offered(game, seat, tags(game, "need", [seat]))) == len(game.hands[seat])


def identity(game, seat):
    (character,) = yield from game.persist(lambda: game.reveal([game.secrets[seat]]), seat)
    c, h = int(character.split()[1]), game.options["hand"] // 2
    return (yield from count_offered(game, seat, [game.hide(f"truth {c * h + k}") for k in range(h)])) == 0
