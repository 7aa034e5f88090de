"""Coalitions that sign plausible entries at random, for chosen ears.

The catalogue holds the cheats that we thought of. This looks for those that we did not.
"""

from collections import Counter
from dataclasses import replace
from random import Random

from p2pliar.bots import decide, strategy_of
from p2pliar.log.local_table import LocalTable, local_charter, local_key
from p2pliar.log.match import Match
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
from p2pliar.referee.joint.steps import Secrets, Voice
from tests.cheats.table import SHORT
from tests.crypto.stand_in import stand_in_group

TURNS = 400
WHYS = ("out", "resigned", "dropped", "timed-out", "cheated")


class Chaos:
    def __init__(self, seed):
        random = self.random = Random(seed)
        game = random.choice(["dice", "dice", "dice", "lair", "poker"])
        peers = 2 if game == "poker" else random.randint(2 + (game == "lair"), 5)
        terms = {"version": 2, "witnesses": random.randint(0, 2), "full_quorum": random.random() < 0.2}
        self.charter = local_charter(
            game, range(peers), SHORT[game], seed=seed, **(terms if seed % 2 else {})
        )
        self.players = LocalTable(self.charter, seed).players
        self.crooks = random.sample(self.players, random.randint(1, len(self.players) - 1))
        self.honest = [player for player in self.players if player not in self.crooks]
        self._strategy = strategy_of(game, "casual")
        self._heard = Counter()
        self._calm = random.randrange(TURNS // 2)
        self._mischief = random.choice([0.02, 0.1, 0.4])

    def run(self):
        for turn in range(TURNS):
            player = self.random.choice(self.players)
            self._listen(player, calm=turn < self._calm)
            if turn >= self._calm and self.random.random() < self._mischief:
                self._misbehave(player) if player in self.crooks else self._fidget(player)
            for prompt in player.prompts():
                player.choose(prompt.seat, decide(self._strategy, prompt, self.random))
            # A crook's own log may by now hold what its honest code cannot follow on from.
            if player in self.honest or player.peer not in player.grounds.findings:
                player.speak()
        return self

    def judge(self):
        """Returns whether anyone was named."""
        merged = Match(self.charter)
        for player in self.honest:
            onlooker = Match(self.charter)
            for entry in player.entries:
                onlooker.restore(entry)
                merged.receive(entry)
            assert onlooker.status == player.status, "a record does not say what its player saw"
            onlooker.opened()
        named = {peer for match in (merged, *self.honest) for peer in match.grounds.findings}
        assert not named & {player.peer for player in self.honest}, "an honest peer was named"
        assert named or len({player.end for player in self.honest} - {None}) <= 1, "two results, nobody named"
        return bool(named)

    def _listen(self, player, calm):
        for other in self.players:
            if calm or self.random.random() < 0.6:
                for entry in other.entries[self._heard[player.peer, other.peer] :]:
                    player.receive(entry)
                self._heard[player.peer, other.peer] = len(other.entries)

    def _fidget(self, player):
        player.ballot_timed_out()
        if self.random.random() < 0.1:
            player.resign()
        for peer in player.status.awaited[:1]:
            player.wish_drop(peer)

    def _misbehave(self, crook):
        random = self.random
        victim = random.choice(self.honest)
        positions = list(victim.chain._positions.values())
        position = random.choice([victim.chain.tip, random.choice(positions[-3:]), random.choice(positions)])
        council = victim.councils[position.place.epoch]
        kind, body = self._forge(crook, victim, position, council)
        place = position.place
        if kind in VOTES:
            place = replace(place, step=council.opening.step, previous=council.opening.previous)
        at = place.match, place.epoch, place.step, place.previous
        message = Message(self.charter.version, kind.value, *at, crook.peer, body)
        victim.receive(sign(local_key(crook.peer), message).entry)

    def _forge(self, crook, victim, position, council):
        random = self.random
        proposals, speakers = list(council.proposals), position.step.speakers if position.step else ()
        ballot = max([0, *(cast.vote.ballot for cast in council.promises.values())]) + random.choice(
            [0, 0, 1]
        )
        match random.choice(["step", "step", "notice", "wish", "promise", "proposal", "accept", "decision"]):
            case "step" if crook.peer in speakers:
                return Kind.STEP, self._other_version(crook, position)
            case "notice":
                return Kind.NOTICE, encode(Notice(crook.peer in position.signers, None))
            case "wish" if speakers:
                return Kind.WISH, encode(Wish(random.choice(speakers), "dropped"))
            case "accept" if proposals:
                return Kind.ACCEPT, encode(Accept(random.choice(proposals)))
            case "decision" if council.electorate.is_voting_pair:
                outcome = self._proposal(crook, victim, position, council).outcome
                return Kind.DECISION, encode(Decision(outcome, random.choice([None, None, *proposals])))
            case "proposal":
                return Kind.PROPOSAL, encode(self._proposal(crook, victim, position, council))
        return Kind.PROMISE, encode(Promise(ballot, position.head, random.choice([None, *proposals])))

    def _other_version(self, crook, position):
        secrets = self.random.choice(
            [crook._secrets, Secrets(self.random.randbytes(32), position.place.match)]
        )
        try:
            made = position.step.make(Voice(crook.peer, position.place, secrets, {crook.peer: 0}))
        except (RuntimeError, StopIteration):
            return b""
        return getattr(made, "data", made)

    def _proposal(self, crook, victim, position, council):
        leavers = victim.grounds.leavers(council)
        if council.roster and self.random.random() < 0.3:
            leavers = (Leaver(self.random.choice(council.roster), self.random.choice(WHYS)),)
        led = [cast for cast in council.promises.values() if council.leader(cast.vote.ballot) == crook.peer]
        cited = [cast for cast in led if cast.vote.ballot == led[-1].vote.ballot]
        if not cited:
            return Proposal(0, Outcome(position.head, leavers), ())
        required = council.required(cast.vote for cast in cited)
        outcome = required if isinstance(required, Outcome) else Outcome(required, leavers)
        return Proposal(cited[0].vote.ballot, outcome, tuple(cast.id for cast in cited))


def named_in(seed):
    with stand_in_group():
        try:
            return Chaos(seed).run().judge()
        except Exception as error:
            error.add_note(f"The seed was {seed}.")
            raise
