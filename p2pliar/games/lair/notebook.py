"""Fills a notebook from the public ledger and from what one onlooker's sight shows, and from nothing else."""

from collections.abc import Mapping, Sequence

from p2pliar.games.lair.cards import cards_of, partner_of
from p2pliar.games.lair.notes import CardNote, Notebook, Source
from p2pliar.games.lair.outlooks import outlook_of
from p2pliar.games.lair.state import LairState
from p2pliar.games.lair.trail import SeenHandover, Trail
from p2pliar.games.lair.whereabouts import Whereabouts
from p2pliar.games.values import Sight


def fill_notebook(
    game: LairState, you: int | None, sight: Sight, told: Mapping[str, bool], characters: Sequence[int | None]
) -> Notebook:
    """`told` holds the truths that the onlooker was told, and `characters` those that it knows, by seat."""
    ledger = game.ledger
    pairs = len(game.true_faces) if ledger.origins else 0
    where = Whereabouts(game, sight)
    known = _by_characters(game, where, characters) if game.rules.characters_fix_deal else {}
    for card, truth in told.items():
        known[partner_of(card)] = not truth, Source.PARTNER
    for card, source in ledger.proven.values():
        known[card], known[partner_of(card)] = (True, source), (False, source)
    source = Source.OPEN if len(told) > game.rules.hand else Source.DEALT
    known.update({card: (truth, source) for card, truth in told.items()})

    def note(card: str) -> CardNote:
        truth, source = known.get(card, (None, None))
        dealt_to = tuple(sorted(where.dealt_to(card)))
        return CardNote(card, truth, source, *where.spot(card), dealt_to, ledger.steps.get(card, ()))

    notes = tuple(note(card) for pair in range(pairs) for card in cards_of(pair))
    outlooks = (
        tuple(
            outlook_of(claim, game.rules, notes, you, game.seats_in, characters[you])
            for claim in game.rules.claims
        )
        if notes and you is not None and you not in game.out
        else ()
    )
    orders = tuple(game.laying_order), tuple(game.reclaim_order)
    return Notebook(notes, *orders, ledger.history, outlooks, _trail(game, sight, told))


def _trail(game: LairState, sight: Sight, told: Mapping[str, bool]) -> Trail:
    handovers = tuple(
        SeenHandover(
            each.liar,
            each.victor,
            len(each.before),
            frozenset(filter(None, map(sight, each.before + each.after))),
            sight(each.taken),
        )
        for each in game.ledger.handovers
    )
    return Trail(tuple(game.dealt), frozenset(told), tuple(game.ledger.shifts.items()), handovers)


def _by_characters(
    game: LairState, where: Whereabouts, characters: Sequence[int | None]
) -> dict[str, tuple[bool, Source]]:
    """An owner is dealt one card of each pair about it, true or false as the option says."""
    owner_gets = game.rules.characters == "own-truths"
    known = {}
    for owner, character in enumerate(characters):
        for pair in () if character is None else game.rules.pairs_about(character):
            for card in cards_of(pair):
                dealt_to = where.dealt_to(card)
                if dealt_to and owner not in dealt_to:
                    truth = not owner_gets
                elif owner_gets and dealt_to == {owner}:
                    truth = True
                else:
                    continue
                known[card] = truth, Source.CHARACTER
                known[partner_of(card)] = not truth, Source.CHARACTER
    return known
