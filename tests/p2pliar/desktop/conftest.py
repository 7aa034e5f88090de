import pytest

from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config


@pytest.fixture
def open_client(tmp_path):
    """Makes clients on loopback, each with a data folder under its name, and closes them."""
    clients = []

    def open_client(name, folder=None, **settings):
        config = Config(tmp_path / (folder or name), name, "127.0.0.1", 0, mdns=False, **settings)
        clients.append(DesktopClient(config))
        clients[-1].change_settings(bot_pause_ms=0)
        return clients[-1]

    yield open_client
    for client in clients:
        client.close()
