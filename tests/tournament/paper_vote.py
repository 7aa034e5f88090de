"""Entrants who sign slips by hand, so that a test can have any of them cheat. Each has its own ledger."""

from crypto.hashing import digest, number
from crypto.signing import SigningKey
from p2pliar.tournament.ledger import SlipLedger
from p2pliar.tournament.results import TableResult
from p2pliar.tournament.slips import (
    Application,
    EntrantRoll,
    SlipKind,
    coin_share,
    commitments_of,
    sign_slip,
)
from p2pliar.tournament.voter import SheetVoter, holding_of
from tests.tournament.drawing import charter_of

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")


def results_of(sheet):
    return [
        TableResult(each.charter.match_id, tuple(range(1, len(each.players) + 1))) for each in sheet.tables
    ]


class PaperVote:
    """Ann organises, and Fay has not entered."""

    def __init__(self):
        self.keys = {name: SigningKey(digest("paper key", number(n))) for n, name in enumerate(NAMES)}
        self.charter = charter_of(seats=3, rounds=2, organiser=self.keys["Ann"].public)
        self.ledgers = {name: SlipLedger(self.charter) for name in NAMES[:5]}
        self.audited = {name: set() for name in self.ledgers}
        self.roll = EntrantRoll(tuple(map(self.application, NAMES[:5])), 1)
        self.say("Ann", SlipKind.ROLL, self.roll)

    def application(self, name):
        key = self.keys[name]
        body = Application(name, False, commitments_of(self.charter, key.public, key.seed))
        return sign_slip(key, self.charter.id, SlipKind.APPLICATION, body)

    def say(self, name, kind, body, sheet=b"", to=NAMES[:5]):
        slip = sign_slip(self.keys[name], self.charter.id, kind, body, sheet)
        for each in to:
            self.ledgers[each].receive(slip)
        return slip

    def admit(self, keeper, name, to=NAMES[:5]):
        first = self.ledgers[keeper].councils[0].sheet.id
        return self.say(keeper, SlipKind.ADMISSION, self.application(name), first, to)

    def open_coin(self, round, names=NAMES[:5]):
        for name in names:
            self.say(name, SlipKind.OPENING, coin_share(self.keys[name].seed, round))

    def next_slip(self, name, results=(), timed_out=False):
        """What an honest client would sign, holding these results."""
        ledger = self.ledgers[name]
        self.audited[name].update(results)
        me = ledger.sheet.numbers[self.keys[name].public]
        voter = SheetVoter(
            ledger.council, me, holding_of(ledger, results), self.audited[name], ledger.findings, ()
        )
        return voter.next_slip(timed_out)

    def vote(self, names, results=(), to=NAMES[:5], timed_out=False):
        """They all vote honestly on the present sheet, until none has more to say."""
        sheet, spoke = self.ledgers[names[0]].sheet, True
        while spoke:
            spoke = False
            for name in names:
                if self.ledgers[name].sheet == sheet and (slip := self.next_slip(name, results, timed_out)):
                    spoke = self.say(name, *slip, sheet.id, to)
            timed_out = False

    def results(self, name="Bob"):
        """For the round that is being played: every table finishes in the order of its seats."""
        return results_of(self.ledgers[name].sheet)

    def named(self, ledger):
        return {ledger.names[key]: rule for key, rule in ledger.findings.items()}
