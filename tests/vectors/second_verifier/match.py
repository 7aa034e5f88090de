"""What becomes of each entry ("Entries" in docs/protocol.md)."""

from collections import namedtuple
from contextlib import suppress

from .chain import Place
from .encoding import Refused, check_signature, commitment, decode, digest, require
from .key import Complaint
from .votes import Epoch, NotKept, held
from .votes_2 import Epoch2, SmallEpoch2

MESSAGE = (int, str, 32, int, int, 32, int, bytes)

Message = namedtuple("Message", "id version kind match epoch step previous sender body")


class Match:
    def __init__(self, charter):
        self.charter, self.id = charter, charter.id
        self.rules = Epoch2 if charter.all_vote else SmallEpoch2 if charter.version == 2 else Epoch
        self.places, self.epochs, self.entries, self.notices = {}, [], {}, {}
        self.cheaters, self.seeds, self.result = set(), {}, None
        self.set_aside = []
        self.begin_epoch(Place(charter, 0, 0, self.id))

    def begin_epoch(self, first):
        self.epochs.append(self.rules(first, self))
        self.reach(first)

    def reach(self, place):
        self.places[place.previous] = place
        if place.due.kind == "finished" and self.result is None:
            self.result = place

    def read(self, entry):
        signature, signed = entry[:64], entry[64:]
        message = Message(digest("entry id", signed), *decode(signed, MESSAGE))
        require((message.version, message.match) == (self.charter.version, self.id))
        require(message.kind in ("step", "seed", *self.rules.BODIES) and message.id not in self.entries)
        require(message.sender in self.charter.members)
        check_signature(self.charter.keys[message.sender], message.kind, signed, signature)
        return message

    def receive(self, entry):
        """Takes an entry of another copy, which may come before those that it names."""
        count = len(self.entries)
        try:
            with suppress(Refused):
                self.keep(entry)
        except NotKept:
            self.set_aside.append(entry)
        if len(self.entries) > count:
            waiting, self.set_aside = self.set_aside, []
            for each in waiting:
                self.receive(each)

    def keep(self, entry):
        """Raises Refused if the entry is discarded, and NotKept if it is set aside."""
        message = self.read(entry)
        place = held(self.places, message.previous)
        require(message.epoch == place.epoch)
        if message.kind == "seed":
            self.keep_seed(message, place)
        else:
            self.judge(message, place, self.epochs[place.epoch])
        self.entries[message.id] = entry
        if first := self.epochs[-1].decide():
            self.begin_epoch(first)

    def judge(self, message, place, epoch):
        try:
            require(message.step == place.step)
            if message.kind == "step":
                self.keep_step(message, place, epoch)
            else:
                epoch.take(message, place)
            require(not any(each.contradicts_itself(message.sender) for each in self.epochs))
        except Refused:
            self.cheaters.add(message.sender)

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
        require(place.due.kind == "finished" and peer not in self.seeds)
        if self.charter.sealed:
            require(self.charter.version == 2 and not seed)
        else:
            context, committed = place.game.first_step[peer]["seed"]
            salt = digest("step secret", seed, self.id, self.id, "salt seed")
            require(commitment(context, "seed", seed, salt) == committed)
        self.seeds[peer] = seed
