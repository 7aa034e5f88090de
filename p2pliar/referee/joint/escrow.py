"""Spare keys: each share is split among the other peers, so that the match outlives any of them."""

from collections.abc import Mapping

from crypto import escrow, group
from crypto.errors import require
from crypto.escrow import SplitSecret
from crypto.proven import Proven
from languages import N_
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.keyring import Keyring
from p2pliar.referee.joint.steps import Accusation, Step, Steps, Task, Voice, majority_of, split

FEWEST_TO_ESCROW = 3


class Abandoned(Exception):
    """A lost share cannot be rebuilt, so the match cannot go on."""


class Escrows:
    def __init__(self, circle: Circle, keyring: Keyring) -> None:
        self._circle = circle
        self._keyring = keyring
        self._latest: dict[int, SplitSecret] = {}
        self._among: tuple[int, ...] = ()

    def renew(self, among: tuple[int, ...]) -> Steps[None]:
        """Has these peers escrow their shares with each other, unless they have, or may not."""
        if among != self._among and len(among) >= FEWEST_TO_ESCROW and not self._circle.charter.terms.strict:
            dealt = yield from self._deal(among)
            yield from _confirm(dealt)
            self._latest.update(dealt)
            self._among = among

    def recover(self) -> Steps[None]:
        """Rebuilds and publishes the share of every peer that left without publishing it.

        Half of a roster and those who break its tie can drop the other half, but hold too few pieces. That
        abandons the match, for a lower threshold would let half of a roster read every hand.
        """
        keyring, roster = self._keyring, self._circle.roster
        lost = [peer for peer in keyring.holders if peer not in roster and peer not in keyring.published]
        if not lost:
            return
        if any(peer not in self._latest for peer in lost):
            raise Abandoned(N_("a peer left with its part of the key, and this table keeps no spare"))
        escrows = {peer: self._latest[peer] for peer in lost}
        owed = {holder: [peer for peer in lost if holder in escrows[peer].holders] for holder in roster}
        if any(sum(peer in each for each in owed.values()) < escrows[peer].threshold for peer in lost):
            raise Abandoned(N_("too many peers left at once for their parts of the key to be rebuilt"))

        def make(voice: Voice) -> bytes:
            key = voice.secrets.escrow_key
            pieces = (escrow.open_piece(escrows[peer], voice.peer, key) for peer in owed[voice.peer])
            return b"".join(group.write_scalar(piece or 0) for piece in pieces)

        def check(holder: int, context: bytes, body: bytes) -> Mapping[int, int]:
            pieces = zip(owed[holder], split(body, len(owed[holder]), group.SCALAR_SIZE), strict=True)
            return {peer: escrow.check_piece(escrows[peer], holder, piece) for peer, piece in pieces}

        shown = yield from Step(Task.RECOVER, tuple(holder for holder in roster if owed[holder]), make, check)
        for peer in lost:
            pieces = {holder: each[peer] for holder, each in shown.items() if peer in each}
            keyring.published[peer] = escrow.rebuild(pieces)

    def _deal(self, among: tuple[int, ...]) -> Steps[Mapping[int, SplitSecret]]:
        peers = self._keyring.peers
        threshold = majority_of(len(among))

        def holders(dealer: int) -> dict[int, group.Point]:
            return {peer: peers[peer].escrow for peer in among if peer != dealer}

        def make(voice: Voice) -> Proven[SplitSecret]:
            return escrow.split(
                voice.context, voice.seed, voice.secrets.key_share, threshold, holders(voice.peer)
            )

        def check(dealer: int, context: bytes, body: bytes) -> SplitSecret:
            return escrow.verify(context, peers[dealer].share, threshold, holders(dealer), body)

        return (yield from Step(Task.ESCROW, among, make, check))


def _confirm(dealt: Mapping[int, SplitSecret]) -> Steps[None]:
    """An empty message accepts every piece. Any other is a dealer's number and a complaint against it."""

    def make(voice: Voice) -> bytes:
        key = voice.secrets.escrow_key
        for dealer, pieces in dealt.items():
            if dealer != voice.peer and escrow.open_piece(pieces, voice.peer, key) is None:
                return bytes([dealer]) + escrow.complain(voice.context, voice.seed, pieces, voice.peer, key)
        return b""

    def check(holder: int, context: bytes, body: bytes) -> None:
        if body:
            dealer = body[0]
            require(dealer in dealt and dealer != holder, "the complaint is against nobody who dealt to it")
            holds = escrow.complaint_holds(context, dealt[dealer], holder, body[1:])
            require(holds, "it complained of a piece that is good")
            raise Accusation(dealer, "handed out a false piece of its spare key")

    yield from Step(Task.CONFIRM, tuple(dealt), make, check)
