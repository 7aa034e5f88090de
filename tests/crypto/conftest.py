import pytest

from tests.crypto.stand_in import stand_in_group


@pytest.fixture
def stand_in():
    with stand_in_group():
        yield
