import pytest

from tests.crypto.stand_in import stand_in_group
from tests.faults.world import simulated


@pytest.fixture(autouse=True)
def fast_group():
    with stand_in_group():
        yield


@pytest.fixture
def world():
    with simulated() as made:
        yield made
