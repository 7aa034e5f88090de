"""Three rounds: the learner sheds a lie, catches a liar, sinks a claim, and wins with their own claim."""

from p2pliar.games.lair.moves import Challenge, Claim, Pass, Play, Reclaim, Take, Volunteer
from p2pliar.games.lair.options import ClaimKind
from ui.present.guide.staging import Cue, Staging, only
from ui.present.lair.cards import quoted
from ui.present.language import N_

_CLAIM = Claim(ClaimKind.UNPROVABLE)

STAGING = Staging(
    cues=(
        Cue(N_("Volunteer or not, as you like."), lambda _move: True),
        Cue(N_("Lay {card}. It is a lie, but its partner is not on the table."), only(Play("6b")), "6b"),
        Cue(N_("Reclaim {card}, and leave your lie to somebody else."), only(Reclaim("4a")), "4a"),
        Cue(N_("Make no claim: you hold a lie, and somebody must hold its partner."), only(Pass())),
        Cue(N_("Lay {card}. It is true, and its partner is on the table."), only(Play("0a")), "0a"),
        Cue(N_("Take {card}. Its partner is on the table, so you can follow it."), only(Take("2b")), "2b"),
        Cue(N_("Make no claim yet, and watch what becomes of this one."), only(Pass())),
        Cue(N_("Show {card}. It proves that the hand shown holds a lie."), only(Challenge("1a")), "1a"),
        Cue(N_("Lay {card}: only its partner is still in play."), only(Play("4a")), "4a"),
        Cue(N_("Claim. All the partners of your cards are gone, so nobody can prove a lie."), only(_CLAIM)),
    ),
    others=(
        (
            *(Volunteer(True), Play("2a"), Pass()),
            *(Play("5b"), Reclaim("5b"), Pass()),
            *(Play("6b"), Reclaim("4a"), Pass(), Pass()),
        ),
        (Volunteer(False), Play("4a"), Reclaim("3b"), Pass(), Play("0b")),
        (Volunteer(False), Play("3b"), Reclaim("2a"), Pass(), Play("2a"), _CLAIM),
    ),
    numbers=(7, 1),  # The texts' seed, and the starter if the learner volunteers too.
    decks=("0a 1a 2a 3a 4a 5a 6a 7a 6b 7b 4b 5b 0b 2b 1b 3b",),  # Two truths each, then two lies each.
    card_words=lambda card, view: quoted(view.text(card)),
)
