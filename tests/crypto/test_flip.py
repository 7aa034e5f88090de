from unittest import mock

import pytest

from crypto import elgamal, flip
from crypto.elgamal import decrypt, plain
from crypto.errors import Invalid
from crypto.group import IDENTITY, multiply_base, negate
from crypto.hashing import number
from tests.crypto.cases import CONTEXT, JOINT_SECRET, SEED, card, face
from tests.crypto.uniformity import looks_uniform


def flipped(ciphertexts, seed=SEED):
    key = multiply_base(JOINT_SECRET)
    return flip.verify(CONTEXT, key, ciphertexts, flip.prove(CONTEXT, seed, key, ciphertexts).data)


def signs(ciphertexts):
    return tuple(
        {face(index): 1, negate(face(index)): -1}[decrypt(JOINT_SECRET, ciphertext)]
        for index, ciphertext in enumerate(ciphertexts)
    )


def test_each_card_keeps_its_place_and_is_itself_or_its_partner_under_a_new_ciphertext():
    cards = [card(index) for index in range(10)]
    outputs = flipped(cards)
    assert set(signs(outputs)) == {1, -1}
    assert not set(outputs) & {*cards, *map(elgamal.negate, cards)}


def test_nothing_and_zero_can_be_flipped():
    assert flipped([]) == ()
    assert decrypt(JOINT_SECRET, flipped([plain(IDENTITY)])[0]) == IDENTITY


@pytest.mark.parametrize(
    "forge",
    [lambda _: card(7), lambda source: elgamal.add(source, source), lambda _: plain(IDENTITY)],
    ids=["another card", "doubled", "zero"],
)
def test_an_output_that_is_neither_sign_of_its_input_is_refused(forge):
    key, cards = multiply_base(JOINT_SECRET), [card(0), card(1)]
    reencrypt, signs_of_last = elgamal.reencrypt, (cards[1], elgamal.negate(cards[1]))

    def forging(key, source, r):
        return reencrypt(key, forge(source) if source in signs_of_last else source, r)

    with mock.patch.object(elgamal, "reencrypt", forging):
        data = flip.prove(CONTEXT, SEED, key, cards).data
    with pytest.raises(Invalid, match="proof of the flips"):
        flip.verify(CONTEXT, key, cards, data)


def test_the_identity_is_no_key():
    with pytest.raises(Invalid, match="key is the identity"):
        flip.prove(CONTEXT, SEED, IDENTITY, [card(0)])


def test_flips_are_uniform_when_only_one_peer_of_three_varies_its_seed(stand_in):
    before = flipped([plain(face(index)) for index in range(3)])
    assert looks_uniform((signs(flipped(flipped(before, number(seed)))) for seed in range(240)), 8)
