"""Phones in a real Chromium, played by taps."""

import contextlib
import os
import shutil
import signal
import time
from random import Random

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from p2pliar.audit import audit_files

ADDRESS = os.environ.get("P2PLIAR_TEST_ADDRESS", "127.0.0.1")
"""tools.phone_trials gives one of a namespace, where a browser treats the page as it does on a LAN."""
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 150
PORTRAIT = {"width": 390, "height": 844}
# Never a fold or a claim, which would end a match before it has been tried.
MOVES = ".console [data-do^='move/']:enabled:not(.bets > :first-child, .tall)"
DRAFTS = "[data-do^='draft/']:enabled:not([aria-pressed=true])"
YES = "dialog [data-do=yes]"


@contextlib.contextmanager
def offline_chromium():
    """No name resolves, so the browser's own services reach nothing."""
    offline = [f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {ADDRESS}", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=offline)


class Phone:
    def __init__(self, browser, name, **settings):
        self.name, self._browser = name, browser
        self.context = browser.new_context(viewport=PORTRAIT, has_touch=True, is_mobile=True, **settings)
        self.context.set_default_timeout(PATIENCE * 1000)
        if (language := os.environ.get("P2PLIAR_LANGUAGE", "en")) != "en":
            self.context.add_init_script(f"localStorage.setItem('language', {language!r})")
        self.faults = []
        self.page = self.new_tab()
        self.moves = 0
        self._random = Random(name)

    def new_tab(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._heard)
        return page

    def join(self, url, button="Take a seat"):
        self.page.goto(url)
        self.page.get_by_label("Your name").fill(self.name)
        self.tap(button)
        return self

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()

    def sees(self, text):
        self.page.get_by_text(text).first.wait_for()

    def has(self, selector):
        return self.page.locator(selector).count() > 0

    @property
    def finished(self):
        return self.has("[data-do=save]:enabled")

    def step(self):
        """Taps one thing that brings the match on, if there is any."""
        for selector in (YES, "[data-do^='ready/False']", MOVES, DRAFTS):
            found = self.page.locator(selector)
            if count := found.count():
                # The screen may move on between looking and tapping.
                with contextlib.suppress(PlaywrightError):
                    found.nth(self._random.randrange(count)).tap(timeout=1500)
                    self.moves += selector == MOVES
                return

    def freeze(self, frozen):
        """As a locked screen does, but to every tab of this browser."""
        for process in self.renderers():
            os.kill(process, signal.SIGSTOP if frozen else signal.SIGCONT)

    def renderers(self):
        processes = self._browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return [process["id"] for process in processes if process["type"] == "renderer"]

    def wipe(self):
        origin = self.page.evaluate("location.origin")
        url = self.page.url
        self.page.goto("about:blank")
        session = self.context.new_cdp_session(self.page)
        session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        return url

    def save_record(self, folder):
        with self.page.expect_download() as download:
            self.tap("Save record")
        path = folder / f"{id(self)}-{download.value.suggested_filename}"
        download.value.save_as(path)
        return path

    def _heard(self, message):
        if any(sign in message.text for sign in ("Traceback", "Content Security Policy", "Error:")):
            self.faults.append(message.text)


def play(*phones, until=None, each=lambda: None, patience=PATIENCE * 2):
    done = until or (lambda: all(phone.finished for phone in phones))
    deadline = time.monotonic() + patience
    while not done():
        assert not any(phone.faults for phone in phones), [phone.faults for phone in phones]
        assert time.monotonic() < deadline, [phone.page.inner_text("body") for phone in phones]
        for phone in phones:
            each()
            phone.step()
        phones[0].page.wait_for_timeout(120)


def audit_of(folder, phones, desktops=()):
    """All the records together are one valid match, in which nobody is named."""
    records = [phone.save_record(folder) for phone in phones]
    records += [desktop.next("end")["record"] for desktop in desktops]
    (report,) = audit_files(records)
    assert (report.verdict, report.findings) == ("valid", ()), report
    return report
