"""A tournament as any onlooker can follow it: each slip is checked, then kept, set aside or discarded."""

from collections import Counter, deque
from collections.abc import Iterable

from crypto.commitment import SALT_SIZE
from crypto.errors import Invalid, require
from languages import N_
from p2pliar.protocol.entries import Accept, Promise, Proposal, entry_id, votes_cited
from p2pliar.protocol.wire import Malformed, decode
from p2pliar.tournament.charter import TournamentCharter
from p2pliar.tournament.council import SheetCouncil
from p2pliar.tournament.sheet import ScoreSheet
from p2pliar.tournament.slips import CoinShare, EntrantRoll, Halt, SheetPromise, Slip, SlipKind, read_slip
from p2pliar.tournament.union import Departed, Fact, Opened, entrant_from, first_sheet

QUOTA = 128
"""Slips of one kind from one sender, or its votes of one kind on one sheet. More count only if cited."""
MOST_CITED = 256
"""Slips beyond their senders' quotas that one voter's citations can bring in."""
MOST_WAITING = 256
"""From each entrant, and from all strangers together. The oldest gives way, and is asked for again."""
_VOTES = (SlipKind.PROMISE, SlipKind.PROPOSAL, SlipKind.ACCEPT)


class _Lacking(Exception):
    """The slip rests on a slip, a sheet or an entrant that is not known here yet."""

    def __init__(self, missing: bytes) -> None:
        self.missing = missing


class SlipLedger:
    def __init__(self, charter: TournamentCharter) -> None:
        self.charter = charter
        self.slips: list[bytes] = []
        """Every slip kept. Another `SlipLedger` that restores them in this order keeps them all too."""
        self.councils: list[SheetCouncil] = []
        """One for each sheet that stands, in order."""
        self.forked = False
        """Two sheets were decided after the last of those, and nothing tells which the tournament took."""
        self.roll = b""
        self.facts: dict[bytes, Fact] = {}
        self.halts: dict[tuple[bytes, bytes], tuple[int, ...]] = {}
        """By sender and match, the furthest progress at which it has stopped waiting."""
        self.names: dict[bytes, str] = {}
        """Of everyone on the roll or admitted since."""
        self.findings: dict[bytes, str] = {}
        """By key, the rule that its own signatures show it to have broken. It follows a name."""
        self._kept: set[bytes] = set()
        self._council_on: dict[bytes, SheetCouncil] = {}
        self._counts: Counter[tuple[bytes, SlipKind, bytes]] = Counter()
        self._cited: Counter[bytes] = Counter()
        self._waiting: dict[bytes, dict[bytes, tuple[bytes, Slip]]] = {}
        self._ready: deque[Slip] = deque()

    @property
    def council(self) -> SheetCouncil | None:
        return self.councils[-1] if self.councils else None

    @property
    def sheet(self) -> ScoreSheet | None:
        return self.councils[-1].sheet if self.councils else None

    @property
    def lacks_slips(self) -> bool:
        return any(waiting for sender, waiting in self._waiting.items() if sender)

    @property
    def leavers(self) -> set[bytes]:
        return {fact.key for fact in self.facts.values() if isinstance(fact, Departed)}

    @property
    def have_voted(self) -> set[bytes]:
        return {sender for sender, kind, _ in self._counts if kind in _VOTES}

    def holds(self, slip: bytes) -> bool:
        return entry_id(slip) in self._kept

    def receive(self, data: bytes) -> None:
        """Takes any bytes, in any order and any number of times."""
        self._take(data, limited=True)

    def restore(self, slips: Iterable[bytes]) -> None:
        """For slips that a ledger has kept before, and so with no quota."""
        for data in slips:
            self._take(data, limited=False)

    def _take(self, data: bytes, limited: bool) -> None:
        if not self.holds(data):
            try:
                self._ready.append(read_slip(self.charter.id, data))
            except Invalid:
                return
        while self._ready:
            self._consider(self._ready.popleft(), limited)

    def _consider(self, slip: Slip, limited: bool) -> None:
        # Anyone can copy an application out of the roll, so finding one here proves nothing of its signer.
        if slip.kind is SlipKind.APPLICATION:
            return
        tally = slip.sender, slip.kind, slip.sheet if slip.kind in _VOTES else b""
        if slip.id in self._kept or (limited and self._counts[tally] >= QUOTA and not self._is_cited(slip)):
            return
        try:
            rule = self._admit(slip)
        except _Lacking as lacking:
            waiting = self._waiting.setdefault(slip.sender if slip.sender in self.names else b"", {})
            waiting[slip.id] = lacking.missing, slip
            if len(waiting) > MOST_WAITING:
                del waiting[next(iter(waiting))]
            return
        except (Invalid, Malformed) as error:
            # Not translated: a technical reason, which enters JSON.
            rule = f"sent a bad {slip.kind}: {error}"
        if rule is not None:
            self.findings.setdefault(slip.sender, rule)
        self._counts[tally] += 1
        self._kept.add(slip.id)
        self.slips.append(slip.data)
        self._release(slip.id)

    def _is_cited(self, slip: Slip) -> bool:
        for voter, waiting in self._waiting.items():
            wanted = any(missing == slip.id for missing, _ in waiting.values())
            if wanted and voter not in (b"", slip.sender) and self._cited[voter] < MOST_CITED:
                self._cited[voter] += 1
                return True
        return False

    def _release(self, *arrived: bytes) -> None:
        for waiting in self._waiting.values():
            for released in [name for name, (missing, _) in waiting.items() if missing in arrived]:
                self._ready.append(waiting.pop(released)[1])

    def _admit(self, slip: Slip) -> str | None:
        """Files the slip. Returns the rule that it breaks beside others, or raises if it is void."""
        if slip.kind is SlipKind.ROLL and slip.sender == self.charter.organiser:
            return self._admit_roll(slip)
        if slip.sender not in self.names:
            raise _Lacking(slip.sender)
        if slip.kind in _VOTES:
            return self._admit_vote(slip)
        match slip.kind:
            case SlipKind.ADMISSION:
                # Under another roll its sender might be no doorkeeper, and so seem a cheat.
                if slip.sheet != self.councils[0].sheet.id:
                    raise _Lacking(slip.sheet)
                require(slip.sender in self.councils[0].sheet.doorkeepers, "it is not for them to admit")
                self.facts[slip.id] = entrant = entrant_from(self.charter, decode(bytes, slip.body))
                self.names.setdefault(entrant.key, entrant.name)
                self._release(entrant.key)
            case SlipKind.OPENING:
                share = decode(CoinShare, slip.body)
                require(
                    1 <= share.round <= self.charter.last_round and len(share.salt) == SALT_SIZE,
                    "it is no share of a coin",
                )
                self.facts[slip.id] = Opened(slip.sender, share)
            case SlipKind.DEPARTURE:
                self.facts[slip.id] = Departed(slip.sender)
            case SlipKind.HALT:
                halt = decode(Halt, slip.body)
                place = slip.sender, halt.match
                self.halts[place] = max(halt.progress, self.halts.get(place, ()))
            case _:
                raise Invalid("it has no place here")
        return None

    def _admit_roll(self, slip: Slip) -> str | None:
        """The first roll stands. If a second undid it, an organiser who lost could undo the tournament."""
        sheet = first_sheet(self.charter, decode(EntrantRoll, slip.body))
        if self.councils:
            # Translators: what a cheat did, after "Ann cheated at step 3:".
            return N_("signed two lists of entrants")
        self.names = {entrant.key: entrant.name for entrant in sheet.entrants}
        self.roll = slip.data
        self._open(0, sheet)
        self._release(*self.names)
        return None

    def _admit_vote(self, slip: Slip) -> str | None:
        council = self._council_on.get(slip.sheet)
        if council is None:
            raise _Lacking(slip.sheet)
        require(not council.sheet.closed, "the tournament was over")
        vote: Promise | Proposal | Accept
        if slip.kind is SlipKind.PROMISE:
            body = decode(SheetPromise, slip.body)
            self._await(body.holding.slips)
            vote = council.promise_in(body)
        else:
            vote = decode(Accept, slip.body) if slip.kind is SlipKind.ACCEPT else decode(Proposal, slip.body)
        self._await(votes_cited(vote))
        rule = council.admit(slip.id, council.sheet.numbers.get(slip.sender, -1), vote)
        for outcome in council.chosen:
            self._open(council.epoch + 1, council.drafts[outcome.head])
        return rule

    def _await(self, cited: Iterable[bytes]) -> None:
        for each in cited:
            if each not in self._kept:
                raise _Lacking(each)

    def _open(self, number: int, sheet: ScoreSheet) -> None:
        if sheet.id not in self._council_on:
            self._council_on[sheet.id] = SheetCouncil(self.charter, number, sheet, self.facts)
            self._release(sheet.id)
            self._retrace(self.councils[0] if self.councils else self._council_on[sheet.id])

    def _retrace(self, first: SheetCouncil) -> None:
        """Of two rival sheets, one stands if it alone has a successor. Otherwise a leader could keep a second
        vote back, and undo the later rounds once it was losing."""
        self.councils, self.forked = [first], False
        while following := [self._council_on[each.head.previous] for each in self.councils[-1].chosen]:
            standing = following if len(following) == 1 else [each for each in following if each.chosen]
            if len(standing) != 1:
                self.forked = True
                return
            self.councils += standing
