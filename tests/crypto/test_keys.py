import pytest

from crypto import keys
from crypto.errors import Invalid
from crypto.group import ORDER, multiply_base, subtract
from tests.crypto.cases import CONTEXT, SECRET, SEED, face, field, lying_prover


def test_the_proven_key_is_the_secret_times_the_base():
    proven = keys.prove(CONTEXT, SEED, SECRET)
    assert proven.value == multiply_base(SECRET)
    assert len(proven.data) == keys.SIZE


def test_a_rogue_key_that_cancels_another_is_refused():
    with lying_prover({0: lambda own: subtract(own, face(0))}):
        data = keys.prove(CONTEXT, SEED, SECRET).data
    with pytest.raises(Invalid, match="proof of the key"):
        keys.verify(CONTEXT, data)


def test_two_keys_proved_from_one_seed_do_not_share_a_nonce():
    def nonce(secret):
        data = keys.prove(CONTEXT, SEED, secret).data
        c, z = (int.from_bytes(field(data, position), "little") for position in (1, 2))
        return (z - c * secret) % ORDER

    assert nonce(5) != nonce(6)


@pytest.mark.parametrize("secret", [0, ORDER])
def test_zero_is_no_secret(secret):
    with pytest.raises(ValueError, match="zero"):
        keys.prove(CONTEXT, SEED, secret)
