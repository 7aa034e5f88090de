import pytest

from tests.net.support import Room


@pytest.fixture
def room():
    return Room()
