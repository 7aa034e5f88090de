"""The charter and its version (docs/protocol.md and docs/protocol-2.md)."""

from functools import lru_cache

import msgpack

from .dice import Dice
from .encoding import Either, decode, digest, require
from .lair import Lair
from .poker import Poker

GAMES = {"lair": Lair, "poker": Poker, "dice": Dice}
FIELDS = (str, str, [(str, {int, str})], (bool, bool, int, bool), [(32, 32, str)], [(int, str, {str, None})])
CHARTER = Either(FIELDS, (*FIELDS, [(str, bytes)]))
LATEST = 2
FULL_QUORUM = "full quorum"
CARD_CLAUSES = {"deck", "party deck", "fresh cards"}
MOST_WITNESSES = 8


class Later(Exception):
    """The record is of a later version, and gets no verdict."""


class Charter:
    def __init__(self, fields):
        table, self.game, self.options, terms, members, seats, *extra = fields
        clauses = extra[0] if extra else ()
        if any(name not in (FULL_QUORUM, *CARD_CLAUSES) for name, _ in clauses):
            raise Later
        self.clauses = dict(clauses)
        require((clauses or not extra) and [name for name, _ in clauses] == sorted(self.clauses))
        require(not any(value for name, value in clauses if name != "deck"))
        require(self.game == "lair" or not CARD_CLAUSES & self.clauses.keys())
        self.deck = decode(self.clauses["deck"], (str, int, 32)) if "deck" in self.clauses else None
        require(not self.deck or (len(self.deck[0]) <= 64 and self.deck[1] <= 50_000))

        self.id = digest("match id", msgpack.packb(fields))
        self.strict, self.sealed, clock, _ = terms
        self.keys = [key for key, _, _ in members]
        self.members = range(len(members))
        self.owners = [peer for peer, _, _ in seats]
        self.witnesses = set(self.members) - set(self.owners)
        self.full_quorum = FULL_QUORUM in self.clauses
        self.version = 2 if all(speaks_version_2(nonce) for _, nonce, _ in members) else 1
        self.all_vote = self.version == 2 and len(members) >= 3
        self.fewest_voters = 2 if self.all_vote else 3
        self.replayed = {}  # previous -> (game, step), shared by the copies of a match

        require(self.game in GAMES and 0 <= clock <= 86_400)
        require(len(set(self.keys)) == len(members) and set(self.owners) <= set(self.members))
        require(len(self.witnesses) <= MOST_WITNESSES)
        require(self.version == 2 or not (self.witnesses or clauses))
        names = [member[2] for member in members] + [text for seat in seats for text in seat[1:] if text]
        require(all(len(text) <= 64 for text in (table, *names)))

    def new_game(self):
        return GAMES[self.game](self)

    def is_over_half(self, peers):
        return 2 * len(set(peers)) > len(self.members)

    def seats_of(self, peers):
        return [seat for seat, peer in enumerate(self.owners) if peer in peers]


@lru_cache(maxsize=1)
def charter_of(fields):
    return Charter(fields)


def speaks_version_2(nonce):
    return nonce[24:] == digest("version 2", nonce[:24])[:8]
