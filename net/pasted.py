"""Finds the address in text that has been through a chat, a mail program or an input method.

Whatever could be read in two ways is refused, because a wrong guess would dial a stranger.
"""

import html
import re
import unicodedata

from languages import _, all_of
from net.address import Address, parse_address, parse_ip
from net.errors import BadSetting, UnclearAddress

_LONGEST_PASTE = 20_000
# The right-to-left override shows digits in another order than they have.
_SHOWS_OTHERWISE = "\u202e"
_LOOKALIKES = str.maketrans("。․٫∶꞉×", "...::x")
_LINE_BREAK_TAG = re.compile(r"<w?br ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,8};)")
_SCHEME = re.compile(r"(?<![a-z])(?:https?|tcp|p2pliar)://", re.IGNORECASE)
_FRAGMENT = re.compile(r"/#\S*")

_IP = re.compile(
    r"""
    (?: \[ (?P<bracketed> [0-9a-f.]* : [0-9a-f.]* : [0-9a-f:.]* (?:%[\w.-]+)? ) \]
      | (?P<ipv4> [0-9]+ (?: (?:\s*\.\s*|,) [0-9]+ ){3} )
      | (?<![a-z0-9]) (?P<bare> [0-9a-f]* : [0-9a-f]* : [0-9a-f:]* (?:(?:\.[0-9]+){3})? (?:%[a-z0-9]+)? )
    )
    (?: / (?P<prefix> [0-9]+ )
      | \s*:\s* (?P<port> [0-9]+ )
      | [\s,]+ (?: (?:on\s+)? port [\s:]* (?P<named_port> [0-9]+ ) | (?P<spaced_port> [1-9][0-9]{3,4} ) )
    )?
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
# What may be the start or the end of the address, cut off from it by a line break or a stray sign.
_MORE_BEFORE = re.compile(r"(?:[a-z@%]|[a-z0-9][.-]|[0-9][^\w\])]*)\Z", re.IGNORECASE)
_MORE_AFTER = re.compile(r"[a-z@%:]|[.-][a-z]", re.IGNORECASE)
_IPV6_BEFORE = re.compile(r"(?:(?<![a-z0-9])[0-9a-f]+:*|\[)[\s>=-]*\Z", re.IGNORECASE)
_IPV6_AFTER = re.compile(r"[\s>=-]*(?:[0-9a-f]+(?![a-z])|[:\]])", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\[?[0-9]{1,2}:[0-9]{2}:(?:[0-9]{2})?[\]:]?")
_NAME_WITH_IPV4 = re.compile(r"[\w.-]+\.[a-z]{2,}(?::[0-9]+)?", re.ASCII | re.IGNORECASE)
_MISTYPED_IPV4 = re.compile(r"(?:[0-9]+\.){3}[^.]*|[0-9.]+|(?:0x[0-9a-f]+|[0-9]+)(?:\.\w+)*\.[0-9]+")
_NAME_AND_PORT = re.compile(r"([^\s:]+)\s+(?:port\s+)?([1-9][0-9]{3,4})", re.IGNORECASE)


def plain(text: str) -> str:
    """Undoes wide letters, other scripts' digits, invisible marks and scraps of HTML.

    NFKC would go too far: it makes 12 of a 1 with the footnote mark ².
    """
    text = _LINE_BREAK_TAG.sub("\n", _plain_characters(text[:_LONGEST_PASTE]))
    return _ENTITY.sub(lambda entity: _plain_characters(html.unescape(f"&{entity[1].lower()}")), text)


def find_address(pasted: str, default_port: int) -> Address:
    """Raises BadSetting, or UnclearAddress where the text nearly holds one."""
    text = _FRAGMENT.sub("/", _SCHEME.sub(" ", plain(pasted)))
    found = [each for each in _IP.finditer(text) if not _TIME_OF_DAY.fullmatch(each[0])]
    if not found or _NAME_WITH_IPV4.fullmatch(_unwrapped(text)):
        return _host_name(text, default_port)
    addresses = {_read(each, default_port) for each in found}
    if len(addresses) > 1:
        listed = all_of(sorted(map(str, addresses))[:2])
        raise UnclearAddress(
            _("That holds more than one address: {listed}. Give just one.").format(listed=listed)
        )
    starts, ends = [each.start() for each in found], [each.end() for each in found]
    for index, each in enumerate(found):
        before, after = text[[0, *ends][index] : each.start()], text[each.end() : [*starts, None][index + 1]]
        if _may_be_incomplete(each, before, after):
            raise _unclear(
                pasted, _("it is unclear whether {part} is all of the address").format(part=repr(each[0]))
            )
    return addresses.pop()


def _plain_characters(text: str) -> str:
    return "".join(map(_plain_character, text)).translate(_LOOKALIKES)


def _plain_character(character: str) -> str:
    category = unicodedata.category(character)
    # Not translated: a category.
    if category == "Nd":
        return str(unicodedata.decimal(character))
    # Not translated: a category.
    if (category == "Cf" and character != _SHOWS_OTHERWISE) or character in "\ufe0e\ufe0f\u20e3":
        return ""
    if character.isspace():
        return "\n" if character in "\r\n" else " "
    is_wide = unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>"))
    return unicodedata.normalize("NFKC", character) if is_wide else character


def _read(found: re.Match[str], default_port: int) -> Address:
    host = found["bracketed"] or found["bare"] or ".".join(re.findall("[0-9]+", found["ipv4"]))
    port = found["port"] or found["named_port"] or found["spaced_port"] or str(default_port)
    ip = parse_ip(host)
    if ip is None:
        if found["ipv4"] and re.search(r"(?<![0-9])0[0-9]", host):
            raise _unclear(host, _("some programs read a number with a leading zero as octal"))
        if found["bare"] and parse_ip(host.rpartition(":")[0]):
            raise _unclear(host, _("an IPv6 address needs square brackets before a port"))
        raise _unclear(host, _("no computer has that address"))
    if found["prefix"]:
        host_bits = ip.max_prefixlen - int(found["prefix"][:6])
        if host_bits < 0:
            raise _unclear(found[0], _("a port comes after a colon, not a slash"))
        if host_bits > 1 and int(ip) % 2**host_bits == 0:
            raise _unclear(found[0], _("that is a whole network, and not one computer"))
    if len(port) > 5:
        raise BadSetting(_("{port} is no port. Give a number from 1 to 65535.").format(port=port[:20]))
    return parse_address(f"[{ip}]:{port}", default_port)


def _may_be_incomplete(found: re.Match[str], before: str, after: str) -> bool:
    if _MORE_BEFORE.search(before[-40:]) or _MORE_AFTER.match(after) or _SHOWS_OTHERWISE in before:
        return True
    if any(unicodedata.category(each)[0] == "N" for each in before[-1:] + after):
        return True
    if found["bracketed"] or found["ipv4"]:
        return False
    if found["port"] or (found["spaced_port"] and found["bare"].endswith(":")):
        return True
    # Chats turn parts such as :100: into emoji, and a line can break before any letter.
    touching = before[-1:] + after[:1]
    # Not translated: a category.
    beside_emoji = any(unicodedata.category(each) == "So" for each in touching)
    return beside_emoji or bool(_IPV6_BEFORE.search(before[-40:]) or _IPV6_AFTER.match(after))


def _host_name(text: str, default_port: int) -> Address:
    name = _unwrapped(text)
    if spaced := _NAME_AND_PORT.fullmatch(name):
        name = f"{spaced[1]}:{spaced[2]}"
    if _MISTYPED_IPV4.fullmatch(name.partition(":")[0]):
        raise _unclear(name, _("an IP address has four numbers with dots between them"))
    if not name.isascii() and re.search(r"[0-9]\.[0-9]", name):
        raise _unclear(name, _("a stray sign breaks the address"))
    return parse_address(name, default_port)


def _unwrapped(text: str) -> str:
    """Without the quotes, brackets and full stops round it."""
    signs = {each for each in text if unicodedata.category(each)[0] == "P"} - set(":_-%@")
    text = text.strip("".join(signs) + "<>`~| \n")
    return text.strip("_") if text.startswith("_") and text.endswith("_") else text


def _unclear(text: str, why: str) -> UnclearAddress:
    return UnclearAddress(
        _(
            "{text} was not dialled: {why}. Write the address alone, as host, host:port or [IPv6]:port."
        ).format(text=repr(text.strip()[:80]), why=why)
    )
