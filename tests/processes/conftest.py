import pytest

from tests.processes.peers import Party


@pytest.fixture
def party(tmp_path):
    party = Party(tmp_path)
    yield party
    party.close()
