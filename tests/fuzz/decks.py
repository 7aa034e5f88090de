"""Decks. After an even first byte comes a file, and after an odd one, text that a player has pasted."""

from types import SimpleNamespace

from p2pliar.errors import UserError
from p2pliar.games.deck_text import deck_bytes, parse_deck
from p2pliar.protocol.decks import DeckLabel, is_label
from p2pliar.protocol.wire import Malformed, encode
from p2pliar.storage.deck_files import decode_deck
from p2pliar.table.decks.transfer import PAGE, DeckTransfer
from p2pliar.table.messages import DeckPage
from tests.fuzz.rules import CONTROLS

_LEADER = b"leader"
_TEXTS = [
    'Friends\nstatement,opposite\n"Jörg can, just, yodel.",Jörg hums.\n"Ann says ""moo"".",Ann is mute.\n',
    "sep=;\r\nby;opposite;statement\r\nBo;Zoë never naps.;Zoë naps at the café.\r\n",
    "```csv\n# Pets\n猫会飞。\t猫不会飞。\n# A remark\n=1+1\t@home\n```\n",
    "Vie\u0323\u0302t q\u0301\u0302\u0303|\U0001f469\u200d\U0001f680 \u212b\u200d\u037e\n",
]


def samples():
    files = [text.encode(code) for text in _TEXTS for code in ("utf-8", "utf-16")]
    files += [_TEXTS[0].encode("cp1252"), _TEXTS[2].encode("gb18030")]
    return [b"\0" + each for each in files] + [b"\1" + text.encode() for text in _TEXTS]


def guest_takes(deck, label=None):
    """False if a guest refuses these pairs, when the leader sends them under that label."""
    label = label or DeckLabel.of(deck)
    lobby = SimpleNamespace(decks={}, leader=_LEADER, speaks_version_2=lambda peer: True)
    transfer = DeckTransfer(lobby, SimpleNamespace(direct=[_LEADER], send=lambda peer, message: None))
    transfer.fetch(label, 0.0)
    try:
        for first in range(0, len(deck.pairs), PAGE):
            transfer.hear(_LEADER, DeckPage(label, first, deck.pairs[first : first + PAGE]), 0.0)
    except Malformed:
        return False
    assert lobby.decks == {label: deck}, "the guest has neither taken the deck nor refused it"
    return True


def _cards(deck):
    """The reader drops a space between a quotation mark and the separator, even inside a card."""
    return [card.replace('" ,', '",') for pair in deck.pairs for card in (pair.statement, pair.opposite)]


def feed(data):
    try:
        pasted = sum(data[:1]) % 2
        deck = parse_deck(data[1:].decode(errors="replace")) if pasted else decode_deck(data[1:]).deck
    except UserError as error:
        assert not CONTROLS.search(str(error)), "an error carries the file's control characters"
        return False
    words = [deck.title, *(pair.statement + pair.opposite for pair in deck.pairs)]
    assert not any(map(CONTROLS.search, words)), "the deck carries the file's control characters"
    assert is_label(encode(DeckLabel.of(deck))) and guest_takes(deck), "a guest refuses what the host opened"
    assert _cards(parse_deck(deck_bytes(deck).decode())) == _cards(deck), "the deck changes when it is saved"
    return True
