from itertools import combinations

import pytest

from crypto import escrow
from crypto.errors import Invalid
from crypto.group import IDENTITY, multiply_base, write_scalar
from tests.crypto.cases import (
    CONTEXT,
    OTHER_SECRETS,
    SECRET,
    SEED,
    field,
    holder_keys,
    lying_prover,
    next_point,
    next_scalar,
)

HOLDERS = holder_keys([0, 2, 3, 7])
FIRST_COEFFICIENT, FIRST_EPHEMERAL, FIRST_PIECE = 0, 2, 3


def dealt(threshold=3, holders=HOLDERS, context=CONTEXT):
    data = escrow.split(context, SEED, SECRET, threshold, holders).data
    return escrow.verify(context, multiply_base(SECRET), threshold, holders, data)


def pieces(kept):
    return {holder: escrow.open_piece(kept, holder, OTHER_SECRETS[holder]) for holder in kept.holders}


def judged(kept, holder, secret):
    return escrow.complaint_holds(CONTEXT, kept, holder, escrow.complain(CONTEXT, SEED, kept, holder, secret))


@pytest.mark.parametrize("threshold", [1, 2, 3, 4])
def test_any_threshold_of_pieces_rebuilds_the_secret_and_no_fewer_do(threshold):
    opened = pieces(dealt(threshold))
    for count in range(1, len(HOLDERS) + 1):
        for chosen in combinations(opened.items(), count):
            assert (escrow.rebuild(dict(chosen)) == SECRET) == (count >= threshold)


def test_an_escrow_remembers_its_terms_whatever_the_order_of_the_holders():
    kept = dealt(holders=dict(reversed(HOLDERS.items())))
    assert (kept.context, kept.threshold, kept.holders) == (CONTEXT, 3, HOLDERS)
    assert {kept} == {dealt()}


def test_another_holders_secret_does_not_open_a_piece():
    assert escrow.open_piece(dealt(), 0, OTHER_SECRETS[2]) is None


def test_a_bad_piece_is_seen_by_its_holder_whose_complaint_holds():
    with lying_prover({FIRST_PIECE: next_scalar}):
        kept = dealt()
    assert [holder for holder, piece in pieces(kept).items() if piece is None] == [0]
    assert judged(kept, 0, OTHER_SECRETS[0]) is True
    assert judged(kept, 2, OTHER_SECRETS[2]) is False


def test_a_false_coefficient_spoils_every_piece():
    with lying_prover({FIRST_COEFFICIENT: next_point}):
        kept = dealt()
    assert set(pieces(kept).values()) == {None}


def test_a_holder_cannot_frame_an_honest_dealer_with_a_false_shared_point():
    with pytest.raises(Invalid, match="proof of the complaint"):
        judged(dealt(), 0, OTHER_SECRETS[0] + 1)


def test_a_complaint_counts_only_against_the_escrow_that_it_names():
    with lying_prover({FIRST_PIECE: next_scalar}):
        spoiled = dealt()
    complaint = escrow.complain(CONTEXT, SEED, spoiled, 0, OTHER_SECRETS[0])
    with pytest.raises(Invalid, match="proof of the complaint"):
        escrow.complaint_holds(CONTEXT, dealt(), 0, complaint)


def test_a_dealer_cannot_copy_an_ephemeral_key_to_have_a_complaint_open_anothers_piece():
    copied = field(dealt(context=b"an honest dealer").data, FIRST_EPHEMERAL)
    with (
        lying_prover({FIRST_EPHEMERAL: lambda _: copied}),
        pytest.raises(Invalid, match="proof of the escrow"),
    ):
        dealt()


def test_a_published_piece_is_accepted_only_as_it_was_dealt():
    kept = dealt()
    opened = pieces(kept)
    assert escrow.check_piece(kept, 2, write_scalar(opened[2])) == opened[2]
    for wrong in (opened[2] + 1, opened[3], 0):
        with pytest.raises(Invalid, match="does not match"):
            escrow.check_piece(kept, 2, write_scalar(wrong))
    with pytest.raises(Invalid, match="wrong length"):
        escrow.check_piece(kept, 2, b"")


@pytest.mark.parametrize("outsider", [-1, 1, 8])
def test_a_peer_that_holds_no_piece_can_neither_publish_nor_complain(outsider):
    kept = dealt()
    with pytest.raises(Invalid, match="holds no piece"):
        escrow.check_piece(kept, outsider, write_scalar(SECRET))
    with pytest.raises(Invalid, match="holds no piece"):
        escrow.complaint_holds(CONTEXT, kept, outsider, bytes(96))


@pytest.mark.parametrize(
    ("threshold", "holders", "reason"),
    [
        (0, HOLDERS, "threshold"),
        (5, HOLDERS, "threshold"),
        (1, {}, "threshold"),
        (1, {-1: HOLDERS[0]}, "negative"),
        (1, {0: IDENTITY}, "key is the identity"),
    ],
)
def test_terms_that_would_lose_or_expose_the_secret_are_refused(threshold, holders, reason):
    with pytest.raises(Invalid, match=reason):
        escrow.split(CONTEXT, SEED, SECRET, threshold, holders)


def test_nothing_is_rebuilt_from_no_pieces():
    with pytest.raises(ValueError, match="no pieces"):
        escrow.rebuild({})
