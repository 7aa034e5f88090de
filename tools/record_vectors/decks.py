"""Records of Lair with cards that people wrote."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from p2pliar.games.decks import Contribution, OwnDeck, Pair
from p2pliar.log.local_table import LocalTable, local_charter, local_key, record_of
from p2pliar.protocol.charter import Clause
from p2pliar.protocol.decks import DECK, FRESH_CARDS, PARTY_DECK, DeckLabel
from p2pliar.protocol.entries import read_entry, sign
from p2pliar.protocol.wire import encode
from p2pliar.referee.joint.steps import Task

FRIENDS = OwnDeck(
    "Our friends",
    tuple(Pair(f"Ann owns {count} kettles.", f"Ann does not own {count} kettles.") for count in range(2, 13)),
)


def deck_table(deck: OwnDeck | None = FRIENDS, also: Sequence[str] = (), seed: int = 0) -> LocalTable:
    """Three peers, who all hold the deck. `also` names further clauses."""
    clauses = [*map(Clause, also), *([Clause(DECK, encode(DeckLabel.of(deck)))] if deck else [])]
    charter = local_charter("lair", range(3), {"sudden-death": 1}, version=2, clauses=clauses)
    table = LocalTable(charter, seed)
    for player in table.players:
        player.deck = deck
    return table


def say_instead(table: LocalTable, task: Task, change: Callable[[bytes], bytes]) -> None:
    """Peer 0 changes its message at the first step of this kind, and then says no more."""
    forger = table.players[0]
    table.play(until=lambda: forger.status.doing == task)
    table.players.remove(forger)
    forger.speak()
    message = read_entry(table.charter, forger.entries[-1]).message
    for player in table.players:
        player.receive(sign(local_key(0), replace(message, body=change(message.body))).entry)


def own_deck() -> bytes:
    """Peer 0 has lost the deck and passes. Peer 1 has written a pair, and one that is no good."""
    table = deck_table(also=(FRESH_CARDS, PARTY_DECK))
    table.players[0].deck = None
    written = Pair("Bo hums in his sleep.", "Bo never hums in his sleep."), Pair("Same", "same")
    table.players[1].contribution = Contribution((0, 1, 2, 3), written)
    table.players[2].contribution = Contribution((2, 3, 4))
    table.play()
    return record_of(table.players[0])


def changed_pair() -> bytes:
    table = deck_table()
    say_instead(table, Task.READ_DECK, lambda body: body.replace(b"Ann", b"Cat", 1))
    table.play(until=lambda: table.players[0].status.epoch > 0)
    return record_of(table.players[0])


RECORDS: dict[str, Callable[[], bytes]] = {"lair-own-deck": own_deck, "cheat-changed-pair": changed_pair}
