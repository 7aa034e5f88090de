"""The charter, and what becomes of each entry (docs/protocol.md)."""

from collections import namedtuple
from functools import partial

import msgpack

from .chain import Place
from .dice import Dice
from .encoding import Refused, check_signature, commitment, decode, digest, require
from .key import Complaint
from .lair import Lair
from .poker import Poker
from .votes import BODIES, Epoch, held

GAMES = {"lair": Lair, "poker": Poker, "dice": Dice}
CHARTER = (str, str, [(str, {int, str})], (bool, bool, int, bool), [(32, 32, str)], [(int, str, {str, None})])
MESSAGE = (int, str, 32, int, int, 32, int, bytes)

Message = namedtuple("Message", "id version kind match epoch step previous sender body")


class Match:
    def __init__(self, charter):
        table, game, options, (strict, self.sealed, _, _), members, seats = charter
        self.id = digest("match id", msgpack.packb(charter))
        self.keys = [key for key, _, _ in members]
        owners = [peer for peer, _, _ in seats]
        require(
            game in GAMES and len(set(self.keys)) == len(members) and set(owners) == set(range(len(members)))
        )
        texts = [
            table,
            *(member[2] for member in members),
            *(text for seat in seats for text in seat[1:] if text),
        ]
        require(all(len(text) <= 64 for text in texts))
        self.places, self.epochs, self.seen = {}, [], set()
        self.cheaters, self.seeds, self.result = set(), {}, None
        self.begin_epoch(Place(partial(GAMES[game], self.id, options, owners, strict), 0, 0, self.id))

    def begin_epoch(self, first):
        self.epochs.append(Epoch(first, self.places, self.cheaters))
        self.reach(first)

    def reach(self, place):
        self.places[place.previous] = place
        if place.due.kind == "finished" and self.result is None:
            self.result = place

    def read(self, entry):
        signature, signed = entry[:64], entry[64:]
        message = Message(digest("entry id", signed), *decode(signed, MESSAGE))
        require(message.version == 1 and message.match == self.id and message.id not in self.seen)
        require(message.kind in ("step", "seed", *BODIES) and 0 <= message.sender < len(self.keys))
        check_signature(self.keys[message.sender], message.kind, signed, signature)
        self.seen.add(message.id)
        return message

    def keep(self, entry):
        """Raises Refused or NotKept unless the entry is kept, as proof or otherwise."""
        message = self.read(entry)
        place = held(self.places, message.previous)
        require(message.epoch == place.epoch)
        if message.kind == "seed":
            self.keep_seed(message, place)
            return
        epoch = self.epochs[place.epoch]
        try:
            require(message.step == place.step)
            if message.kind == "step":
                self.keep_step(message, place, epoch)
            else:
                epoch.take(message, place)
            require(not epoch.contradicts_itself(message.sender))
        except Refused:
            self.cheaters.add(message.sender)
        if first := self.epochs[-1].decision():
            self.begin_epoch(first)

    def keep_step(self, message, place, epoch):
        peer = message.sender
        require(peer in place.due.named)
        try:
            place.due.read(peer, place.context(peer), message.body)
        except Complaint as complaint:
            self.cheaters.add(complaint.args[0])
        else:
            for following in place.add(message):
                self.reach(following)
        epoch.last_spoken[peer] = max(place.step, epoch.last_spoken.get(peer, 0))
        require(peer not in place.spoken)
        place.spoken.add(peer)

    def keep_seed(self, message, place):
        peer, seed = message.sender, message.body
        require(place.due.kind == "finished" and not self.sealed and peer not in self.seeds)
        context, committed = place.game.first_step[peer]["seed"]
        salt = digest("step secret", seed, self.id, self.id, "salt seed")
        require(commitment(context, "seed", seed, salt) == committed)
        self.seeds[peer] = seed
