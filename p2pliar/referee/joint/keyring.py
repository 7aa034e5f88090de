"""The joint key: whose shares it is made of, and which of them have been published."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from crypto import commitment, group, keys
from crypto.errors import require
from crypto.group import Point
from crypto.hashing import digest
from p2pliar.referee.joint.circle import Circle
from p2pliar.referee.joint.commitments import Commitments, commit
from p2pliar.referee.joint.steps import Secrets, Step, Steps, Task, Voice

SEED_SLOT = "seed"
_SHARE_SLOT = "key share"
_KEY_NAMES = (_SHARE_SLOT, "viewing key", "escrow key")


@dataclass(frozen=True)
class PublicKeys:
    share: Point
    viewing: Point
    escrow: Point


def agree(circle: Circle) -> Steps[Commitments]:
    """The first step. Each member signs the match id, and commits to its seed and any key share."""
    slots = {
        peer: (SEED_SLOT, _SHARE_SLOT) if peer in circle.roster else (SEED_SLOT,)
        for peer in range(len(circle.charter.members))
    }
    return commit(circle.place, Task.AGREE, slots, _fill)


class Keyring:
    def __init__(self, circle: Circle) -> None:
        self._circle = circle
        self.epoch = 0
        self.peers: Mapping[int, PublicKeys] = {}
        self.key = group.IDENTITY
        self.published: dict[int, int] = {}

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(self.peers)

    @property
    def published_sum(self) -> int:
        return sum(self.published.values())

    def current(self, secrets: Secrets) -> Secrets:
        """A peer's secrets, with the keys that belong to the present joint key."""
        return replace(secrets, key_epoch=self.epoch)

    def exchange(self, commitments: Commitments) -> Steps[None]:
        """The first step's commitments serve only the first epoch."""
        circle = self._circle
        self.epoch = circle.place.epoch
        if self.epoch > 0:
            slots = dict.fromkeys(circle.roster, (_SHARE_SLOT,))
            commitments = yield from commit(circle.place, Task.RENEW_KEY, slots, _fill)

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

        self.peers = yield from Step(Task.KEYS, circle.roster, make, check)
        self.key = group.total(each.share for each in self.peers.values())

    def void(self) -> None:
        """Gives the key up, with all that it hides. A majority may have rebuilt every share from an escrow
        that was broken off, and with the whole key the last to shuffle could stack the next deal."""
        self.peers, self.published = {}, {}


def read_share(peers: Mapping[int, PublicKeys], peer: int, data: bytes) -> int:
    """The secret key share that a leaver published."""
    share = group.read_scalar(data)
    require(
        peer in peers and group.multiply_base(share) == peers[peer].share, "it is not the sender's key share"
    )
    return share


def _key_context(context: bytes, name: str) -> bytes:
    return digest("key context", context, name.encode())


def _fill(voice: Voice, slot: str) -> bytes:
    return voice.secrets.seed if slot == SEED_SLOT else keys.public_key(voice.secrets.key_share)
