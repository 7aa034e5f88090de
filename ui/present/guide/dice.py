"""Two rounds: the learner opens, raises and is doubted, and then calls a bid that cannot hold."""

from p2pliar.games.dice.moves import Bid, Call
from ui.present.guide.staging import Cue, Staging, only
from ui.present.language import N_

_ROLLS = (1, 4, 4, 5), (3, 5, 2)

STAGING = Staging(
    cues=(
        Cue(N_("Bid two 4s. With your wild 1, you hold that many yourself."), only(Bid(2, 4))),
        Cue(N_("Raise to three 4s. It holds if either hidden die is a 4 or a 1."), only(Bid(3, 4))),
        Cue(N_("Call. You hold no 6, and one hidden die cannot make two."), only(Call())),
    ),
    others=((Bid(2, 5), Call(), Bid(2, 6)),),
    numbers=(0, *(face - 1 for roll in _ROLLS for face in roll)),
    options={"dice": 2, "next-starter": "loser"},
)
