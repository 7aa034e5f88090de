import sys
import threading

import pytest

from crypto import shuffle
from crypto.group import add, hash_to_point, multiply, multiply_base, negate, read_point
from crypto.signing import SigningKey, verify
from p2pliar.bench import costs
from tests.crypto.cases import CASES, CONTEXT, SEED, face, pile
from tests.crypto.stand_in import count_operations, stand_in_group
from tools import proof_costs

# What each costs beside a multiplication, rounded up, so that the budgets below need no clock.
WEIGHTS = {"multiply": 1, "multiply_base": 0.25, "add": 0.15, "validate": 0.5, "hash_to_point": 0.25}


def test_every_kind_of_operation_is_counted_and_has_a_cost():
    with count_operations() as counts:
        point = read_point(hash_to_point("test"))
        add(multiply(2, multiply(3, point)), negate(multiply_base(4)))
        key = SigningKey(bytes(32))
        verify(key.public, "test", b"", key.sign("test", b""))
    measured = costs.measure_costs(0.001)
    assert counts == dict.fromkeys(measured, 1) | {"multiply": 2}
    assert min(measured.values()) > 0
    assert costs.floor(counts, measured) == pytest.approx(sum(measured.values()) + measured[costs.UNIT])


def test_counting_follows_new_threads_and_ends_with_its_block():
    before = sys.getprofile()
    with count_operations() as counts:
        thread = threading.Thread(target=multiply_base, args=[2])
        thread.start()
        thread.join()
    multiply_base(3)
    assert counts == {"multiply_base": 1}
    assert sys.getprofile() is before


def test_a_shuffle_and_a_deal_stay_within_their_budgets_of_operations():
    spent = []
    for prove, check in proof_costs.workloads().values():
        with count_operations() as proving:
            data = prove().data
        with count_operations() as checking:
            check(data)
        spent.append((costs.floor(proving, WEIGHTS), costs.floor(checking, WEIGHTS)))
    deck, *deal = spent
    assert sum(deck) < 900
    assert sum(proving + 7 * checking for proving, checking in deal) < 5100


def test_the_stand_in_group_never_calls_libsodium_and_leaves_no_trace():
    real = CASES["shuffle"].prove().data
    with stand_in_group(), count_operations() as counts:
        piles = [pile(3, 2)]
        proven = shuffle.prove(CONTEXT, SEED, face(0), piles)
        assert shuffle.verify(CONTEXT, face(0), piles, proven.data) == proven.value
    assert not counts
    assert CASES["shuffle"].prove().data == real
