"""The joint key: making it, escrowing it, and what leavers take with them ("Steps" in docs/protocol.md)."""

from collections import namedtuple

from . import proofs
from .encoding import L, commitment, digest, require
from .group import G, total
from .steps import Abandoned, Steps, request

KEY_NAMES = ("key share", "viewing key", "escrow key")

Keys = namedtuple("Keys", "share viewing escrow")


class Complaint(Exception):
    """A complaint holds. Its argument is the dealer."""


class JointKey(Steps):
    def __init__(self, charter):
        super().__init__(charter)
        self.forget_key()

    def forget_key(self):
        self.keys, self.published, self.escrows, self.escrowed_among = {}, {}, {}, None

    def is_share(self, peer, share):
        secret = int.from_bytes(share, "little")
        return peer in self.keys and len(share) == 32 and secret < L and secret * G == self.keys[peer].share

    def remove(self, leavers):
        super().remove(leavers)
        if self.escrowed_among is None:
            self.forget_key()
        for peer, _, share, *_ in leavers:
            if share and self.is_share(peer, share):
                self.published[peer] = int.from_bytes(share, "little")

    def prepare(self):
        if self.escrowed_among is not None:
            yield from self.recover()
            if self.escrowed_among != self.needed():
                yield from self.escrow_among(self.needed())
        yield from super().prepare()

    def joint_key(self):
        def read(peer, context, body):
            require(len(body) == 3 * 96 + 32)
            keys = [
                proofs.key(digest("key context", context, name), body[96 * at : 96 * at + 96])
                for at, name in enumerate(KEY_NAMES)
            ]
            where, promised = committed[peer]["key share"]
            require(commitment(where, "key share", keys[0], body[-32:]) == promised)
            return Keys(*keys)

        if not self.keys:
            committed = self.first_step
            if self.epoch:
                committed = yield from self.commit({peer: ["key share"] for peer in self.roster})
            self.keys, self.key_epoch = (yield from self.step(self.roster, read)), self.epoch
        return total(keys.share for keys in self.keys.values())

    @request
    def escrow(self):
        yield from self.escrow_among(self.roster)

    def escrow_among(self, peers):
        def read_escrow(peer, context, body):
            holders = tuple((other, self.keys[other].escrow) for other in peers if other != peer)
            return proofs.escrow(context, self.keys[peer].share, len(peers) // 2 + 1, holders, body)

        def read_complaint(peer, context, body):
            if body:
                require(body[0] in peers and body[0] != peer)
                require(dealt[body[0]].complaint_holds(context, peer, body[1:]))
                raise Complaint(body[0])

        if len(peers) >= 3 and not self.strict:
            dealt = yield from self.step(peers, read_escrow)
            yield from self.step(peers, read_complaint)
            self.escrows.update(dealt)
        self.escrowed_among = peers

    def recover(self):
        def read(peer, context, body):
            dealers = [dealer for dealer in lost if peer in holders[dealer]]
            require(len(body) == 32 * len(dealers))
            pieces = {
                each: int.from_bytes(body[32 * at : 32 * at + 32], "little")
                for at, each in enumerate(dealers)
            }
            require(all(x < L and self.escrows[dealer].is_good(peer, x) for dealer, x in pieces.items()))
            return pieces

        lost = [peer for peer in self.keys if peer not in self.roster and peer not in self.published]
        if any(dealer not in self.escrows for dealer in lost):
            raise Abandoned
        holders = {dealer: self.escrows[dealer].holders.keys() & self.roster for dealer in lost}
        if any(len(holders[dealer]) < self.escrows[dealer].threshold for dealer in lost):
            raise Abandoned
        sent = yield from self.step(sorted(set().union(*holders.values())), read)
        for dealer in lost:
            pieces = {peer: sent[peer][dealer] for peer in holders[dealer]}
            self.published[dealer] = self.escrows[dealer].rebuild(pieces)
