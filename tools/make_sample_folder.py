"""`python -m tools.make_sample_folder FOLDER` makes a data folder with one file of every format."""

import shutil
from argparse import ArgumentParser
from pathlib import Path

from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from p2pliar.log.local_table import local_key
from p2pliar.storage.acquaintances import Acquaintance, remember
from p2pliar.storage.documents import save
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.identity import KeyFile
from tests.p2pliar.desktop.driving import question, quick_dice, until


def make_sample(root: Path) -> None:
    root.mkdir()
    folder = DataFolder(root)
    save(folder.identities / "1.key", KeyFile(local_key(0).seed))
    remember(folder, [Acquaintance("Bob", b"\x01" * 32)])
    with DesktopClient(Config(root, "Zoë", mdns=False)) as client:
        client.change_settings(bot_pause_ms=0, tutorials_seen=("dice",))
        client.browse()
        client.play_bots(quick_dice(dice=2))
        question(client)
        client.set_note("cup", "two sixes?")
        client.leave()
        until(lambda: client.state.past and client.state.past[0].verdict)
    shutil.rmtree(root / "locks")


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tools.make_sample_folder", description=__doc__)
    parser.add_argument("folder", type=Path, help="must not exist yet")
    make_sample(parser.parse_args().folder)
