from dataclasses import replace

import pytest

from net.address import Contact
from net.invite import Invite
from net.settings import MeshSettings
from p2pliar.client.state import Entrance
from p2pliar.desktop.nearby import entrance
from p2pliar.phone_page import near_url
from tests.ui.terminal.stage import TABLE
from ui.present.table.entrance import invite_holds, open_to


def contact_of(**flags):
    settings = MeshSettings(**flags)
    return Contact(settings.offered_addresses(4800), settings.relay_address())


@pytest.mark.parametrize(
    ("flags", "words", "holds"),
    [
        ({"bind": "127.0.0.1"}, "this computer only", "127.0.0.1:4800. No other computer"),
        ({"bind": "::1"}, "this computer only", "[::1]:4800. No other computer"),
        ({"bind": "127.0.0.1", "relay": "localhost"}, "this computer only", "the relay localhost:24748"),
        ({"advertise": ("den.example", "den-pc")}, "den.example:4800 and 1 more", "den-pc:4800."),
        ({"advertise": ("den-pc",), "relay": "relay.example"}, "through the relay", "relay.example"),
    ],
)
def test_the_lobby_says_who_can_come_and_what_the_invite_holds(flags, words, holds):
    table = replace(TABLE, private=False, entrance=entrance(contact_of(**flags)))
    assert words in open_to(table)
    assert holds in invite_holds(table)


def test_a_lone_bridge_is_no_network():
    table = replace(TABLE, entrance=Entrance("containers", ("172.17.0.1:4800",)))
    assert "No network" in open_to(table) and "doctor" in invite_holds(table)


def test_phones_are_given_no_link_local_address_since_a_browser_cannot_dial_one():
    assert near_url(Invite(contact_of(advertise=("fe80::1",)))) == ""
