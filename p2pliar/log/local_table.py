"""Several peers in one process with instant delivery, for measuring and testing the real protocol."""

from collections.abc import Callable, Sequence
from random import Random

from crypto.hashing import digest, number
from crypto.signing import SigningKey
from p2pliar.bots import decide, strategy_of
from p2pliar.games import spec_of
from p2pliar.games.values import Options
from p2pliar.log.player import Player
from p2pliar.log.record import RecordWriter
from p2pliar.protocol.charter import (
    FULL_QUORUM,
    NONCE_RANDOMNESS,
    Charter,
    Clause,
    Member,
    Seat,
    Setting,
    Terms,
    version_2_nonce,
)


def local_key(peer: int) -> SigningKey:
    """Anyone can derive this key, so it must never sign for a person."""
    return SigningKey(digest("local key", number(peer)))


def local_seed(peer: int, seed: int = 0) -> bytes:
    return digest("local seed", number(peer), number(seed))


def local_charter(
    game: str,
    owners: Sequence[int],
    options: Options | None = None,
    terms: Terms | None = None,
    seed: int = 0,
    *,
    version: int = 1,
    witnesses: int = 0,
    full_quorum: bool = False,
    clauses: Sequence[Clause] = (),
) -> Charter:
    """`owners` gives each seat's peer. So many witnesses follow those peers."""
    nonce = digest("local nonce", number(seed))
    nonce = {1: nonce, 2: version_2_nonce(nonce[:NONCE_RANDOMNESS])}[version]
    values = spec_of(game).defaults | dict(options or {})
    members = tuple(
        Member(local_key(peer).public, nonce, f"Peer {peer}") for peer in range(max(owners) + 1 + witnesses)
    )
    seats = tuple(
        Seat(peer, members[peer].name, None)
        if owners.index(peer) == seat
        else Seat(peer, f"Bot {seat}", "casual")
        for seat, peer in enumerate(owners)
    )
    settings = tuple(Setting(name, value) for name, value in values.items())
    clauses = tuple(sorted([*clauses, *[FULL_QUORUM] * full_quorum], key=lambda clause: clause.name))
    charter = Charter("Local table", game, settings, terms or Terms(), members, seats, clauses)
    charter.check()
    return charter


class LocalTable:
    def __init__(self, charter: Charter, seed: int = 0, level: str = "casual") -> None:
        self.charter = charter
        self.players = [
            Player(charter, local_key(peer), local_seed(peer, seed)) for peer in range(len(charter.members))
        ]
        self._strategy = strategy_of(charter.game, level)
        self._random = Random(seed)

    def play(self, until: Callable[[], bool] = lambda: False) -> None:
        """Goes on until nobody has anything to say, or `until` holds between two messages."""
        spoke = True
        while spoke:
            spoke = False
            for player in list(self.players):
                if until():
                    return
                spoke |= self.turn(player)

    def turn(self, player: Player) -> bool:
        """Lets one peer choose and speak, and delivers what it has newly kept."""
        for prompt in player.prompts():
            player.choose(prompt.seat, decide(self._strategy, prompt, self._random))
        player.speak()
        fresh = player.take_fresh()
        for other in self.players:
            for entry in fresh:
                other.receive(entry)
        return bool(fresh)


def record_of(player: Player, sealed: bool = True) -> bytes:
    writer = RecordWriter(player.charter, local_key(player.peer))
    return writer.header() + b"".join(map(writer.frame, player.entries)) + (writer.seal() if sealed else b"")
