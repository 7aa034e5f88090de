"""Two rounds: the learner lies and catches a lie, and then folds a poor hand."""

from p2pliar.games.poker.moves import Fold, Name, Show, Suspect, Trust
from p2pliar.games.values import Move
from ui.present.guide.staging import Cue, Staging, only
from ui.present.language import N_
from ui.present.poker.cards import card_words

_KEPT = "2c"


def _keeps_it_back(move: Move) -> bool:
    return isinstance(move, Show) and _KEPT not in move.cards


# Not translated: cards.
_OTHERS_MOVES = (
    *(Show("middle", ("2s", "2d", "5c")), Show("middle", ("Td",)), Name("large", _KEPT), Trust()),
    *(Show("small", ("As", "Ad", "Ac")), Show("large", ("Kd",))),
)
# The learner's five, the other's five, and the two that they share.
# Not translated: cards.
_DECKS = ("Kh Qh Js 8d 2c 2s 2d 5c Td 6s 9h 4h", "3c 5d 8s Jh 2h As Ad Ac Kd 6c Qc 9d")

STAGING = Staging(
    cues=(
        Cue(N_("Show any three cards but {card}, and pick any bet."), _keeps_it_back, _KEPT),
        Cue(N_("Show one more and bet again. Keep {card} hidden."), _keeps_it_back, _KEPT),
        Cue(
            N_("Now lie: name any heart, which gives you a flush, and bet."),
            lambda move: isinstance(move, Name) and move.card.endswith("h"),
        ),
        Cue(N_("Suspect a lie. They named {card}, and you hold it yourself."), only(Suspect()), _KEPT),
        Cue(N_("This hand is poor. Show any three cards, and bet."), lambda move: isinstance(move, Show)),
        Cue(N_("They show three aces. Fold, and lose only what is in the pot."), only(Fold())),
    ),
    others=(_OTHERS_MOVES,),
    decks=_DECKS,
    options={"rounds": 2},
    card_words=lambda card, _view: card_words(card),
)
