"""What the page costs in Chromium, beside native code in the same run. It keeps to loopback."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
from playwright.sync_api import Browser

from p2pliar.desktop.client import DesktopClient
from p2pliar.desktop.config import Config
from p2pliar.phone_page import PhonePage
from p2pliar.table.setup import Setup
from tests.browser import inside
from tests.browser.phones import CHROMIUM, Phone, offline_chromium, play
from tests.browser.python import python_of
from tests.p2pliar.desktop.driving import until
from tests.processes.peers import Party
from ui.cli.bench import against
from ui.web.site import files

Row = tuple[str, float, str, float | None]
MATCHES = PHONES = 10
PAUSE = 0.2


def loading(browser: Browser, party: Party) -> Iterator[Row]:
    party.host("dice", 2)
    yield "to fetch", sum(len(each.gzipped) for each in PhonePage(files).pack().files.values()) / 1e6, "MB", 8
    phone = Phone(browser, "Ada")
    for cache, target in ("cold", 6), ("cached", 4):
        phone.page.goto("about:blank")
        start = time.perf_counter()
        phone.page.goto(party.url, wait_until="commit")
        phone.page.get_by_label("Your name").fill("Ada")
        yield f"name field usable, {cache}", time.perf_counter() - start, "s", 1
        phone.page.wait_for_selector("#loading", state="hidden")
        yield f"runtime ready, {cache}", time.perf_counter() - start, "s", target
    native = inside.proof_seconds()
    for name, seconds in python_of(phone, party.url)("proof_seconds").items():
        yield name, seconds / native[name], "× native", 2.5
    phone.context.close()


def memory(browser: Browser, folder: Path) -> Iterator[Row]:
    config = Config(folder, "Host", "127.0.0.1", 0, mdns=False, autoplay="casual", page=PhonePage(files))
    with DesktopClient(config) as host:
        host.change_settings(bot_pause_ms=0)
        host.host(Setup("lair", 3, {"sudden-death": 1}, bots=("casual",)))
        table = until(lambda: host.state.table)
        phone = Phone(browser, "Ada").join(table.url)

        def agree() -> None:
            if (lobby := host.state.lobby) and not lobby.ready:
                host.set_ready(True, lobby.revision)

        for _ in range(MATCHES):
            play(phone, each=agree)
            host.to_lobby()
            phone.tap("To the lobby")
            phone.page.wait_for_selector(".company")
        held = max(psutil.Process(each).memory_info().rss for each in phone.renderers())
        yield f"the tab after {MATCHES} matches of Lair", held / 1e6, "MB", 300
        phone.context.close()


def crowd(party: Party) -> Iterator[Row]:
    """The phones are only their downloads, since real ones start Python on processors of their own."""
    host = party.host("dice", 2, "--option", "dice=6", play="json")
    guest = party.join("Guest", play="json")
    names = [name.removesuffix(".gz") for name in files()]

    def load(_: int) -> int:
        browser = build_opener(ProxyHandler({}))
        page = browser.open(party.url).url
        return sum(len(browser.open(page + name).read()) for name in names)

    mover, ask = until(
        lambda: next(((each, ask) for each in (host, guest) if (ask := each.poll("ask"))), None)
    )

    def bid() -> float:
        """The lowest, so that one round lasts."""
        nonlocal mover, ask
        time.sleep(PAUSE)
        start = time.perf_counter()
        mover.write_move(ask, next(n for n, move in enumerate(ask["moves"]) if "bid" in str(move)))
        mover = guest if mover is host else host
        ask = mover.next("ask")
        return time.perf_counter() - start

    yield "slowest of ten bids, with no phone", max(bid() for _ in range(10)) * 1000, "ms", None
    with ThreadPoolExecutor(PHONES) as phones:
        loads, bids = [phones.submit(load, each) for each in range(PHONES)], [bid()]
        while not all(each.done() for each in loads):
            bids.append(bid())
    fetched = sum(each.result() for each in loads) / 1e6
    yield (
        f"slowest of {len(bids)}, while {PHONES} phones fetch {fetched:.0f} MB",
        max(bids) * 1000,
        "ms",
        None,
    )


def rows(browser: Browser, folder: Path) -> Iterator[Row]:
    with closing(Party(folder / "loading")) as party:
        yield from loading(browser, party)
    with closing(Party(folder / "crowd")) as party:
        yield from crowd(party)
    yield from memory(browser, folder / "memory")


def main() -> None:
    if not CHROMIUM:
        raise SystemExit("This needs Chromium. Install it and try again.")
    with tempfile.TemporaryDirectory() as folder, offline_chromium() as browser:
        for name, value, unit, target in rows(browser, Path(folder)):
            print(f"{name:<50}{value:8.2f} {unit:<8}{against(value, target)}", flush=True)


if __name__ == "__main__":
    main()
