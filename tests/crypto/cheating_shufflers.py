"""The real shuffle prover, run on a false witness."""

from unittest import mock

from crypto import shuffle
from crypto.bayer_groth import argument, pedersen
from crypto.elgamal import Ciphertext
from crypto.group import ORDER, multiply
from crypto.hashing import Stream
from tests.crypto.cases import CONTEXT, SEED


def with_rows(key, piles, forge):
    """Shuffles `forge(pile)` in place of each pile."""
    mix = shuffle._mix
    with mock.patch.object(shuffle, "_mix", lambda key, pile, *rest: mix(key, forge(pile), *rest)):
        return shuffle.prove(CONTEXT, SEED, key, piles).data


def with_order(key, piles, order):
    """Uses an `order` that need not be a permutation."""
    with (
        mock.patch.object(Stream, "permutation", lambda *_: order),
        mock.patch.object(argument, "commit_permutation", pedersen.commit),
    ):
        return shuffle.prove(CONTEXT, SEED, key, piles).data


def with_doubled_rows(key, piles):
    """Doubles every message and halves every exponent, so that only the product argument can tell."""

    def doubled(pile):
        return [tuple(Ciphertext(multiply(2, a), multiply(2, b)) for a, b in row) for row in pile]

    powers, half = argument._powers, pow(2, -1, ORDER)
    with mock.patch.object(argument, "_powers", lambda x, n: [power * half for power in powers(x, n)]):
        return with_rows(key, piles, doubled)
