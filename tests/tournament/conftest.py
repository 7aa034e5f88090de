import pytest

from tests.crypto.stand_in import stand_in_group
from tests.faults.tournaments import hall


@pytest.fixture
def world():
    with stand_in_group(), hall() as made:
        yield made
