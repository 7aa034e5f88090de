from functools import partial

import pytest

from crypto import peek
from crypto.elgamal import decrypt, plain
from crypto.errors import Invalid
from crypto.group import IDENTITY, add, multiply, multiply_base, negate
from tests.crypto.cases import CONTEXT, OTHER_SECRETS, SECRET, SEED, card, face, holder_keys, lying_prover

VIEWING_KEYS = holder_keys([0, 1])


def checked_shares(batches):
    return peek.verify(
        CONTEXT, multiply_base(SECRET), batches, peek.prove(CONTEXT, SEED, SECRET, batches).data
    )


def test_only_the_viewer_reads_the_shares_of_its_batch():
    hands = [[card(0), card(1), plain(face(2))], [card(3)]]
    shares = checked_shares([(VIEWING_KEYS[viewer], hand) for viewer, hand in enumerate(hands)])
    for viewer, hand in enumerate(hands):
        for ciphertext, share in zip(hand, shares[viewer], strict=True):
            assert decrypt(OTHER_SECRETS[viewer], share) == multiply(SECRET, ciphertext.a)
            assert decrypt(OTHER_SECRETS[1 - viewer], share) != multiply(SECRET, ciphertext.a)


def test_no_two_shares_have_the_same_randomness_even_for_one_viewer_and_one_card():
    shares = checked_shares([(VIEWING_KEYS[0], [card(0), card(0)])] * 2)
    assert len({share.a for batch in shares for share in batch}) == 4


def test_no_batches_and_empty_batches_pass():
    assert checked_shares([]) == ()
    assert [
        len(batch) for batch in checked_shares([(VIEWING_KEYS[0], []), (VIEWING_KEYS[1], [card(0)])])
    ] == [0, 1]


@pytest.mark.parametrize(("first", "second"), [(0, 2), (1, 3), (1, 5), (3, 7)])
def test_errors_that_cancel_within_or_across_batches_are_refused(first, second):
    errors = {first: partial(add, face(9)), second: partial(add, negate(face(9)))}
    with lying_prover(errors), pytest.raises(Invalid, match="proof of the encrypted shares"):
        checked_shares([(VIEWING_KEYS[0], [card(0), card(1)]), (VIEWING_KEYS[0], [card(2), card(3)])])


def test_a_share_encrypted_to_another_viewer_is_refused(monkeypatch):
    encrypt = peek.encrypt
    monkeypatch.setattr(peek, "encrypt", lambda _, share, r: encrypt(VIEWING_KEYS[1], share, r))
    with pytest.raises(Invalid, match="proof of the encrypted shares"):
        checked_shares([(VIEWING_KEYS[0], [card(0)])])


def test_the_identity_is_no_viewing_key():
    with pytest.raises(Invalid, match="key is the identity"):
        peek.prove(CONTEXT, SEED, SECRET, [(IDENTITY, [card(0)])])
