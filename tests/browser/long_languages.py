"""A host whose German catalogue translates everything into wide letters, and phones that choose."""

import sys

from tests.languages.pseudo import widened

HOST = """
import io, sys, languages
from babel.messages.mofile import write_mo
from languages import loading
from tests.languages.pseudo import widened
from tools.languages.catalogues import template
from ui.cli.main import main

catalogue, binary, real = template(), io.BytesIO(), loading.compiled
for message in (each for each in catalogue if each.id):
    message.string = tuple(map(widened, message.id)) if message.pluralizable else widened(message.id)
catalogue.locale = "de"
write_mo(binary, catalogue)
loading.compiled = lambda code: binary.getvalue() if code == "de" else real(code)
languages.OFFERED = ("en", "de")
sys.exit(main())
"""


def test_a_phone_speaks_its_browsers_language_fetches_no_other_and_keeps_a_choice(party, new_phone):
    party.host("dice", 3, command=(sys.executable, "-c", HOST))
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
