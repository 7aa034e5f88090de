import shutil
from pathlib import Path

from crypto.signing import fingerprint
from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from p2pliar.log.local_table import local_key
from p2pliar.storage.acquaintances import load_acquaintances
from p2pliar.storage.documents import load
from p2pliar.storage.folder import DataFolder
from p2pliar.storage.settings import load_settings
from p2pliar.storage.verdicts import CachedVerdict
from tests.p2pliar.desktop.driving import play_out, question

SAMPLE = Path(__file__).parents[2] / "samples" / "data-folder-1"


def test_a_data_folder_of_version_one_opens_and_its_match_resumes(tmp_path):
    folder = DataFolder(shutil.copytree(SAMPLE, tmp_path / "data"))
    assert load_acquaintances(folder).keys_by_name() == {"bob": {b"\x01" * 32}}
    assert [load(path, CachedVerdict).verdict for path in folder.verdicts.iterdir()] == ["incomplete"]
    with DesktopClient(Config(folder.root, mdns=False)) as client:
        assert (client.state.settings.name, client.state.fingerprint) == (
            "Zoë",
            fingerprint(local_key(0).public),
        )
        client.resume()
        question(client)
        assert client.state.match.notes == {"cup": "two sixes?"}
        assert play_out(client)[0].winners


def test_settings_with_a_language_and_house_rules_open_whole(tmp_path):
    shutil.copy(SAMPLE.parent / "settings-1.json", tmp_path / "settings.json")
    settings = load_settings(DataFolder(tmp_path))
    assert (settings.language, settings.text_size, settings.high_contrast) == ("de", "large", True)
    assert settings.tips_seen == ("lair/play",)
    (rules,) = settings.house_rules
    assert (rules.name, rules.options["dice"], rules.terms.turn_clock, rules.terms.witnesses) == (
        "Fridays",
        2,
        30,
        1,
    )
