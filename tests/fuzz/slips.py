"""Slips, fed to a ledger in the middle of a tournament whose organiser and one entrant are cheats.

The first byte says how many of its slips have come. Parts follow, split by `GAP`. Each is raw bytes, anything
that anyone signed in that tournament, or a body that a cheat or a stranger signs soundly on a real sheet.
After an even second byte the rest of the tournament comes. After an odd one the honest entrants vote anew.
"""

from functools import cache, lru_cache
from unittest import mock

from crypto import signing
from p2pliar.protocol.wire import encode
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.scoring import standings
from p2pliar.tournament.slips import Halt, SlipKind, _Content, read_slip, sign_slip
from p2pliar.tournament.voter import SheetVoter, holding_of
from tests.fuzz.messages import GAP, MOST_PARTS
from tests.tournament.paper_vote import NAMES, PaperVote, results_of

_STRANGER = signing.SigningKey(bytes(32))
_CHEATS = ("Ann", "Eve")
_HONEST = ("Bob", "Cat", "Dan", "Fay")
_KINDS = list(SlipKind)
_RAW, _REPLAY = len(_KINDS), len(_KINDS) + 1
_TURNS = 3
_verify = lru_cache(8192)(signing.verify)


def quick_signatures():
    """Every input replays the same slips, so each signature is checked once."""
    return mock.patch.object(signing, "verify", _verify)


@cache
def _paper():
    """It has every kind of slip: Fay comes late, a table halts, and Eve leaves."""
    with quick_signatures():
        paper = PaperVote()
        paper.open_coin(1)
        paper.vote(NAMES[:5])
        paper.admit("Ann", "Fay")
        paper.admit("Bob", "Fay")
        for name in ("Cat", "Eve"):
            paper.say(name, SlipKind.HALT, Halt(paper.results()[0].match, (0, 4, 1)))
        paper.open_coin(2, NAMES)
        paper.vote(NAMES[:5], paper.results())
        paper.say("Eve", SlipKind.DEPARTURE, None)
        paper.vote(NAMES[:4], paper.results())
    assert paper.ledgers["Bob"].sheet.closed
    return paper


def _played():
    return _paper().ledgers["Bob"]


@cache
def _ever_signed():
    return [*_played().slips, *map(_paper().application, NAMES)]


def _signers():
    return [*map(_paper().keys.get, _CHEATS), _STRANGER]


def _sheets():
    return [b"", *(each.sheet.id for each in _played().councils)]


def _part(data):
    slip, signers = read_slip(_paper().charter.id, data), [key.public for key in _signers()]
    if slip.sender not in signers:
        return bytes([_RAW]) + data
    return (
        bytes([_KINDS.index(slip.kind), signers.index(slip.sender), _sheets().index(slip.sheet)]) + slip.body
    )


def samples():
    """Each slip of a cheat at its own place, with the next. Then each application, after a sound slip."""
    parts = list(map(_part, _played().slips))
    found = [
        bytes([at, at % 2]) + GAP.join(parts[at : at + 2]) for at, part in enumerate(parts) if part[0] != _RAW
    ]
    applications = range(len(parts), len(_ever_signed()))
    return found + [bytes([1, 0, _REPLAY, 1]) + GAP + bytes([_REPLAY, at]) for at in applications]


def _slip(part):
    if len(part) == 2 and part[0] == _REPLAY:
        return _ever_signed()[part[1] % len(_ever_signed())]
    if len(part) < 3 or part[0] >= _RAW:
        return part[1:]
    key, sheet = _signers()[part[1] % len(_signers())], _sheets()[part[2] % len(_sheets())]
    content = encode(_Content(_KINDS[part[0]].value, _paper().charter.id, sheet, key.public, part[3:]))
    return key.sign("tournament slip", content) + content


def feed(data):
    paper, slips, come = _paper(), _played().slips, sum(data[:1])
    with quick_signatures():
        ledger = SlipLedger(paper.charter)
        ledger.restore(slips[:come])
        fed = [_slip(part) for part in data[2:].split(GAP)[:MOST_PARTS]]
        for slip in fed:
            ledger.receive(slip)
        accepted = len(ledger.slips) > come and not ledger.findings
        # An honest entrant that voted anew while an old vote of its own was set aside would sign twice.
        if sum(data[1:2]) % 2 and not any(slip in slips and not ledger.holds(slip) for slip in fed):
            _vote_anew(ledger)
        else:
            for slip in slips[come:]:
                ledger.receive(slip)
        assert ledger.findings.keys() <= {key.public for key in _signers()}, "an honest entrant was named"
        _assert_an_onlooker_agrees(ledger)
    return accepted


def _vote_anew(ledger):
    for key in [_paper().keys[name] for name in _HONEST] * _TURNS:
        sheet = ledger.sheet
        if sheet and not sheet.closed and sheet.numbers.get(key.public) in sheet.voters:
            results, me = results_of(sheet), sheet.numbers[key.public]
            voter = SheetVoter(ledger.council, me, holding_of(ledger, results), results, ledger.findings, ())
            voter.wanted()
            if said := voter.next_slip(timed_out=False):
                ledger.receive(sign_slip(key, ledger.charter.id, *said, sheet.id))


def _assert_an_onlooker_agrees(ledger):
    onlooker = SlipLedger(ledger.charter)
    onlooker.restore(ledger.slips)
    told, seen = ((each.slips, each.sheet, each.findings) for each in (onlooker, ledger))
    assert told == seen, "the slips that were kept do not say what the ledger saw"
    if ledger.sheet:
        standings(ledger.sheet.entrants, ledger.sheet.played)
