"""The tree of places ("Entries" in docs/protocol.md)."""

import itertools
from collections import defaultdict

import msgpack

from .encoding import digest, number
from .steps import Decision


class Place:
    """`history` is what the script was told on the way here. Replaying it lets the chain fork."""

    def __init__(self, new_game, epoch, step, previous, history=()):
        self.new_game, self.epoch, self.step, self.previous = new_game, epoch, step, previous
        self.history = history
        self.messages, self.spoken = defaultdict(list), set()
        self.game = new_game()
        script = self.game.script()
        self.due = next(script)
        for told in history:
            self.due = script.send(told) if isinstance(told, dict) else script.throw(Decision(told))

    def context(self, peer):
        where = number(self.epoch), number(self.step), self.previous
        return digest("context", self.game.match_id, *where, number(peer))

    def add(self, message):
        """Takes a checked message, and yields the place after each step that it completes."""
        self.messages[message.sender].append(message)
        versions = [[message] if peer == message.sender else self.messages[peer] for peer in self.due.named]
        for step in itertools.product(*versions):
            previous = digest("step", self.previous, *(each.id for each in step))
            told = {each.sender: (self.context(each.sender), each.body) for each in step}
            yield Place(self.new_game, self.epoch, self.step + 1, previous, (*self.history, told))

    def after_decision(self, outcome):
        previous = digest("decision", msgpack.packb(outcome))
        return Place(self.new_game, self.epoch + 1, self.step, previous, (*self.history, outcome[1]))
