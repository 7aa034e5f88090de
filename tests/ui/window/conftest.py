import pytest

from p2pliar.client.settings import Settings
from ui.window.kit import look


@pytest.fixture(autouse=True)
def normal_look():
    yield
    look.follow(Settings())
