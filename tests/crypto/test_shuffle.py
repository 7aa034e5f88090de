from collections import Counter
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crypto import elgamal, shuffle
from crypto.bayer_groth import pedersen, product
from crypto.elgamal import decrypt, plain
from crypto.errors import Invalid
from crypto.group import IDENTITY, ORDER, multiply_base, read_scalar, write_scalar
from crypto.hashing import Stream, number
from crypto.transcript import Transcript
from tests.crypto import cheating_shufflers
from tests.crypto.cases import CONTEXT, JOINT_SECRET, SEED, card, face, lying_prover, pile
from tests.crypto.stand_in import stand_in_group
from tests.crypto.uniformity import looks_uniform

KEY = multiply_base(JOINT_SECRET)
OTHER_ROWS = "not the rows that went in"


def shuffled(piles, seed=SEED):
    key = multiply_base(JOINT_SECRET)
    return shuffle.verify(CONTEXT, key, piles, shuffle.prove(CONTEXT, seed, key, piles).data)


def messages(rows):
    return tuple(tuple(decrypt(JOINT_SECRET, ciphertext) for ciphertext in row) for row in rows)


def test_a_deck_comes_back_whole_in_another_order_with_no_point_in_common():
    deck = pile(52, 1)
    [outputs] = shuffled([deck])
    before, after = messages(deck), messages(outputs)
    assert sorted(after) == sorted(before)
    assert after != before
    assert not {point for [card] in deck for point in card} & {point for [card] in outputs for point in card}


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 3)), max_size=4))
def test_piles_of_any_shape_keep_their_own_rows(shapes):
    with stand_in_group():
        piles = [pile(length, width, first=100 * index) for index, (length, width) in enumerate(shapes)]
        assert [Counter(messages(rows)) for rows in shuffled(piles)] == [
            Counter(messages(rows)) for rows in piles
        ]


def test_plain_equal_and_zero_rows_can_be_shuffled():
    rows = [(plain(IDENTITY),), (plain(IDENTITY),), (plain(face(0)),), (plain(face(0)),)]
    assert sorted(messages(shuffled([rows])[0])) == sorted(messages(rows))


def test_the_columns_of_a_row_are_re_encrypted_apart():
    [[row]] = shuffled([[(card(0), card(0))]])
    assert row[0].a != row[1].a


@pytest.mark.parametrize("length", [1, 2, 5])
@pytest.mark.parametrize("column", [0, 1])
@pytest.mark.parametrize("forge", [lambda _: card(99), elgamal.negate], ids=["swapped in", "negated"])
def test_a_changed_card_is_refused(length, column, forge):
    def forged(rows):
        return [*rows[:-1], tuple(forge(old) if at == column else old for at, old in enumerate(rows[-1]))]

    piles = [pile(length, 2)]
    with pytest.raises(Invalid, match=OTHER_ROWS):
        shuffle.verify(CONTEXT, KEY, piles, cheating_shufflers.with_rows(KEY, piles, forged))


@pytest.mark.parametrize("order", [[0, 0], [1, 1], [2, 0, 0], [3, 1, 2, 3]])
def test_a_duplicated_card_is_refused(order):
    piles = [pile(len(order), 1)]
    with pytest.raises(Invalid, match="not a permutation"):
        shuffle.verify(CONTEXT, KEY, piles, cheating_shufflers.with_order(KEY, piles, order))
    behind_a_true_permutation = cheating_shufflers.with_rows(
        KEY, piles, lambda rows: [rows[i] for i in order]
    )
    with pytest.raises(Invalid, match=OTHER_ROWS):
        shuffle.verify(CONTEXT, KEY, piles, behind_a_true_permutation)


def test_a_row_cannot_be_split():
    def split(rows):
        return [(rows[0][0], rows[1][1]), (rows[1][0], rows[0][1])]

    piles = [pile(2, 2)]
    with pytest.raises(Invalid, match=OTHER_ROWS):
        shuffle.verify(CONTEXT, KEY, piles, cheating_shufflers.with_rows(KEY, piles, split))


def test_a_card_cannot_move_to_another_pile():
    piles = [pile(2, 1), pile(2, 1, first=2)]
    data = cheating_shufflers.with_rows(KEY, piles, lambda rows: [rows[0], piles[rows is piles[0]][1]])
    with pytest.raises(Invalid, match=OTHER_ROWS):
        shuffle.verify(CONTEXT, KEY, piles, data)


@pytest.mark.parametrize("length", [1, 2, 3])
def test_scaled_cards_that_satisfy_the_multi_exponentiation_are_refused(length):
    piles = [pile(length, 1)]
    with pytest.raises(Invalid, match="not a permutation"):
        shuffle.verify(CONTEXT, KEY, piles, cheating_shufflers.with_doubled_rows(KEY, piles))


@pytest.mark.parametrize(
    ("length", "reason"), [(1, "starts wrongly"), (2, "do not open"), (3, "do not open")]
)
def test_scaled_cards_are_refused_even_when_the_prover_writes_the_expected_product(length, reason):
    piles = [pile(length, 1)]
    drawn = {}
    challenges = Transcript.challenges

    def remember(self, name):
        drawn[name] = challenges(self, name).scalars(2)
        return challenges(self, name)

    def expected(_):
        (x, _), (y, z), (result, _) = drawn["x"], drawn["y, z"], drawn["product"]
        for i in range(1, length + 1):
            result *= y * i + pow(x, i, ORDER) - z
        return write_scalar(result)

    last_partial_product = 2 * length + 2 + product.fields(length) - 3
    with (
        mock.patch.object(Transcript, "challenges", remember),
        lying_prover({last_partial_product: expected}),
    ):
        data = cheating_shufflers.with_doubled_rows(KEY, piles)
    with pytest.raises(Invalid, match=reason):
        shuffle.verify(CONTEXT, KEY, piles, data)


def test_errors_that_cancel_across_the_batched_commitment_checks_are_refused():
    def shifted(by):
        return lambda data: write_scalar(read_scalar(data) + by)

    r_tilde, s_tilde = 13, 14
    with (
        lying_prover({r_tilde: shifted(1), s_tilde: shifted(-1)}),
        pytest.raises(Invalid, match="do not open"),
    ):
        shuffled([pile(2, 1)])


def test_the_same_ciphertexts_cut_into_other_piles_are_another_statement():
    rows = pile(2, 1)
    with pytest.raises(Invalid):
        shuffle.verify(CONTEXT, KEY, [[], rows], shuffle.prove(CONTEXT, SEED, KEY, [rows, []]).data)


def test_ragged_piles_and_the_identity_as_key_are_refused():
    with pytest.raises(Invalid, match="differ in width"):
        shuffled([[(card(0),), (card(1), card(2))]])
    with pytest.raises(Invalid, match="key is the identity"):
        shuffle.prove(CONTEXT, SEED, IDENTITY, [pile(1, 1)])


@pytest.mark.parametrize("n", [1, 2, 7])
def test_the_quick_commitment_to_a_permutation_is_the_usual_one(n):
    values = [value + 1 for value in Stream("order").permutation(n)]
    assert pedersen.commit_permutation(values, 5) == pedersen.commit(values, 5)


def test_two_piles_are_uniform_and_independent_when_only_one_peer_of_three_varies_its_seed(stand_in):
    key = multiply_base(JOINT_SECRET)
    before = shuffled([pile(3, 1), pile(2, 1)])

    def deal(seed):
        piles = shuffle.prove(CONTEXT, number(seed), key, before).value
        return tuple(map(messages, shuffle.prove(CONTEXT, SEED, key, piles).value))

    assert looks_uniform(map(deal, range(300)), 12)
