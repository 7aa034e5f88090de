"""The tree of places ("Entries" in docs/protocol.md)."""

import itertools
from collections import defaultdict

import msgpack

from .encoding import digest, number
from .steps import Decision


class Place:
    """`history` is what the script was told on the way here. Replaying it lets the chain fork."""

    def __init__(self, charter, epoch, step, previous, history=()):
        self.charter, self.epoch, self.step, self.previous = charter, epoch, step, previous
        self.history = history
        self.messages, self.spoken = defaultdict(list), set()
        if previous not in charter.replayed:
            game = charter.new_game()
            script = game.script()
            due = next(script)
            for told in history:
                due = script.send(told) if isinstance(told, dict) else script.throw(Decision(told))
            charter.replayed[previous] = game, due
        self.game, self.due = charter.replayed[previous]

    def context(self, peer):
        where = number(self.epoch), number(self.step), self.previous
        return digest("context", self.game.match_id, *where, number(peer))

    def add(self, message):
        """Takes a checked message, and yields the place after each step that it completes."""
        witnesses = self.charter.witnesses
        if message.sender in witnesses and self.messages[message.sender]:
            return
        self.messages[message.sender].append(message)
        versions = [[message] if peer == message.sender else self.messages[peer] for peer in self.due.named]
        for step in itertools.product(*versions):
            previous = digest(
                "step", self.previous, *(each.id for each in step if each.sender not in witnesses)
            )
            told = {each.sender: (self.context(each.sender), each.body) for each in step}
            yield Place(self.charter, self.epoch, self.step + 1, previous, (*self.history, told))

    def after_decision(self, outcome):
        previous = digest("decision", msgpack.packb(outcome))
        return Place(self.charter, self.epoch + 1, self.step, previous, (*self.history, outcome[1]))
