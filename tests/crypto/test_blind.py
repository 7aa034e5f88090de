from unittest import mock

import pytest

from crypto import blind, same_scalar
from crypto.elgamal import decrypt, encrypt, plain
from crypto.errors import Invalid
from crypto.group import IDENTITY, multiply, multiply_base
from tests.crypto.cases import CONTEXT, JOINT_SECRET, SEED, card, face, lying_prover


def blinded_messages(ciphertexts):
    data = blind.prove(CONTEXT, SEED, ciphertexts).data
    return [decrypt(JOINT_SECRET, ciphertext) for ciphertext in blind.verify(CONTEXT, ciphertexts, data)]


def test_equal_messages_stay_equal_and_none_is_recognisable():
    first, same, other = blinded_messages([card(0), plain(face(0)), card(1)])
    assert first == same != other
    assert not {first, other} & {face(0), face(1), IDENTITY}


def test_zero_stays_zero_and_nothing_stays_nothing():
    hidden_zero = encrypt(multiply_base(JOINT_SECRET), IDENTITY, 5)
    assert blinded_messages([hidden_zero, plain(IDENTITY)]) == [IDENTITY, IDENTITY]
    assert blinded_messages([]) == []


def test_a_true_proof_for_the_factor_zero_is_refused():
    write = same_scalar.write
    with (
        lying_prover({0: lambda _: IDENTITY}),
        mock.patch.object(same_scalar, "write", lambda proof, _, bases: write(proof, 0, bases)),
        pytest.raises(Invalid, match="identity"),
    ):
        blinded_messages([card(0)])


def test_a_second_factor_for_one_ciphertext_is_refused():
    doubled = dict.fromkeys((3, 4), lambda point: multiply(2, point))
    with lying_prover(doubled), pytest.raises(Invalid, match="proof of the blinding"):
        blinded_messages([card(0), card(1)])
