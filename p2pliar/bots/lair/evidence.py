"""How well a guess about one pair explains the way that others have handled its cards.

Players who know a pair mostly lay its lie only where it cannot be caught, catch it whenever they can, and
reclaim its truth. No behaviour is ruled out, so a bluff misleads but never breaks the beliefs.
"""

from collections.abc import Sequence

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.notes import Action, CardNote, Sighting, Source
from p2pliar.games.lair.view import LairView

# The chances that a seat lays a given card: if it knows it true, knows it false, or knows neither.
LAID_SAFELY = 0.08, 0.55, 0.4
LAID_BEFORE_FEW = 0.33, 0.09, 0.1
LAID_BEFORE_MANY = 0.33, 0.025, 0.08
LAID_UNCLEAR = 0.3, 0.2, 0.2
RECLAIMED = 1.5, 0.3, 1.0
MISSED_CATCH = 0.04


def story_of(first: CardNote, second: CardNote) -> list[Sighting]:
    """The steps of both cards in order of time."""
    stage = {Action.RECLAIMED: 1, Action.SHOWN: 2}
    steps = first.steps + second.steps
    return sorted(steps, key=lambda step: (step.round, stage.get(step.action, 0), -len(step.followers)))


def known_to_all(view: LairView, note: CardNote) -> bool:
    return view.rules.characters == "own-truths" or note.source in (Source.CONTRADICTION, Source.CHALLENGE)


def likelihood(
    view: LairView, story: Sequence[Sighting], truth: str, dealt_to: dict[str, int | None], public: bool
) -> float:
    """`truth` is the card supposed true, and `dealt_to` the seat supposed to have been dealt each card."""
    holder, seen, chance = dict(dealt_to), set[str](), 1.0

    def knows(seat: int) -> bool:
        return public or seat in dealt_to.values()

    for step in story:
        other = partner_of(step.card)
        rival = holder[other]
        mind = int(step.card != truth) if knows(step.seat) else 2
        if step.action is Action.LAID and step.seat != view.you:
            chance *= _laying(view, step, rival, other in seen)[mind]
        if step.action is Action.RECLAIMED and step.seat != view.you and step.followers:
            chance *= RECLAIMED[mind]
        if step.action is Action.LAID and other == truth and rival is not None and rival in step.followers:
            had_turn = step.round < view.round or rival not in view.to_lay
            if had_turn and knows(rival) and rival != view.you and not _caught(story, step):
                chance *= MISSED_CATCH
        seen.add(step.card)
        holder[step.card] = step.seat if step.action in (Action.RECLAIMED, Action.SHOWN) else None
    return chance


def _laying(
    view: LairView, step: Sighting, rival: int | None, rival_seen: bool
) -> tuple[float, float, float]:
    if not step.followers or rival == step.seat:
        return LAID_SAFELY
    if rival_seen:
        return LAID_BEFORE_MANY if rival in step.followers else LAID_UNCLEAR
    return LAID_BEFORE_FEW if 3 * len(step.followers) < len(view.seats) else LAID_BEFORE_MANY


def _caught(story: Sequence[Sighting], laid: Sighting) -> bool:
    return any(
        step.round == laid.round and step.action is Action.LAID and step.card != laid.card for step in story
    )
