"""Passes the table's deck from link to link, a page at a time. Its hash says whether it came whole."""

from dataclasses import dataclass, field

from languages import N_
from p2pliar.games.decks import LONGEST_CARD, OwnDeck, Pair, Sieve
from p2pliar.protocol.decks import DeckLabel
from p2pliar.protocol.wire import Malformed
from p2pliar.table.allowance import Allowance
from p2pliar.table.links import Links
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.messages import DeckPage, DeckWanted

PAGE = 100
PATIENCE = 5.0
ASK_AGAIN = 0.5
_PAGES_AT_ONCE = 600
_PAGES_PER_SECOND = 20.0


@dataclass
class _Download:
    label: DeckLabel
    source: bytes
    deadline: float
    sieve: Sieve = field(default_factory=Sieve)


class DeckTransfer:
    """What has passed every check goes into `lobby.decks`, and only that is passed on."""

    def __init__(self, lobby: Lobby, links: Links) -> None:
        self.refused: DeckLabel | None = None
        """The leader itself has sent something else than a sound deck with this label."""
        self._lobby = lobby
        self._links = links
        self._download: _Download | None = None
        self._asked: set[bytes] = set()
        self._allowances: dict[bytes, Allowance] = {}

    def fetch(self, label: DeckLabel | None, now: float) -> None:
        """Asks the leader first, and then one link after another."""
        lobby, download = self._lobby, self._download
        if label is None or label in lobby.decks or label == self.refused:
            self._download, self._asked = None, set()
        elif download is None or download.label != label or now >= download.deadline:
            linked = [peer for peer in self._links.direct if lobby.speaks_version_2(peer)]
            if self._asked.issuperset(linked):
                self._asked = set()
            if sources := [peer for peer in linked if peer not in self._asked]:
                source = lobby.leader if lobby.leader and lobby.leader in sources else sources[0]
                self._asked.add(source)
                self._download = _Download(label, source, now + PATIENCE)
                self._links.send(source, DeckWanted(label, 0))

    def hear(self, peer: bytes, message: DeckWanted | DeckPage, now: float) -> None:
        """Raises `Malformed`."""
        download = self._download
        if isinstance(message, DeckWanted):
            self._answer(peer, message, now)
        elif download and (peer, message.label, message.first) == (
            download.source,
            download.label,
            len(download.sieve.kept),
        ):
            download.deadline = now + ASK_AGAIN
            if message.pairs and not self._take(download, message.pairs, now):
                self.refused = download.label if peer == self._lobby.leader else self.refused
                download.source = b""
                raise Malformed(N_("its deck is not a sound one, or not the table's"))

    def _answer(self, peer: bytes, wanted: DeckWanted, now: float) -> None:
        self._allowances = {
            each: self._allowances.get(each) or Allowance(_PAGES_AT_ONCE, _PAGES_PER_SECOND)
            for each in self._links.direct
        }
        if wanted.first >= 0 and self._allowances[peer].spend(now):
            deck = self._lobby.decks.get(wanted.label)
            pairs = deck.pairs[wanted.first : wanted.first + PAGE] if deck else ()
            self._links.send(peer, DeckPage(wanted.label, wanted.first, pairs))

    def _take(self, download: _Download, pairs: tuple[Pair, ...], now: float) -> bool:
        label, kept = download.label, download.sieve.kept
        if len(pairs) != min(PAGE, label.size - len(kept)):
            return False
        for pair in pairs:
            short = max(len(pair.statement), len(pair.opposite)) <= LONGEST_CARD
            if not short or pair != pair.tidied() or download.sieve.add(pair):
                return False
        if len(kept) < label.size:
            download.deadline = now + PATIENCE
            self._links.send(download.source, DeckWanted(label, len(kept)))
        elif DeckLabel.of(deck := OwnDeck(label.title, tuple(kept))) == label:
            self._lobby.decks[label] = deck
        else:
            return False
        return True
