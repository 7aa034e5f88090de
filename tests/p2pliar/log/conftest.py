import pytest

from tests.crypto.stand_in import stand_in_group


@pytest.fixture
def fast_group():
    with stand_in_group():
        yield
