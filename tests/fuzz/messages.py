"""Entries, fed to an honest player in the middle of a real match.

The first two bytes pick a match and how much of it has been played. Parts follow, split by `GAP`. Each is
raw bytes, or a body that one of the other peers signs soundly at a real place.
"""

from functools import cache

from p2pliar.log.local_table import local_key, local_seed
from p2pliar.log.match import Match
from p2pliar.log.player import Player
from p2pliar.protocol.entries import SIGNATURE_SIZE, Kind, Message, sign
from p2pliar.protocol.wire import decode
from tests.fuzz.matches import played_matches, quick_arithmetic

GAP = b"\xc1\xfe\xc1\xfe"
MOST_PARTS = 6
_KINDS = list(Kind)
_RAW = len(_KINDS)
_key_of = cache(local_key)


def _message(entry):
    return decode(Message, entry[SIGNATURE_SIZE:])


@cache
def _places(number):
    messages = map(_message, played_matches()[number].entries)
    return list({message.previous: message for message in messages}.values())


def _part(number, entry):
    message = _message(entry)
    if message.sender == 0:
        return bytes([_RAW]) + entry
    place = [each.previous for each in _places(number)].index(message.previous)
    return bytes([_KINDS.index(message.kind), message.sender - 1, place]) + message.body


def samples():
    """One for each kind of entry or step in each match, followed by the entries that came next."""
    found = {}
    for number, match in enumerate(played_matches()):
        for played, entry in enumerate(match.entries):
            message = _message(entry)
            step = match.chain.position(message.previous).step
            kind = step.task if message.kind == Kind.STEP else message.kind
            parts = (_part(number, each) for each in match.entries[played : played + 3])
            if message.sender:
                found.setdefault((number, kind), bytes([number, played]) + GAP.join(parts))
    return list(found.values())


def _entry(number, part):
    charter, places = played_matches()[number].charter, _places(number)
    if len(part) < 3 or part[0] >= _RAW:
        return part[1:]
    sender, at = 1 + part[1] % (len(charter.members) - 1), places[part[2] % len(places)]
    message = Message(
        at.version, _KINDS[part[0]].value, at.match, at.epoch, at.step, at.previous, sender, part[3:]
    )
    return sign(_key_of(sender), message).entry


def feed(data):
    number = sum(data[:1]) % len(played_matches())
    match = played_matches()[number]
    with quick_arithmetic():
        player = Player(match.charter, _key_of(0), local_seed(0))
        for entry in match.entries[: sum(data[1:2])]:
            player.receive(entry)
        held = len(player.entries)
        for part in data[2:].split(GAP)[:MOST_PARTS]:
            player.receive(_entry(number, part))
        accepted = len(player.entries) > held and not player.status.findings
        for _ in range(MOST_PARTS):
            player.speak()
        assert all(finding.peer != 0 for finding in player.status.findings), "an honest peer was named"
        if player.status.findings:
            _assert_an_onlooker_agrees(player)
    return accepted


def _assert_an_onlooker_agrees(player):
    onlooker = Match(player.charter)
    for entry in player.entries:
        onlooker.receive(entry)
    assert onlooker.status == player.status, "the record does not say what the player saw"
