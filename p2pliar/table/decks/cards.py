"""What this peer brings to each deal of the evening, and what it remembers of the earlier ones."""

from languages import N_, _
from p2pliar.errors import UserError
from p2pliar.games.decks import (
    LONGEST_CARD,
    MOST_PLAYED,
    MOST_WRITTEN,
    Contribution,
    DealtPairs,
    Flaw,
    OwnDeck,
    Pair,
    Sieve,
    sound_pairs,
)
from p2pliar.protocol.charter import Charter, deck_among
from p2pliar.protocol.decks import PARTY_DECK, DeckLabel
from p2pliar.table.decks.choice import PARTY, with_deck
from p2pliar.table.decks.transfer import DeckTransfer
from p2pliar.table.effects import Emit, Fail
from p2pliar.table.links import Links
from p2pliar.table.lobby.lobby import Lobby
from p2pliar.table.match.running import RunningMatch

_COMPLAINTS = {
    Flaw.EMPTY: N_("A pair has two cards. Write a statement and its opposite."),
    Flaw.TOO_LONG: N_("That is too long for a card. Shorten it to {most} characters, or {half} in Chinese."),
    Flaw.SAME: N_("Both cards say the same. Make the second say the opposite of the first."),
    Flaw.REPEATED: N_("You have written that card already. Write another."),
}


class TableCards:
    def __init__(self, lobby: Lobby, links: Links, emit: Emit) -> None:
        self.transfer = DeckTransfer(lobby, links)
        self.written: tuple[Pair, ...] = ()
        """This player's pairs that have not been dealt yet. They leave this peer only in a deal."""
        self.party_pairs: tuple[Pair, ...] = ()
        """All that was handed in or dealt in the matches with a party's deck."""
        self._lobby = lobby
        self._emit = emit
        self._played: dict[DeckLabel | None, tuple[int, ...]] = {}
        self._remembered = b""

    def choose(self, deck: OwnDeck | None) -> None:
        self._lobby.edit(lambda plan: with_deck(plan, deck))
        self.hold(deck)

    def hold(self, deck: OwnDeck | None) -> None:
        if deck:
            self._lobby.decks[DeckLabel.of(deck)] = deck

    def write(self, pair: Pair) -> None:
        if self._lobby.plan is None or PARTY not in self._lobby.plan.clauses:
            raise UserError(_("This table takes no pairs from its players. Ask its leader for a party deck."))
        self.written = with_pair(self.written, pair)

    def erase(self, pair: Pair) -> None:
        self.written = tuple(each for each in self.written if each != pair)

    def advance(self, match: RunningMatch | None, now: float, *, unattended: bool) -> None:
        """Before the match does any work."""
        lobby = self._lobby
        label = deck_among(lobby.plan.clauses) if lobby.plan else None
        in_play = match.charter.deck if match else None
        for old in lobby.decks.keys() - {label, in_play}:
            del lobby.decks[old]
        self.transfer.fetch(label or in_play, now)
        if unattended and label and label == self.transfer.refused and not lobby.me.playing:
            self._emit(Fail("bad-deck"))
        if match and match.charter.match_id != self._remembered:
            self._serve(match)
        if lobby.stance.pairs_written != len(self.written):
            lobby.take_stance(pairs_written=len(self.written))

    def _serve(self, match: RunningMatch) -> None:
        label, player = match.charter.deck, match.keeper.player
        if dealt := match.keeper.log.chain.main.referee.game.dealt_pairs:
            self._remember(match.charter, dealt)
        elif player:
            player.contribution = Contribution(self._played.get(label, ()), self.written)
            player.deck = self._lobby.decks.get(label) if label else None

    def _remember(self, charter: Charter, dealt: DealtPairs) -> None:
        self._remembered, label = charter.match_id, charter.deck
        latest = dealt.rows if label else dealt.predicates
        played = (*self._played.get(label, ()), *latest)[-MOST_PLAYED:]
        # Once a deck has been played through, it starts again.
        self._played[label] = latest if label and len(set(played)) >= label.size else played
        if charter.has(PARTY_DECK):
            self.party_pairs = sound_pairs([*self.party_pairs, *dealt.written, *dealt.pairs])
            self.written = tuple(pair for pair in self.written if pair not in dealt.pairs)


def with_pair(written: tuple[Pair, ...], pair: Pair) -> tuple[Pair, ...]:
    """Raises `UserError` unless a player may add this pair to those."""
    if len(written) >= MOST_WRITTEN:
        raise UserError(
            _("You may write {most} pairs for one deal. Erase one, or wait for the next.").format(
                most=MOST_WRITTEN
            )
        )
    sieve = Sieve()
    for each in (*written, pair.tidied()):
        if flaw := sieve.add(each):
            raise UserError(_(_COMPLAINTS[flaw]).format(most=LONGEST_CARD, half=LONGEST_CARD // 2))
    return tuple(sieve.kept)
