"""A record for each rule of version 2: kept, broken, or tried in vain."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from p2pliar.games.values import Options
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of
from p2pliar.log.player import Player
from p2pliar.log.record import RecordWriter
from p2pliar.protocol.charter import FULL_QUORUM, Charter, Terms
from p2pliar.protocol.entries import (
    VOTES,
    Accept,
    Decision,
    Kind,
    Leaver,
    Message,
    Notice,
    Outcome,
    Promise,
    Proposal,
    Wish,
    sign,
)
from p2pliar.protocol.wire import encode

_SHORT: dict[str, Options] = {"poker": {"rounds": 1}, "dice": {"dice": 1}, "lair": {"sudden-death": 1}}
_KINDS: dict[type, str] = {shape: kind for kind, shape in VOTES.items()} | {
    Notice: Kind.NOTICE,
    Wish: Kind.WISH,
}
WITNESS = 2
"""At Poker, where peers 0 and 1 play."""


def table_of(
    game: str, seats: int, witnesses: int = 0, full: bool = False, sealed: bool = False
) -> LocalTable:
    terms = Terms(sealed=sealed)
    return LocalTable(
        local_charter(
            game, range(seats), _SHORT[game], terms, version=2, witnesses=witnesses, full_quorum=full
        )
    )


def at_a_choice(table: LocalTable, roster: int) -> Player:
    """The last member's copy, at the first choice that is due with so many on the roster."""
    last = table.players[-1]
    table.play(until=lambda: len(last.council.roster) == roster and last.status.choosing)
    return last


def finished(table: LocalTable) -> bytes:
    table.play()
    return record_of(table.players[0])


def dropped(table: LocalTable, roster: int, gone: int = 1, others_stay: bool = True) -> bytes:
    """The last peers of the roster vanish, and those who are there vote them out as they are awaited."""
    playing = at_a_choice(table, roster).council.roster
    here = [each for each in table.players if each.peer not in playing[-gone:]]
    table.players = [each for each in here if others_stay or each.peer in playing]
    for _ in range(8):
        table.play()
        for player in table.players:
            player.ballot_timed_out()
            for peer in player.status.awaited:
                player.wish_drop(peer)
    return finished(table)


def resigned(peers: Iterable[int]) -> bytes:
    table = table_of("poker", 2, witnesses=1)
    at_a_choice(table, 2)
    del table.players[WITNESS]
    for peer in peers:
        table.players[peer].resign()
        table.players[peer].speak()
    return finished(table)


def unclosed() -> bytes:
    table = table_of("poker", 2, witnesses=1)
    table.play(until=lambda: table.players[0].chain.tip.closing)
    del table.players[1:]
    return finished(table)


class Forgery:
    """The last member's copy of a match, and every member's key."""

    def __init__(self, table: LocalTable | None = None, roster: int = 2) -> None:
        self.copy = at_a_choice(table or table_of("poker", 2, witnesses=1), roster)
        self.head = self.copy.chain.tip.head
        self.victim = self.copy.chain.tip.speakers[-1]
        self.drop = Outcome(self.head, (Leaver(self.victim, "dropped"),))

    def say(self, sender: int, body: object) -> bytes:
        """Returns the entry's id."""
        kind, copy = _KINDS[type(body)], self.copy
        at = copy.council.opening if kind in VOTES else self.head
        message = Message(
            2,
            str(kind),
            copy.charter.match_id,
            copy.council.epoch,
            at.step,
            at.previous,
            sender,
            encode(body),
        )
        signed = sign(local_key(sender), message)
        copy.receive(signed.entry)
        return signed.id

    def resignation(self, peer: int) -> Outcome:
        notice = self.say(peer, Notice(peer in self.copy.chain.tip.signers, None))
        return Outcome(self.head, (Leaver(peer, "resigned", None, notice),))

    def proposed_drop(self, voters: Sequence[int]) -> bytes:
        """The first of the voters leads."""
        ballot = self.copy.council.roster.index(voters[0])
        for peer in voters:
            self.say(peer, Wish(self.victim, "dropped"))
        promises = tuple(self.say(peer, Promise(ballot, self.head, None)) for peer in voters)
        return self.say(voters[0], Proposal(ballot, self.drop, promises))


def forged(script: Callable[[Forgery], object]) -> Callable[[], bytes]:
    def make() -> bytes:
        forgery = Forgery()
        script(forgery)
        return record_of(forgery.copy)

    return make


def outvoted() -> bytes:
    """One of the three who play proposes a drop, on the promises of three witnesses."""
    forgery = Forgery(table_of("dice", 3, witnesses=3), roster=3)
    forgery.proposed_drop([(forgery.victim + 1) % 3, 3, 4, 5])
    return record_of(forgery.copy)


def ejected_at_full_quorum() -> bytes:
    """Two of six take a drop through a whole ballot. It would have ended the match."""
    forgery = Forgery(table_of("dice", 3, witnesses=3, full=True), roster=3)
    leader, resigner = (peer for peer in range(3) if peer != forgery.victim)
    leavers = (*forgery.drop.leavers, *forgery.resignation(resigner).leavers)
    forgery.drop = Outcome(forgery.head, tuple(sorted(leavers, key=lambda leaver: leaver.peer)))
    proposal = forgery.proposed_drop([leader, resigner])
    for peer in (leader, resigner):
        forgery.say(peer, Accept(proposal))
    return record_of(forgery.copy)


def repeats_its_accept(forgery: Forgery, hides: bool = False) -> None:
    proposal = forgery.proposed_drop([0, WITNESS])
    forgery.say(0, Accept(proposal))
    resignation = forgery.resignation(1)
    forgery.say(0, Decision(resignation, None) if hides else Decision(forgery.drop, proposal))


def cites_no_notice(forgery: Forgery) -> None:
    forgery.resignation(1)
    forgery.say(0, Decision(Outcome(forgery.head, (Leaver(1, "resigned"),)), None))


def revived_by_a_witness(forgery: Forgery) -> None:
    """Only the witness has promised the place of the wishes."""
    old = forgery.head
    for peer in (0, WITNESS):
        forgery.say(peer, Wish(1, "dropped"))
    table = LocalTable(forgery.copy.charter)
    table.play(until=lambda: table.players[WITNESS].status.step > old.step)
    for entry in table.players[WITNESS].entries:
        forgery.copy.receive(entry)
    head = forgery.copy.chain.tip.head
    promises = forgery.say(0, Promise(0, head, None)), forgery.say(WITNESS, Promise(0, old, None))
    proposal = forgery.say(0, Proposal(0, replace(forgery.drop, head=head), promises))
    for peer in (0, WITNESS):
        forgery.say(peer, Accept(proposal))


def written(charter: Charter, entries: Iterable[bytes] = ()) -> bytes:
    writer = RecordWriter(charter, local_key(0))
    return writer.header() + b"".join(map(writer.frame, entries)) + writer.seal()


def downgraded(charter: Charter) -> bytes:
    old = replace(charter.members[0], nonce=bytes(32))
    return written(replace(charter, members=(old, *charter.members[1:])))


def entry_of_version_1() -> bytes:
    charter = table_of("poker", 2).charter
    message = Message(1, "step", charter.match_id, 0, 0, charter.match_id, 0, bytes(64))
    return written(charter, [sign(local_key(0), message).entry])


RECORDS: dict[str, Callable[[], bytes]] = {
    "dice": lambda: finished(table_of("dice", 4)),
    "lair-witness": lambda: finished(table_of("lair", 3, witnesses=1)),
    "poker-witness": lambda: finished(table_of("poker", 2, witnesses=1)),
    "poker-sealed": lambda: finished(table_of("poker", 2, witnesses=3, sealed=True)),
    "poker-two-members": lambda: finished(table_of("poker", 2)),
    "poker-dropped-finalist": lambda: dropped(table_of("poker", 2, witnesses=1), 2),
    "poker-resigned": lambda: resigned([1]),
    "poker-both-resigned": lambda: resigned([0, 1]),
    "poker-decision-repeats-accept": forged(repeats_its_accept),
    "dice-dropped-finalist": lambda: dropped(table_of("dice", 4), 2),
    "dice-full-quorum": lambda: dropped(table_of("dice", 5, full=True), 3),
    "dice-not-corroborated": lambda: dropped(table_of("dice", 5), 3, others_stay=False),
    "incomplete-no-closing-vote": unclosed,
    "incomplete-too-few-pieces": lambda: dropped(table_of("lair", 4, witnesses=1), 4, gone=2),
    "incomplete-short-of-full-quorum": ejected_at_full_quorum,
    "incomplete-decision-without-notice": forged(
        lambda forgery: (forgery.proposed_drop([0, WITNESS]), forgery.say(0, Decision(forgery.drop, None)))
    ),
    "incomplete-leaver-cites-no-notice": forged(cites_no_notice),
    "incomplete-wish-revived-by-witness": forged(revived_by_a_witness),
    "cheat-witnesses-are-no-quorum": outvoted,
    "cheat-witness-resigns": forged(lambda forgery: forgery.resignation(WITNESS)),
    "cheat-witness-decides": forged(lambda forgery: forgery.say(WITNESS, Decision(forgery.drop, None))),
    "cheat-votes-and-gives-notice": forged(
        lambda forgery: (forgery.say(1, Promise(0, forgery.head, None)), forgery.resignation(1))
    ),
    "cheat-decides-twice": forged(
        lambda forgery: [
            forgery.say(0, Decision(each, None)) for each in (forgery.drop, Outcome(forgery.head, ()))
        ]
    ),
    "cheat-decision-hides-accept": forged(lambda forgery: repeats_its_accept(forgery, hides=True)),
    "damaged-entry-of-version-1": entry_of_version_1,
    "damaged-witness-under-version-1": lambda: downgraded(table_of("poker", 2, witnesses=1).charter),
    "damaged-clause-under-version-1": lambda: downgraded(table_of("dice", 3, full=True).charter),
    "damaged-clause-twice": lambda: written(replace(table_of("dice", 3).charter, clauses=(FULL_QUORUM,) * 2)),
}
