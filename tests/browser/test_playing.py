from tests.browser.phones import MOVES, audit_of, play

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_phone_plays_at_a_private_table_through_a_reload_and_a_second_tab(party, new_phone, tmp_path):
    host = party.host("dice", 2, "--option", "dice=2", "--private", "--drop-after", "120", "--table", MARKUP)
    phone = new_phone(MARKUP).join(party.url)
    phone.sees("phone, via Host")
    phone.tap("Chat")
    phone.page.get_by_label("Say something").fill(MARKUP)
    phone.tap("Send")
    assert phone.page.locator(".said bdi").inner_text() == MARKUP
    assert phone.page.locator(".bar h1").inner_text() == MARKUP
    assert not phone.has("img")
    phone.tap("Close")
    play(phone, until=lambda: phone.has(MOVES))
    dice = phone.page.locator(".own").inner_html()

    phone.tap("Menu")
    phone.tap("Show my hand only while I hold a button")
    phone.page.locator(".own .die").first.wait_for(state="hidden")
    phone.page.reload()
    assert phone.page.locator(".own").inner_html() == dice

    first, phone.page = phone.page, phone.new_tab()
    phone.page.goto(party.url)
    first.get_by_text("open in another tab").wait_for()
    assert phone.page.locator(".own").inner_html() == dice

    die = phone.page.locator(".own .die").first
    assert not die.is_visible()
    phone.page.get_by_label("Hold to see your hand").hover()
    phone.page.mouse.down()
    assert die.is_visible()
    phone.page.mouse.up()
    assert not die.is_visible()

    play(phone)
    assert audit_of(tmp_path, [phone], [host]).winners


def test_a_browser_that_is_too_old_is_told_so_and_offered_no_seat(party, new_phone):
    party.host("dice", 2)
    phone = new_phone()
    phone.context.add_init_script("delete WebAssembly.Tag")
    phone.page.goto(party.url)
    phone.sees("too old")
    assert not phone.page.get_by_label("Your name").is_visible()
    assert not phone.page.workers


def test_a_browser_that_cannot_store_is_told_so_and_takes_no_seat(party, new_phone):
    host = party.host("dice", 2)
    phone = new_phone()
    session = phone.context.new_cdp_session(phone.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": party.url.rstrip("/"), "quotaSize": 1})
    phone.join(party.url)
    phone.sees("cannot store")
    assert host.poll("start") is None
