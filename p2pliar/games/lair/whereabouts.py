"""Where each card is, and to whom it was dealt, as far as one onlooker can tell."""

from collections.abc import Iterable
from typing import NamedTuple

from p2pliar.games.lair.notes import CardPlace
from p2pliar.games.lair.state import LairState
from p2pliar.games.values import Hidden, Sight


class Spot(NamedTuple):
    place: CardPlace
    seat: int | None = None
    maybe_with: tuple[int, ...] = ()


GONE = Spot(CardPlace.GONE)


class Whereabouts:
    def __init__(self, game: LairState, sight: Sight) -> None:
        self._game = game
        self._sight = sight
        self._spots = dict.fromkeys(self._seen(game.ledger.discards), GONE)
        self._spots.update({laid.card: Spot(CardPlace.TABLE, laid.seat) for laid in game.table})
        self._dealt_to = dict(game.ledger.dealt_to)
        concealing = self._read_hands()
        self._unseen = Spot(CardPlace.UNKNOWN, None, concealing) if concealing else GONE
        for card, (seat, certain) in self._follow_spoils().items():
            if seat not in concealing:
                self._spots.setdefault(card, GONE)
            else:
                self._spots.setdefault(
                    card, Spot(CardPlace.HELD, seat) if certain else Spot(CardPlace.UNKNOWN, None, (seat,))
                )
        self._read_deal()

    def spot(self, card: str) -> Spot:
        return self._spots.get(card, self._unseen)

    def dealt_to(self, card: str) -> frozenset[int]:
        return self._dealt_to.get(card, frozenset())

    def _seen(self, hidden: Iterable[Hidden]) -> set[str]:
        return {card for card in map(self._sight, hidden) if card}

    def _read_hands(self) -> tuple[int, ...]:
        """Notes the cards seen in hands, and returns the seats that hold others too."""
        game, concealing = self._game, []
        for seat, hand in enumerate(game.hands):
            seen = self._seen([row.face for row in hand])
            if game.clash and game.clash.liar == seat:
                seen |= self._seen(game.clash.offered)
            self._spots.update(dict.fromkeys(seen, Spot(CardPlace.HELD, seat)))
            if len(seen) < len(hand):
                concealing.append(seat)
        return tuple(concealing)

    def _follow_spoils(self) -> dict[str, tuple[int | None, bool]]:
        """For cards last seen in a liar's hand: who may hold each now, if anyone, and whether for certain."""
        handovers = self._game.ledger.handovers
        hands = [self._seen(handover.before + handover.after) for handover in handovers]
        trail: dict[str, tuple[int | None, bool]] = {}
        for number, (handover, hand) in enumerate(zip(handovers, hands, strict=True)):
            # Only one card outlives a liar, so one that is seen again shows that the rest are gone.
            taken = self._seen([handover.taken]) or hand & set(self._spots).union(*hands[number + 1 :])
            whole = len(hand) == len(handover.before)
            for card, (seat, _) in trail.items():
                if seat == handover.liar:
                    trail[card] = (
                        (None, True) if whole or (taken and card not in taken) else (handover.victor, False)
                    )
                elif seat == handover.victor and handover.victor_was_open:
                    trail[card] = None, True
            for card in hand | taken:
                trail[card] = (None, True) if taken and card not in taken else (handover.victor, bool(taken))
        return trail

    def _read_deal(self) -> None:
        game, glimpsed = self._game, set[str]()
        for handover in game.ledger.handovers:
            hand = self._seen((*handover.before, *handover.after, handover.taken))
            for card in hand - handover.seen_before - glimpsed:
                self._dealt_to[card] = self._dealt_to.get(card, handover.origins) & handover.origins
            glimpsed |= hand
        for seat, rows in game.dealt.items():
            seen = self._seen([row.face for row in rows])
            if len(seen) == len(rows):
                for card, seats in self._dealt_to.items():
                    if seat in seats:
                        self._dealt_to[card] = seats - {seat}
            self._dealt_to.update(dict.fromkeys(seen, frozenset({seat})))
