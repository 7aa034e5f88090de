import os

import pytest

from tests.browser.phones import ADDRESS, CHROMIUM, Phone, offline_chromium
from tests.processes.peers import Party
from ui.web.site import phone_page


@pytest.fixture(scope="module")
def browser():
    lacking = "Chromium" if not CHROMIUM else "the phones' runtime" if not phone_page() else ""
    if lacking:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{lacking} is not installed")
    with offline_chromium() as browser:
        yield browser


@pytest.fixture
def party(tmp_path):
    party = Party(tmp_path, ("--bind", ADDRESS, "--no-mdns"))
    yield party
    party.close()


@pytest.fixture
def new_phone(browser):
    phones = []

    def new_phone(name="Bea", **settings):
        phones.append(Phone(browser, name, **settings))
        return phones[-1]

    yield new_phone
    for phone in phones:
        phone.context.close()
    assert not [fault for phone in phones for fault in phone.faults]
