"""Addresses and invites after chats, mail and input methods have had them. Nothing here is dialled."""

import html
import random
import re
import textwrap
from ipaddress import ip_address
from urllib.parse import quote

import pytest

from net.address import Address, Contact
from net.errors import BadSetting, DamagedInvite, NetError, UnclearAddress
from net.finding import parse_where
from net.invite import Invite
from net.limits import DEFAULT_PORT
from net.settings import MeshSettings

CASES = 1500
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u2066\u2069"
PAIRS = ["()", "«»", "“”", "„“", "''", '""', "<>", "``", "「」", "（）", ("**", "**"), ("```\n", "\n```")]
SENTENCES = [
    "join me at {} tonight",
    "[21:04:59] Zoë: {}",
    "地址是{}。",
    "> {}\n> thanks",
    "IP: {} 🎲",
    "- {}",
]


def understood(text):
    try:
        return parse_where(text)
    except NetError as error:
        error.add_note(repr(text))
        raise


def where(text):
    [address] = understood(text).contact.addresses
    return address


@pytest.mark.parametrize(
    "text",
    ["10.77.0.1:24747/", "http://10.77.0.1:24747/", "10.77.0.1/24", "10.77.0.1 24747", "10.77.0.1:24747.",
     "(10.77.0.1)", "«10.77.0.1»", "10。77。0。1", "10.77.0.1\u200b",
     "１０．７７．０．１：２４７４７", "١٠.٧٧.٠.١",
     "10,77,0,1", "10. 77. 0. 1", "10.77.0.1, port 24747", "10.77.0.1 : 24747", "HTTPS://10.77.0.1",
     "10.77.0.1…",
     "<http://10.77.0.1:24747|10.77.0.1:24747>", "[10.77.0.1](http://10.77.0.1)", "inet 10.77.0.1/32",
     "IP:10.77.0.1",
     "&quot;10.77.0.1&quot;", "_10.77.0.1_"],
)  # fmt: skip
def test_each_of_these_means_one_address(text):
    assert where(text) == Address("10.77.0.1", DEFAULT_PORT)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("010.77.0.1", "octal"),
        ("10.77.1", "four numbers"),
        ("0x0a.77.0.1", "four numbers"),
        ("10.77.0.l", "four numbers"),
        ("10.77.0.256", "no computer has"),
        ("10.77.0.0/24", "whole network"),
        ("10.77.0.1/4800", "after a colon"),
        ("10.77.0.1 or 10.77.0.2", "more than one address"),
        ("10.77.0.1:4800 <http://10.77.0.1>", "more than one address"),
        ("fd7a::7:24747", "square brackets"),
        ("10.77.0.1.4800", "all of the address"),
        ("10.77.0.1 2", "all of the address"),
        ("10.77.0.1²", "all of the address"),
        ("10.77.0.1-20", "all of the address"),
        ("10.77.0.1:", "all of the address"),
        ("10.77.0.1 端口 4800", "all of the address"),
        ("http://10.77.0.1@den-pc/", "all of the address"),
        ("\u202e1.0.77.10", "all of the address"),
        ("地址是10.77.0.💯1", "stray sign"),
        ("fd7a💯1::7", "all of the address"),
    ],
)
def test_what_could_be_read_in_two_ways_is_refused_by_name(text, words):
    with pytest.raises(UnclearAddress, match=words) as caught:
        parse_where(text)
    assert str(caught.value).isprintable()


def test_a_name_that_holds_an_address_is_still_a_name():
    assert where("10.77.0.1.example:4800") == Address("10.77.0.1.example", 4800)


def test_a_link_that_a_mail_filter_rewrote_does_not_lead_to_the_filter():
    with pytest.raises(BadSetting):
        parse_where("https://filter.example/?url=http%3A%2F%2F10.77.0.1%3A4800")


def test_flags_that_take_an_address_are_as_forgiving():
    settings = MeshSettings(advertise=("«10。77。0。1»",), relay="http://relay.example:4800/")
    assert settings.offered_addresses(5) == (Address("10.77.0.1", 5),)
    assert settings.relay_address() == Address("relay.example", 4800)


def some_address(chance):
    kind = chance.choice("446n")
    if kind == "4":
        host = ".".join(str(chance.randint(1, chance.choice([9, 99, 223]))) for _ in range(4))
    elif kind == "6":
        groups = [f"{chance.getrandbits(chance.choice([4, 8, 16])):x}" for _ in range(3)]
        host = str(ip_address("fd7a:{}::{}:{}".format(*groups)))
    else:
        host = chance.choice(["den-pc", "den7.local", "a.b.example"])
    return Address(host, chance.choice([DEFAULT_PORT, DEFAULT_PORT, chance.randint(1024, 65535)]))


def some_invite(chance):
    addresses = tuple(some_address(chance) for _ in range(chance.randint(1, 4)))
    return Invite(Contact(addresses), chance.randbytes(16), chance.choice([None, chance.randbytes(16)]))


def as_typed(chance, address):
    if address.port == DEFAULT_PORT and chance.random() < 0.7:
        return address.host
    return chance.choice([str(address), str(address), f"{address.host} {address.port}"])


def inserted(chance, text, what):
    place = chance.randint(0, len(text))
    return text[:place] + what + text[place:]


def in_digits_of(zero):
    return lambda _, text: text.translate({ord("0") + digit: ord(zero) + digit for digit in range(10)})


def wrapped_with(ending):
    return lambda chance, text: ending.join(textwrap.wrap(text, chance.randint(20, 76)))


INPUT_METHODS = [
    lambda _, text: text.upper(),
    lambda _, text: text.capitalize(),
    lambda _, text: text.translate({code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {32: 0x3000}),
    lambda _, text: text.replace(".", "。").replace(":", "："),
    lambda _, text: text.replace(" ", "\u00a0"),
    lambda chance, text: inserted(chance, text, chance.choice(INVISIBLE)),
    *map(in_digits_of, "٠۰०๐"),
]
CHATS = [
    lambda chance, text: text.join(chance.choice(PAIRS)),
    lambda chance, text: text + chance.choice([".", "!", "?", ",", "/", "\r\n", "…", " "]),
    lambda _, text: f"\u202a{text}\u202c",
]
MAIL = [
    *map(wrapped_with, ["\n", "\r\n> ", "=\r\n", "<br>", "<wbr>", "&shy;", "&nbsp;", "-\n", " ", "=20\n"]),
    lambda _, text: quote("\n".join(textwrap.wrap(text, 40))),
    lambda _, text: re.sub(r"(?<=\d)x(?=\d)", "×", text),
    lambda _, text: text.replace("0", "O").replace("1", "l"),
]


def mangled(chance, text, in_a_sentence):
    for step in chance.sample(CHATS, chance.randint(0, 3)):
        text = step(chance, text)
    if in_a_sentence and chance.random() < 0.5:
        text = chance.choice(SENTENCES).format(text)
    for step in chance.sample(INPUT_METHODS, chance.randint(0, 3)):
        text = step(chance, text)
    return html.escape(text) if chance.random() < 0.1 and "<" not in text else text


def test_an_address_survives_chats_and_input_methods():
    chance = random.Random(1)
    for _ in range(CASES):
        address = some_address(chance)
        text = as_typed(chance, address)
        if chance.random() < 0.2:
            text = f"http://{address}"
        # Among other words, nothing marks a host's name out.
        text = mangled(chance, text, in_a_sentence=address.ip is not None)
        assert where(text) == address, text


def test_an_invite_survives_chats_mail_and_input_methods():
    chance = random.Random(2)
    for _ in range(CASES // 3):
        invite = some_invite(chance)
        text = mangled(chance, chance.choice(MAIL)(chance, str(invite)), in_a_sentence=True)
        assert understood(text) == invite, text


def test_a_spoilt_address_is_understood_or_refused_but_never_taken_for_another():
    chance, refused = random.Random(3), 0
    for _ in range(2 * CASES):
        address = some_address(chance)
        if address.ip is None:
            continue
        typed = chance.choice([str(address), address.host if address.port == DEFAULT_PORT else str(address)])
        spoiler = chance.choice(["\n", " ", "\n> ", "=\n", "-\n", "²", "①", "<br>", "\t", "💯"])
        text = mangled(chance, inserted(chance, typed, spoiler), in_a_sentence=True)
        try:
            assert where(text) == address, text
        except BadSetting:
            refused += 1
    assert refused > CASES / 2


def test_a_spoilt_or_doubled_invite_is_refused_even_beside_an_address():
    chance = random.Random(4)
    for _ in range(CASES // 5):
        text = str(some_invite(chance))
        place = chance.randrange(5, len(text) - 4)
        spoilt = chance.choice([text[:place], text[:place] + "…" + text[place + 1 :]])
        with pytest.raises(DamagedInvite, match="damaged"):
            parse_where(mangled(chance, spoilt + chance.choice(["", " (10.77.0.1)"]), in_a_sentence=True))
        with pytest.raises(DamagedInvite, match="2 different invites"):
            parse_where(f"{text} no, {some_invite(chance)}")
