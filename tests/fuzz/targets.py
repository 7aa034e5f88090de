"""Each target is a module here with `samples()`, sound inputs to start from, and `feed(data)`.

`feed` returns whether the input was accepted. Any exception that escapes it is a fault.
"""

from importlib import import_module

TARGETS = (
    *("frames", "messages", "records", "invites", "mdns", "rules", "lobby", "mesh"),
    *("decks", "slips", "archives"),
)
_NET_PARSERS = {
    "frames": ("frames", "noise", "hello", "verdict"),
    "invites": ("invite", "invite-body", "where"),
    "mdns": ("mdns",),
    "mesh": ("link-state", "relay", "book"),
}


class NetParsers:
    """The first byte picks one of the parsers."""

    def __init__(self, names):
        parsers = import_module("tests.net.parsers").PARSERS
        self._parsers = [parsers[name] for name in names]

    def samples(self):
        return [bytes([number]) + parser.sound for number, parser in enumerate(self._parsers)]

    def feed(self, data):
        parser = self._parsers[sum(data[:1]) % len(self._parsers)]
        try:
            parser.parse(data[1:])
        except parser.error:
            return False
        return True


def load(name):
    """Imports late, so that a fuzzer can instrument what the target uses."""
    return NetParsers(_NET_PARSERS[name]) if name in _NET_PARSERS else import_module(f"tests.fuzz.{name}")
