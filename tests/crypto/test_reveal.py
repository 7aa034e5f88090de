from functools import partial

import pytest

from crypto import reveal
from crypto.elgamal import plain
from crypto.errors import Invalid
from crypto.group import IDENTITY, add, multiply_base, negate, subtract, total
from tests.crypto.cases import CONTEXT, JOINT_SECRET, SECRET, SEED, card, face, lying_prover


def checked_shares(secret, ciphertexts):
    data = reveal.prove(CONTEXT, SEED, secret, ciphertexts).data
    return reveal.verify(CONTEXT, multiply_base(secret), ciphertexts, data)


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_the_shares_of_all_peers_decrypt(count):
    cards = [card(index) for index in range(count)]
    shares = zip(checked_shares(SECRET, cards), checked_shares(JOINT_SECRET - SECRET, cards), strict=True)
    opened = [subtract(ciphertext.b, total(pair)) for ciphertext, pair in zip(cards, shares, strict=True)]
    assert opened == [face(index) for index in range(count)]


def test_the_share_of_a_plain_ciphertext_is_the_identity():
    assert checked_shares(SECRET, [plain(face(0)), plain(IDENTITY)]) == (IDENTITY, IDENTITY)


def test_shares_made_with_another_secret_are_refused():
    data = reveal.prove(CONTEXT, SEED, SECRET + 1, [card(0)]).data
    with pytest.raises(Invalid, match="proof of the shares"):
        reveal.verify(CONTEXT, multiply_base(SECRET), [card(0)], data)


@pytest.mark.parametrize(("first", "second"), [(0, 1), (1, 2)])
def test_two_false_shares_whose_errors_cancel_are_refused(first, second):
    errors = {first: partial(add, face(9)), second: partial(add, negate(face(9)))}
    with lying_prover(errors), pytest.raises(Invalid, match="proof of the shares"):
        checked_shares(SECRET, [card(0), card(1), card(2)])
