"""One honest peer makes dice, shuffles and flips uniform, though all the others always choose the same."""

from contextlib import contextmanager
from unittest import mock

import pytest

from crypto.hashing import Stream, digest
from crypto.transcript import Writer
from p2pliar.games.lair.cards import pair_of
from p2pliar.log.local_table import local_seed
from p2pliar.referee.joint.steps import Secrets
from tests.crypto.stand_in import stand_in_group
from tests.crypto.uniformity import looks_uniform
from tests.p2pliar.referee.rig import dealt_table, referee_knowing, secrets_of


def fixed_secret(peer, label):
    return digest("a fixed seed", bytes([peer]), label.encode())


@contextmanager
def colluding(peers, seed):
    """These peers' secrets depend on nothing: not on the match, the step or the statement."""
    colluders = {local_seed(peer, seed): peer for peer in peers}
    honest_secret, honest_writer = Secrets.at, Writer.__init__

    def secret(self, place, label):
        if self.seed in colluders:
            return fixed_secret(colluders[self.seed], label)
        return honest_secret(self, place, label)

    def writer(self, statement, seed, *rest):
        honest_writer(self, statement, seed, *rest)
        if seed in [fixed_secret(peer, "proof") for peer in peers]:
            self.random = Stream("a fixed stream", seed)

    with (
        stand_in_group(),
        mock.patch.object(Secrets, "at", secret),
        mock.patch.object(Writer, "__init__", writer),
    ):
        yield


def rolls(colluders, count):
    for seed in range(count):
        with colluding(colluders, seed):
            table = dealt_table("dice", [0, 1, 2], seed=seed)
            yield referee_knowing(table.players[0], secrets_of(table, seed)).moments[-1].event


def deals(colluders, count):
    """Each is the true side of every pair, and every hand's (card, truth) in the order of the table."""
    for seed in range(count):
        with colluding(colluders, seed):
            table = dealt_table("lair", [0, 1, 2], seed=seed)
            referee = referee_knowing(table.players[0], secrets_of(table, seed))
            game, sight = referee.game, referee.open_sight
            hands = [
                [(sight(card.face), sight(card.truth)) for card in game.dealt[seat]] for seat in range(3)
            ]
            yield [sight(face)[-1] for face in game.true_faces], hands


def test_with_nobody_honest_chance_stands_still():
    """Shows that the colluders below really add nothing."""
    assert len({repr(each) for each in rolls([0, 1, 2], 3)}) == 1
    assert len({repr(each) for each in deals([0, 1, 2], 3)}) == 1


@pytest.mark.parametrize("honest", [0, 2])
def test_every_die_and_the_starter_are_uniform(honest):
    rolled = list(rolls({0, 1, 2} - {honest}, 150))
    assert looks_uniform([each.starter for each in rolled], 3)
    for seat in range(3):
        assert looks_uniform([die for each in rolled for die in each.dice[seat]], 6)
    assert looks_uniform(
        [pair for each in rolled for pair in zip(each.dice[1], each.dice[2], strict=True)], 36
    )


@pytest.mark.parametrize("honest", [0, 2])
def test_flips_and_shuffles_are_uniform_and_a_position_says_nothing_of_its_deck(honest):
    dealt = list(deals({0, 1, 2} - {honest}, 120))
    assert looks_uniform([tuple(sides[at : at + 2]) for sides, _ in dealt for at in (0, 2, 4)], 4)

    def holder(hands, pair, truth):
        return next(s for s in range(3) for card, mark in hands[s] if (pair_of(card), mark) == (pair, truth))

    for pair in (0, 5):
        assert looks_uniform(
            [(holder(hands, pair, "true"), holder(hands, pair, "false")) for _, hands in dealt], 9
        )
    assert looks_uniform([tuple(mark for _, mark in hands[honest]) for _, hands in dealt], 6)
