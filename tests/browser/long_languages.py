"""A host whose German catalogue translates everything into wide letters, and phones that choose."""

import shutil
import sys

from babel.messages.pofile import write_po

from languages.loading import FOLDER
from tests.languages.pseudo import widened
from tools.languages import catalogues

HOST = """
import pathlib, sys, languages.loading, ui.cli.main
languages.loading.FOLDER = pathlib.Path(sys.argv.pop(1))
sys.exit(ui.cli.main.main())
"""


def wide_german(folder):
    shutil.copytree(FOLDER, folder)
    catalogue = catalogues.template()
    catalogue.locale = "de"
    for message in (each for each in catalogue if each.id):
        message.string = tuple(map(widened, message.id)) if message.pluralizable else widened(message.id)
    with (folder / "de.po").open("wb") as file:
        write_po(file, catalogue)
    return folder


def test_a_phone_fetches_only_its_browsers_language_and_keeps_a_choice(party, new_phone, tmp_path):
    party.host("dice", 3, command=(sys.executable, "-c", HOST, wide_german(tmp_path / "catalogues")))
    phone, fetched = new_phone(locale="de-AT"), []
    phone.context.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    phone.page.goto(party.url)
    phone.page.get_by_label(widened("Language")).wait_for()
    phone.page.get_by_label(widened("Your name")).fill("Bea")
    assert phone.page.evaluate("document.documentElement.lang") == "de"
    phone.tap(widened("Take a seat"))
    phone.tap(widened("Chat"))
    phone.tap(widened("Close"))
    assert {name for name in fetched if name[2:] in (".mo", ".json")} == {"de.mo", "de.json"}

    phone.tap(widened("Menu"))
    phone.tap("English")
    phone.page.get_by_role("button", name="Chat", exact=True).wait_for()
    phone.page.reload()
    phone.page.get_by_role("button", name="Chat", exact=True).wait_for()
    assert phone.page.evaluate("document.documentElement.lang") == "en"
