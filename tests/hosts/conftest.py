import pytest

from tests.hosts.network import Network, namespaces_work
from tests.hosts.party import Party


@pytest.fixture
def network(tmp_path_factory):
    if not namespaces_work():
        pytest.skip("needs Linux, root, ip, unshare and nsenter")
    # A short path, since sockets are made under it.
    with Network(tmp_path_factory.mktemp("lan")) as network:
        yield network


@pytest.fixture
def party(network):
    return Party(network)


@pytest.fixture
def figure(request):
    """Notes a time for `python -m tools.network_trials` to print."""
    return lambda what, seconds: request.node.user_properties.append((what, seconds))
