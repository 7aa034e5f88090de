"""A table with one cheat, whose honest peers pass entries on, run out of patience, and vote."""

from dataclasses import dataclass

from p2pliar.audit import audit_files
from p2pliar.bots import decide
from p2pliar.log.local_table import LocalTable, local_charter, local_key, local_seed, record_of

SHORT = {"lair": {"sudden-death": 2}, "dice": {"dice": 2}, "poker": {"rounds": 3}}
PATIENCE = 4
MAX_ROUNDS = 5000


def audit(folder, players):
    """The report on these players' records, taken together."""
    paths = [folder / f"{number}.p2pliar" for number in range(len(players))]
    for path, player in zip(paths, players, strict=True):
        path.write_bytes(record_of(player))
    [report] = audit_files(paths)
    return report


@dataclass(frozen=True)
class Arrival:
    """What one of the cheat's entries did to an honest peer, at once."""

    kept: bool
    named: bool
    moved: bool


class CheatedTable(LocalTable):
    def __init__(self, kind, game, seed=0, version=1):
        peers = 2 if game == "poker" else kind.peers
        options = SHORT[game] | dict(kind.options)
        terms = {"version": version, "witnesses": kind.witnesses, "full_quorum": kind.full_quorum}
        super().__init__(local_charter(game, range(peers), options, seed=seed, **terms), seed)
        self.cheat = self.players[kind.number] = kind(
            self.charter, local_key(kind.number), local_seed(kind.number, seed)
        )
        self.cheat.table = self
        self.arrivals = []
        self.apart = False
        """While set, honest peers hear only what the cheat sends them."""
        self._resigner = kind.resigner

    @property
    def honest(self):
        crooks = self.cheat.peer, self.cheat.accomplice and self.cheat.accomplice[0]
        return [player for player in self.players if player.peer not in crooks]

    def inject(self, entry, peers):
        for player in (player for player in self.players if player.peer in peers):
            held, tip, named = len(player.entries), player.chain.tip, len(player.grounds.findings)
            player.receive(entry)
            self.arrivals.append(
                Arrival(
                    len(player.entries) > held,
                    len(player.grounds.findings) > named,
                    player.chain.tip is not tip,
                )
            )

    def heal(self):
        self.apart = False
        for player in self.honest:
            self.pass_on(player, list(player.entries))

    def run(self, rounds=None):
        """Until all is quiet, or for so many rounds."""
        idle = 0
        for _ in range(rounds or MAX_ROUNDS):
            spoke = [self.turn(player) for player in self.players]
            idle = 0 if any(spoke) else idle + 1
            if idle > PATIENCE:
                return self
            if idle > 1:
                self._lose_patience()
        assert rounds, "the match neither ends nor falls quiet"
        return self

    def turn(self, player):
        if player.peer == self._resigner and player.status.choosing:
            player.resign()
        for prompt in player.prompts():
            player.choose(prompt.seat, self._pick(prompt))
        player.speak()
        fresh = player.take_fresh()
        self.pass_on(player, fresh)
        return bool(fresh)

    def _pick(self, prompt):
        wanted = self.cheat.wanted_claim
        claims = [getattr(move, "claim", None) for move in prompt.moves]
        if wanted and wanted in claims and not self.arrivals:
            return claims.index(wanted)
        return decide(self._strategy, prompt, self._random)

    def pass_on(self, sender, entries):
        for other in self.players:
            if not self.apart or other is self.cheat:
                for entry in entries:
                    other.receive(entry)

    def _lose_patience(self):
        for player in self.honest:
            if player.lacking and not self.apart:
                self.heal()
            status = player.status
            if status.voting:
                player.ballot_timed_out()
            elif not self.apart:
                for peer in status.awaited:
                    player.wish_drop(peer)
