"""The joint key: whose shares it is made of, and which of them have been published."""

from collections.abc import Mapping
from dataclasses import dataclass

from crypto import commitment, group, keys
from crypto.errors import require
from crypto.group import Point
from crypto.hashing import digest
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.commitments import Commitments, commit
from p2pliar.referee.joint.steps import Step, Steps, Task, Voice

SEED_SLOT = "seed"
_SHARE_SLOT = "key share"
_KEY_NAMES = (_SHARE_SLOT, "viewing key", "escrow key")


@dataclass(frozen=True)
class PublicKeys:
    share: Point
    viewing: Point
    escrow: Point


def agree(circle: Circle) -> Steps[Commitments]:
    """The first step. Each peer signs the match id, and commits to its seed and its key share."""

    def fill(voice: Voice, slot: str) -> bytes:
        return voice.secrets.seed if slot == SEED_SLOT else keys.public_key(voice.secrets.key_share)

    return commit(circle.place, Task.AGREE, dict.fromkeys(circle.roster, (SEED_SLOT, _SHARE_SLOT)), fill)


class Keyring:
    def __init__(self, circle: Circle) -> None:
        self._circle = circle
        self.peers: Mapping[int, PublicKeys] = {}
        self.holders: tuple[int, ...] = ()
        self.key = group.IDENTITY
        self.published: dict[int, int] = {}

    @property
    def published_sum(self) -> int:
        return sum(self.published.get(holder, 0) for holder in self.holders)

    def exchange(self, commitments: Commitments) -> Steps[None]:
        def make(voice: Voice) -> bytes:
            secrets = voice.secrets
            private = (secrets.key_share, secrets.viewing_key, secrets.escrow_key)
            proofs = [
                keys.prove(_key_context(voice.context, name), voice.seed, secret)
                for name, secret in zip(_KEY_NAMES, private, strict=True)
            ]
            opening = commitments.opening(secrets, _SHARE_SLOT, proofs[0].value)
            return b"".join(proof.data for proof in proofs) + opening[-commitment.SALT_SIZE :]

        def check(peer: int, context: bytes, body: bytes) -> PublicKeys:
            public = PublicKeys(
                *(
                    keys.verify(_key_context(context, name), body[at * keys.SIZE :][: keys.SIZE])
                    for at, name in enumerate(_KEY_NAMES)
                )
            )
            salt = body[len(_KEY_NAMES) * keys.SIZE :]
            opened = commitments.opened(peer, _SHARE_SLOT, public.share + salt)
            require(opened == public.share, "the key share is not the one committed to")
            return public

        self.peers = yield from Step(Task.KEYS, self._circle.roster, make, check)
        self.reform()

    def reform(self) -> None:
        """Makes the key from the present roster alone, which voids all that was encrypted before."""
        if self.peers:
            self.holders = self._circle.roster
            self.key = group.total(self.peers[holder].share for holder in self.holders)


def read_share(peers: Mapping[int, PublicKeys], peer: int, data: bytes) -> int:
    """The secret key share that a leaver published."""
    share = group.read_scalar(data)
    require(
        peer in peers and group.multiply_base(share) == peers[peer].share, "it is not the sender's key share"
    )
    return share


def _key_context(context: bytes, name: str) -> bytes:
    return digest("key context", context, name.encode())
