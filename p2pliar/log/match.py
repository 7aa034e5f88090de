"""A match as any onlooker can follow it: each entry is checked, then kept, set aside or discarded."""

from collections import Counter, deque
from collections.abc import Sequence

from crypto.errors import Invalid, require
from languages import N_
from p2pliar.games.values import End, Moment
from p2pliar.log.chain import Chain, Position, Version
from p2pliar.log.council import Cast, Council
from p2pliar.log.foundations import Foundations
from p2pliar.log.grounds import Grounds
from p2pliar.log.pair import PairCouncil
from p2pliar.log.status import Finding, Status
from p2pliar.log.waiting_room import WaitingRoom
from p2pliar.protocol.charter import Charter
from p2pliar.protocol.electorate import electorate_of
from p2pliar.protocol.entries import (
    VOTES,
    Accept,
    Head,
    Kind,
    Message,
    Notice,
    Outcome,
    Signed,
    Wish,
    entry_id,
    notices_cited,
    read_entry,
    read_vote,
    votes_cited,
)
from p2pliar.protocol.wire import Malformed, decode
from p2pliar.referee.base import Viewpoint
from p2pliar.referee.joint.circle import Insight
from p2pliar.referee.joint.keyring import SEED_SLOT
from p2pliar.referee.joint.steps import Accusation, Secrets, Task

MAX_EVIDENCE = 32
"""Entries of one sender that break a rule, after which it may no longer sign one thing twice."""


class _NotYet(Exception):
    """The entry names a hash that this peer does not hold, or is over its sender's limit."""

    def __init__(self, missing: bytes) -> None:
        self.missing = missing


class _Discard(Exception):
    """The entry proves nothing and changes nothing."""


class Match:
    def __init__(self, charter: Charter, viewpoint: Viewpoint | None = None, insight: Insight | None = None):
        self.charter = charter
        self.chain = Chain(charter, insight or Insight(), viewpoint)
        self.grounds = Grounds()
        self.councils: list[Council] = []
        self.seeds: dict[int, Secrets] = {}
        self.countersigners: set[int] = set()
        """Who has sent a seed, or an empty one at a sealed table."""
        self._entries: list[bytes] = []
        self._taken = 0
        self._kept: set[bytes] = set()
        self._waiting_room = WaitingRoom()
        self._foundations = Foundations(self.chain, self._waiting_room, self._kept, self.grounds.findings)
        self._built_on = b""
        """The id of the entry that may pass its sender's limit now."""
        self._evidence: Counter[int] = Counter()
        self._ready: deque[Signed] = deque()
        self._open_epoch()

    @property
    def entries(self) -> Sequence[bytes]:
        """Every entry kept. Another `Match` that restores them in this order keeps them all too."""
        return self._entries

    @property
    def moments(self) -> Sequence[Moment]:
        return self.chain.main.referee.moments

    @property
    def end(self) -> End | None:
        return self.chain.main.end

    @property
    def council(self) -> Council:
        return self.councils[-1]

    @property
    def voting(self) -> bool:
        """Whether this epoch is bound to end. From then on an honest peer adds no step to it."""
        step = self.chain.tip.step
        if step is None or step.task is Task.AGREE:
            return False
        return step.task is Task.CLOSE or bool(self.grounds.leavers(self.council, self.chain.tip.head))

    @property
    def voters(self) -> tuple[int, ...]:
        """The members whose honest clients wish and vote now."""
        council, tip = self.council, self.chain.tip
        if not council.votes or tip.step is None or tip.step.task is Task.AGREE:
            return ()
        silent = set(self.grounds.findings)
        if council.electorate.is_voting_pair:
            silent |= self.grounds.leaving & set(council.roster)
        return tuple(peer for peer in council.electorate.voters if peer not in silent)

    @property
    def sole_decider(self) -> int | None:
        return self.council.sole_decider(self.grounds.leaving) if self.voting else None

    @property
    def lacking(self) -> set[int]:
        """The unnamed members who build on entries that this peer lacks. If that lasts while a cheat is
        named, ask to be caught up again: its flood may have crowded those entries out."""
        return {peer for peer, _ in self._foundations.lacking()}

    @property
    def status(self) -> Status:
        tip, referee = self.chain.tip, self.chain.main.referee
        step, roster, voting = tip.step, referee.circle.roster, self.voting
        owes_seed = self.end is not None and not self.charter.terms.sealed
        countersigning = range(len(self.charter.members)) if self._takes_seeds else ()
        return Status(
            epoch=tip.place.epoch,
            step=tip.place.step,
            begun=tip.place.step > 0,
            doing="finished" if step is None else str(step.task),
            choosing=step is not None and step.asks is not None and not voting,
            awaited=tuple(peer for peer in step.speakers if peer not in tip.sound) if step else (),
            roster=roster,
            voting=voting,
            checked=len(self._entries),
            departed=referee.departed,
            wishes=self.grounds.wishes_at(tip),
            findings=tuple(self.grounds.findings.values()),
            end=self.end,
            seeds_missing=tuple(peer for peer in roster if owes_seed and peer not in self.seeds),
            countersignatures_missing=tuple(
                peer
                for peer in countersigning
                if peer not in self.countersigners and peer not in self.grounds.findings
            ),
            electorate=self.council.electorate,
            voters=self.voters,
            sole_decider=self.sole_decider,
            wishes_wanted=tuple(sorted(self.grounds.wishes_wanted(tip, self.council))),
        )

    def receive(self, entry: bytes) -> None:
        """Takes any bytes, in any order and any number of times."""
        if entry_id(entry) not in self._kept:
            try:
                signed = read_entry(self.charter, entry)
            except Invalid:
                return
            self._take(signed)

    def restore(self, entry: bytes) -> None:
        """Takes the next entry of a record. One that is over a limit was built on, so it is kept at once."""
        self.receive(entry)
        wanted = entry_id(entry)
        while self._waiting_room.find(wanted) and self._let_in([(None, wanted)]):
            pass

    def take_fresh(self) -> list[bytes]:
        """The entries kept since the last call. Save them, then pass them on."""
        fresh, self._taken = self._entries[self._taken :], len(self._entries)
        return fresh

    def opened(self, with_views: bool = True) -> Sequence[Moment]:
        """The match so far with every hand open, as far as the revealed seeds and shares reach."""
        referee = self.chain.main.referee
        keyring = referee.keyring
        shares = {
            peer: keyring.current(each).key_share for peer, each in self.seeds.items()
        } | keyring.published
        insight = Insight(self.seeds, shares if self.seeds else {}, referee.shown_dice)
        viewpoint = Viewpoint(open_hands=True, with_views=with_views)
        return self.chain.replay(self.chain.main.place.previous, insight, viewpoint).referee.moments

    def holds(self, head: Head) -> Position | None:
        """The position at a head, if it lies in this epoch and all have signed the charter by then."""
        position = self.chain.position(head.previous)
        if position is None or position.step is None or head.step == 0:
            return None
        return (
            position
            if (position.place.epoch, position.place.step) == (self.council.epoch, head.step)
            else None
        )

    def justifies(self, outcome: Outcome) -> bool:
        """Whether this peer itself holds the head, and signed grounds against every leaver."""
        position = self.holds(outcome.head)
        if position is None:
            return False
        grounded = all(self.grounds.allow(self.council, leaver) for leaver in outcome.leavers)
        return grounded and (bool(outcome.leavers) or position.closing)

    @property
    def _takes_seeds(self) -> bool:
        sealed = self.charter.terms.sealed
        return self.end is not None and (not sealed or self.council.electorate.countersigns_when_sealed)

    def _take(self, signed: Signed) -> None:
        self._ready.append(signed)
        self._work()
        while self.grounds.findings and self._let_in(self._foundations.lacking()):
            pass

    def _work(self) -> None:
        while self._ready:
            self._consider(self._ready.popleft())
            self._apply_decision()

    def _let_in(self, needs: Sequence[tuple[int | None, bytes]]) -> bool:
        granted = self._foundations.grant(needs)
        if granted is not None:
            self._built_on = granted
            self._release(granted)
            self._apply_decision()
            self._work()
        return granted is not None

    def _limit(self, signed: Signed, repeats: bool) -> None:
        """A flooder's second version of anything waits until an unnamed member builds on it."""
        if repeats and self._evidence[signed.message.sender] >= MAX_EVIDENCE and signed.id != self._built_on:
            raise _NotYet(signed.id)

    def _consider(self, signed: Signed) -> None:
        message = signed.message
        if signed.id in self._kept:
            return
        try:
            rule = self._admit(signed)
        except _NotYet as not_yet:
            self._waiting_room.set_aside(signed, not_yet.missing)
            return
        except _Discard:
            return
        except (Invalid, Malformed) as error:
            if self._evidence[message.sender] >= MAX_EVIDENCE:
                return
            rule = f"{self._charge(message)}: {error}"
        if rule is not None:
            self._evidence[message.sender] += 1
            self._name(message.sender, self._position_of(message), rule)
        self._kept.add(signed.id)
        self._entries.append(signed.entry)
        self._release(signed.id)

    def _name(self, culprit: int, position: Position, rule: str) -> None:
        place = position.place
        self.grounds.findings.setdefault(culprit, Finding(culprit, place.epoch, place.step, rule))

    def _admit(self, signed: Signed) -> str | None:
        """Files the entry. Returns the rule that it breaks beside others, or raises if it is void."""
        message, sender = signed.message, signed.message.sender
        position = self._position_of(message)
        council = self.councils[position.place.epoch]
        if message.kind == Kind.SEED:
            self._admit_seed(message, position)
            return None
        require(message.step == position.place.step, "it names the wrong step")
        if message.kind == Kind.STEP:
            return self._admit_step(signed, position)
        if message.kind in VOTES:
            require(message.previous == council.opening.previous, "a vote must name the start of its epoch")
            return self._admit_vote(signed, council)
        entitled = council.roster if message.kind == Kind.NOTICE else council.electorate.voters
        require(sender in entitled, "the sender is not on the roster")
        require(message.step > 0, "the match had not begun")
        if message.kind == Kind.NOTICE:
            notice = decode(Notice, message.body)
            self._limit(signed, self.grounds.repeats(sender, position, notice))
            return self.grounds.admit_notice(Cast(signed.id, sender, notice), position, council)
        return self.grounds.admit_wish(sender, position, council, decode(Wish, message.body))

    def _admit_step(self, signed: Signed, position: Position) -> str | None:
        sender = signed.message.sender
        require(sender in position.speakers, "it was not the sender's turn")
        second = sender in position.signers
        self._limit(signed, second)
        position.signers.add(sender)
        try:
            version = Version(signed.id, self._meaning(signed, position))
        except Accusation as accusation:
            self._name(accusation.peer, position, accusation.rule)
        else:
            for completed in self.chain.add(position, sender, version):
                self._release(completed)
        contradiction = self.grounds.note_step(sender, position)
        # Translators: what a cheat did.
        return N_("signed two different messages for one step") if second else contradiction

    def _meaning(self, signed: Signed, position: Position) -> object:
        assert position.step is not None
        message = signed.message
        return position.step.check(message.sender, position.place.context(message.sender), message.body)

    def _admit_vote(self, signed: Signed, council: Council) -> str | None:
        sender, vote = signed.message.sender, read_vote(signed.message)
        require(
            council.electorate.cites_notices or not notices_cited(vote), "it has the wrong number of fields"
        )
        for cited in (*votes_cited(vote), *notices_cited(vote)):
            if cited not in self._kept:
                raise _NotYet(cited)
        self._limit(signed, not isinstance(vote, Accept) and council.repeats(sender, vote))
        rule = council.admit(signed.id, sender, vote)
        self._foundations.heads.add((sender, council.head_of(vote).previous))
        return rule or self.grounds.note_vote(sender, council, vote)

    def _admit_seed(self, message: Message, position: Position) -> None:
        """A wrong seed only keeps hands closed. The verdict never depends on it."""
        sender, secrets = message.sender, Secrets(message.body, self.charter.match_id)
        if not self._takes_seeds or position is not self.chain.tip or sender in self.countersigners:
            raise _Discard
        if self.charter.terms.sealed:
            if message.body:
                raise _Discard
        elif self.chain.main.referee.agreement.holds(sender, secrets, SEED_SLOT, secrets.seed):
            self.seeds[sender] = secrets
        else:
            raise _Discard
        self.countersigners.add(sender)

    def _position_of(self, message: Message) -> Position:
        position = self.chain.position(message.previous)
        if position is None:
            raise _NotYet(message.previous)
        if position.place.epoch != message.epoch:
            raise _Discard
        return position

    def _charge(self, message: Message) -> str:
        step = self._position_of(message).step
        if message.kind != Kind.STEP:
            return f"sent a bad {'notice to leave' if message.kind == Kind.NOTICE else 'vote'}"
        return f"sent a bad message while the table was {step.task if step else 'finished'}"

    def _release(self, arrived: bytes) -> None:
        self._ready += self._waiting_room.release(arrived)

    def _apply_decision(self) -> None:
        settled = self.council.settled(self.grounds.leaving)
        if self.end is None and (outcome := next(filter(self.justifies, settled), None)):
            self.council.decided = outcome
            self.chain.decide(outcome)
            self._open_epoch()

    def _open_epoch(self) -> None:
        place = self.chain.main.place
        electorate = electorate_of(self.charter, self.chain.main.referee.circle.roster)
        kind = PairCouncil if electorate.is_voting_pair else Council
        self.councils.append(kind(place.epoch, Head(place.step, place.previous), electorate))
        self._foundations.heads.clear()
        self._release(place.previous)
