"""A match as one of its peers plays it: everything that this peer signs is made here."""

from collections.abc import Collection

from crypto import group
from crypto.proven import Proven
from crypto.signing import SigningKey
from p2pliar.games.decks import Contribution, OwnDeck
from p2pliar.games.values import Prompt
from p2pliar.log.chain import Position
from p2pliar.log.match import Match
from p2pliar.log.voter import next_vote
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.entries import (
    SIGNATURE_SIZE,
    VOTES,
    Kind,
    Message,
    Notice,
    Signed,
    Wish,
    sign,
)
from p2pliar.protocol.wire import decode, encode
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.joint.circle import Insight
from p2pliar.referee.joint.steps import Secrets, Task, Voice

_VOTE_KINDS = {shape: Kind(kind) for kind, shape in VOTES.items()}
_UNREPEATABLE = (Task.FAREWELL, Task.COLLECT, Task.READ_DECK)
"""The first takes no message, and the others rest on what a peer forgets when it stops."""


class Player(Match):
    """It speaks only where its log shows that it has not, so the seed and the log are enough to resume."""

    def __init__(
        self,
        charter: Charter,
        signing_key: SigningKey,
        seed: bytes | None,
        viewpoint: Viewpoint | None = None,
    ) -> None:
        """A member who has lost their seed can take no step, but can still give notice and vote."""
        peer = charter.peer_with(signing_key.public)
        if peer is None:
            raise ValueError("this key is not a member of the match")
        self.peer = peer
        self.contribution = Contribution()
        self.deck: OwnDeck | None = None
        """What this peer brings to a deal of Lair. Set both before it speaks."""
        self._key = signing_key
        self._secrets = None if seed is None else Secrets(seed, charter.match_id)
        self._picks: tuple[bytes, dict[int, int]] = (b"", {})
        self._proven: dict[bytes, object] = {}
        self._resigning = False
        self._timed_out = False
        self._awaited_wishers: set[int] = set()
        super().__init__(charter, viewpoint, Insight({peer: self._secrets} if self._secrets else {}))

    def is_own(self, entry: bytes) -> bool:
        return decode(Message, entry[SIGNATURE_SIZE:]).sender == self.peer

    def prompts(self) -> tuple[Prompt, ...]:
        branch = self.chain.main
        if branch.step is None or branch.step.asks is None:
            return ()
        return tuple(branch.referee.prompt(branch.step.asks, seat) for seat in self._seats_asked())

    def choose(self, seat: int, index: int) -> None:
        if not any(prompt.seat == seat and 0 <= index < len(prompt.moves) for prompt in self.prompts()):
            raise ValueError(f"seat {seat} has no move number {index} to make now")
        self._picks = self.chain.tip.place.previous, self._picked() | {seat: index}

    def resign(self) -> None:
        """Gives notice as soon as that is allowed. One of the last two that has voted must see the vote out,
        and a member that is not on the roster has nothing to give up."""
        self._resigning = True

    def wish_drop(self, peer: int, why: str = "dropped") -> None:
        """Votes to drop a peer that the present step waits for, if this peer is among `status.voters`.

        A wish may still be added once the quorum is there, until the epoch ends.
        """
        status = self.status
        wanted = peer in status.awaited and peer != self.peer and (self.peer, peer) not in status.wishes
        if wanted and self.peer in status.voters:
            self._say(Kind.WISH, encode(Wish(peer, why)))

    def wait_for_wishes(self, members: Collection[int]) -> None:
        """Holds this peer's votes back for as long as any of these members is in `status.wishes_wanted`.

        So that honest drops come out corroborated, pass the members who can be reached, before `speak`. Once
        `wishes_wanted` has stood for a few seconds, pass none. At first this peer waits for nobody.
        """
        self._awaited_wishers = set(members)

    def ballot_timed_out(self) -> None:
        self._timed_out = True

    def repeat_step(self) -> bool:
        """Signs only a step that needs no choice, and so comes out the same however often it is signed."""
        step = self.chain.main.step
        in_play = self.peer not in self.grounds.findings and self.peer not in self.grounds.farewells
        repeatable = step is not None and step.asks is None and step.task not in _UNREPEATABLE
        return in_play and repeatable and self._take_step()

    def speak(self) -> bool:
        """Signs the next thing that needs no choice, if there is one."""
        timed_out, self._timed_out = self._timed_out, False
        if self.end is not None:
            return self._reveal_seed()
        if self.peer in self.grounds.findings:
            return False
        if self._must_give_notice():
            return self._give_notice()
        if self.voting:
            return self._vote(timed_out)
        return self._take_step()

    @property
    def _current_secrets(self) -> Secrets:
        assert self._secrets is not None
        return self.chain.main.referee.keyring.current(self._secrets)

    def _owes_step(self) -> bool:
        tip = self.chain.tip
        named = tip.step is not None and self.peer in tip.step.speakers
        return named and self._secrets is not None and self.peer not in tip.signers and not self.voting

    def _picked(self) -> dict[int, int]:
        previous, picks = self._picks
        return picks if previous == self.chain.tip.place.previous else {}

    def _seats_asked(self) -> list[int]:
        step = self.chain.main.step
        if step is None or not self._owes_step():
            return []
        asked = step.seats_asked
        return [
            seat for seat in self.charter.seats_of(self.peer) if seat in asked and seat not in self._picked()
        ]

    def _take_step(self) -> bool:
        step = self.chain.main.step
        if step is None or not self._owes_step() or self._seats_asked():
            return False
        place, secrets = self.chain.tip.place, self._current_secrets
        made = step.make(Voice(self.peer, place, secrets, self._picked(), self.contribution, self.deck))
        signed = self._signed(Kind.STEP, made.data if isinstance(made, Proven) else made)
        # What this peer has just proved it need not verify; every other peer and the audit do.
        self._proven = {signed.id: made.value} if isinstance(made, Proven) else {}
        return self._keep(signed)

    def _meaning(self, signed: Signed, position: Position) -> object:
        return (
            self._proven.pop(signed.id) if signed.id in self._proven else super()._meaning(signed, position)
        )

    def _must_give_notice(self) -> bool:
        step = self.chain.tip.step
        if step is None or step.task in (Task.AGREE, Task.CLOSE):
            return False
        due = self._resigning or (step.task is Task.FAREWELL and self.peer in step.speakers)
        return due and self.grounds.may_give_notice(self.peer, self.council)

    def _give_notice(self) -> bool:
        """The key share goes with it only if play goes on, for otherwise it would open hands for nothing."""
        tip = self.chain.tip
        game = self.chain.main.referee.game
        others_in = set(game.seats_in) - set(self.charter.seats_of(self.peer))
        needed = self._secrets is not None and self.peer in tip.keys and len(others_in) > 1
        share = group.write_scalar(self._current_secrets.key_share) if needed else None
        return self._say(Kind.NOTICE, encode(Notice(self.peer in tip.signers, share)))

    def _vote(self, timed_out: bool) -> bool:
        if self._awaited_wishers & self.grounds.wishes_wanted(self.chain.tip, self.council):
            return False
        vote = next_vote(self, self.peer, timed_out)
        if vote is None:
            return False
        council = self.council
        at = council.epoch, council.opening.step, council.opening.previous
        return self._keep(self._signed(_VOTE_KINDS[type(vote)], encode(vote), at))

    def _reveal_seed(self) -> bool:
        if not self._takes_seeds or self.peer in self.countersigners:
            return False
        if self.charter.terms.sealed:
            return self._say(Kind.SEED, b"")
        return self._secrets is not None and self._say(Kind.SEED, self._secrets.seed)

    def _say(self, kind: Kind, body: bytes) -> bool:
        return self._keep(self._signed(kind, body))

    def _signed(self, kind: Kind, body: bytes, at: tuple[int, int, bytes] | None = None) -> Signed:
        place = self.chain.tip.place
        epoch, step, previous = at or (place.epoch, place.step, place.previous)
        version = self.charter.version
        message = Message(version, kind.value, place.match, epoch, step, previous, self.peer, body)
        return sign(self._key, message)

    def _keep(self, signed: Signed) -> bool:
        before = len(self.entries)
        self._take(signed)
        return len(self.entries) > before
