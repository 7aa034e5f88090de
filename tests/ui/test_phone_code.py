"""The code that phones scan, read back by a real reader; and what the lobby says about phones."""

import shutil
import subprocess
from dataclasses import replace

import pytest
from PIL import Image

from p2pliar.client.state import TableTerms
from tests.ui.window.desktop import AVAILABLE, Desktop
from tests.ui.window.staging import FRIENDS, URL, lobby_state, table_of
from ui.present.table.phones import device_of, majority_warning
from ui.terminal.phones import phones_page
from ui.terminal.text import Tone
from ui.web.site import phone_page

needs_reader = pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbarimg")


def scanned(picture, folder):
    picture.save(folder / "code.png")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", folder / "code.png"]
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


@needs_reader
@pytest.mark.skipif(not (AVAILABLE and phone_page()), reason="needs Xvfb, xdotool and the phones' runtime")
def test_the_windows_code_leads_to_its_private_table_from_the_lobby_and_enlarged(tmp_path):
    with Desktop(tmp_path, (1280, 800)) as desktop:
        window = desktop.window("Ada", "host", "dice", "--private")
        for control in "code", "phones/near":
            window.until(lambda sight, control=control: control in sight["controls"])
            window.until(lambda _: scanned(desktop.grab(), tmp_path).startswith("http://127.0.0.1:"))
            assert "/#p2pl1" in scanned(desktop.grab(), tmp_path)
            desktop.xdotool("key", "F3")


@needs_reader
def test_the_terminals_code_can_be_read(tmp_path):
    rows = [line.text for line in phones_page(table_of(FRIENDS)) if line.tone is Tone.PRINT]
    modules = [[block not in dark for block in row] for row in rows for dark in ("▀█", "▄█")]
    picture = Image.frombytes(
        "L", (len(rows[0]), len(modules)), bytes(255 * m for row in modules for m in row)
    )
    assert scanned(picture.resize((picture.width * 8, picture.height * 8), Image.NEAREST), tmp_path) == URL


@pytest.mark.parametrize(
    ("servers", "strict", "warning"),
    [
        ((None, None, "0", "0"), False, "Ada’s computer"),
        ((None, None, "0", "0"), True, ""),
        ((None, None, "0", "1"), False, ""),
        ((None, "", "", ""), False, "Phones from one server"),
    ],
)
def test_a_desktop_and_its_phones_count_as_one_party(servers, strict, warning):
    state = lobby_state(terms=TableTerms(strict=strict))
    people = tuple(
        replace(person, phone=server is not None, served_by=server or "")
        for person, server in zip(state.table.people, servers, strict=True)
    )
    table = replace(state.table, people=people)
    said = majority_warning(table, state.lobby)
    assert said.startswith(warning) if warning else not said
    assert device_of(table, people[2]) == ("phone, via Ada" if servers[2] else "phone")
