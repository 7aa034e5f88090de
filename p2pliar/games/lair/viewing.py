"""Builds a view. Every hidden value is read through the onlooker's sight, so a view cannot hold more."""

from collections.abc import Iterable, Mapping

from p2pliar.games.lair.cards import card_number, partner_of
from p2pliar.games.lair.notebook import fill_notebook
from p2pliar.games.lair.rows import TRUE, character_number, faces
from p2pliar.games.lair.state import LairState
from p2pliar.games.lair.view import Card, Clash, LairView, SeatView, TableCard
from p2pliar.games.values import Hidden, Sight


def view_of(game: LairState, you: int | None, sight: Sight) -> LairView:
    all_open = bool(game.true_faces) and sight(game.true_faces[0]) is not None
    told = _told(game, you, sight, all_open)
    characters = [character_of(game, seat, sight) for seat in range(game.seats)]

    def cards(hidden: Iterable[Hidden]) -> tuple[Card, ...]:
        """All of the cards, or none."""
        seen = [sight(face) for face in hidden]
        known = sorted((card for card in seen if card), key=card_number)
        return tuple(Card(card, told.get(card)) for card in known) if len(known) == len(seen) else ()

    def hand(seat: int) -> tuple[Card, ...]:
        showing = game.trial and game.trial.seat == seat and game.trial.claim == "unprovable"
        return cards(faces(game.hands[seat])) if all_open or seat == you or showing else ()

    clash = None
    if now := game.clash:
        clash = Clash(now.truth, now.lie, now.victor, now.liar, hand(now.liar) or cards(now.offered))
    return LairView(
        you=you,
        rules=game.rules,
        phase=game.phase,
        round=game.round,
        starter=game.starter,
        turn=game.turn,
        quiet_rounds=game.quiet_rounds,
        sudden_death=game.sudden_death,
        characters=game.texts.characters if game.texts else (),
        pairs=game.texts.pairs if game.texts else (),
        seats=tuple(
            SeatView(
                game.out.get(seat),
                len(game.hands[seat]),
                hand(seat),
                characters[seat],
                seat in game.declared,
                game.declared.get(seat),
            )
            for seat in range(game.seats)
        ),
        table=tuple(TableCard(laid.card, told.get(laid.card), laid.seat) for laid in game.table),
        to_lay=tuple(game.to_lay),
        to_reclaim=tuple(game.to_reclaim),
        clash=clash,
        trial=game.trial,
        notebook=fill_notebook(game, you, sight, told, characters),
    )


def character_of(game: LairState, seat: int, sight: Sight) -> int | None:
    if seat not in game.secret_characters:
        return game.characters.get(seat)
    seen = sight(game.secret_characters[seat])
    return None if seen is None else character_number(seen)


def _told(game: LairState, you: int | None, sight: Sight, all_open: bool) -> Mapping[str, bool]:
    """The truths that the onlooker was told outright."""
    if all_open:
        truths = [str(sight(face)) for face in game.true_faces]
        return dict.fromkeys(truths, True) | dict.fromkeys(map(partner_of, truths), False)
    rows = () if you is None else game.dealt.get(you, ())
    seen = ((sight(row.face), sight(row.truth)) for row in rows)
    return {card: truth == TRUE for card, truth in seen if card and truth}
