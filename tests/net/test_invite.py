import textwrap

import pytest

from net.address import Address, Contact
from net.errors import DamagedInvite
from net.finding import parse_where
from net.invite import Invite, parse_invite

CONTACT = Contact((Address("100.64.0.7", 24747), Address("fd7a::7", 4800)), Address("relay.example", 24748))
INVITE = Invite(CONTACT, bytes(range(16)), bytes(range(16, 32)))
TEXT = str(INVITE)
SHORT = str(Invite(Contact(CONTACT.addresses[:1]), bytes(range(16))))


def test_an_invite_is_one_short_ascii_word():
    assert TEXT.isascii() and TEXT.isalnum()
    assert len(SHORT) == 57


@pytest.mark.parametrize(
    "pasted",
    [
        TEXT,
        f"  {TEXT}\r\n",
        f"`{TEXT}`",
        f"```\n{TEXT}\n```",
        f"“{TEXT}”.",
        f"<{TEXT}>",
        f"**{TEXT}**",
        TEXT.upper(),
        TEXT.capitalize(),
        "\n".join(textwrap.wrap(TEXT, 30)),
        "> > " + "\r\n> > ".join(textwrap.wrap(TEXT, 40)),
        "=\r\n".join(textwrap.wrap(TEXT, 75)),
        "\u00ad\u200b".join(textwrap.wrap(TEXT, 3)),
        f"[21:04] Zoë: run p2pliar join {TEXT} and bring crisps",
        f"{TEXT[:30]} oops, I meant {TEXT}",
        TEXT[:5] + TEXT[5:].replace("0", "O").replace("1", "l"),
    ],
)
def test_an_invite_survives_chat_and_mail(pasted):
    assert parse_where(pasted) == INVITE


@pytest.mark.parametrize("text", [TEXT, SHORT])
def test_an_invite_with_any_one_character_missing_says_that_it_is_damaged(text):
    for place in range(len(text)):
        with pytest.raises(DamagedInvite, match="damaged"):
            parse_where(text[:place] + text[place + 1 :])


def test_a_cut_or_mistyped_invite_says_that_it_is_damaged():
    for place in range(5, len(TEXT) - 1):
        for spoilt in (TEXT[:place], TEXT[:place] + ("x" if TEXT[place] != "x" else "y") + TEXT[place + 1 :]):
            with pytest.raises(DamagedInvite, match="damaged"):
                parse_where(spoilt)


def test_a_sound_invite_in_an_unknown_format_asks_for_an_upgrade():
    class Later(Invite):
        def encode(self):
            return b"\x80" + super().encode()

    with pytest.raises(DamagedInvite, match="newer p2pliar"):
        parse_invite(str(Later(CONTACT)))
