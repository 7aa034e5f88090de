"""What each of a table's terms means, for the leader who sets it and the guest who agrees to it."""

from p2pliar.client.state import TableTerms
from ui.present.language import N_, Phrase, _, ngettext


class TermMeaning(Phrase):
    HINTS = N_("the notebook that fills itself in Lair, and the odds in Dice")
    TURN_CLOCK = N_("time for a move")
    SEALED = N_("hands stay secret after the match, so nobody learns who bluffed")
    STRICT = N_("nobody can rebuild a lost key, so a vanished player ends a Lair match")
    WITNESSES = N_("wait for this many people who hold no seat, but vote out a player who vanishes")
    FULL_QUORUM = N_("dropping a player takes over half of all who began the match")


def unusual_terms(terms: TableTerms) -> list[str]:
    witnesses = ngettext("{count} witness", "{count} witnesses", terms.witnesses)
    named = {
        _("{seconds} s a move").format(seconds=terms.turn_clock): terms.turn_clock,
        _("no notebook or odds"): not terms.hints,
        _("strict: nobody's key can be rebuilt"): terms.strict,
        _("sealed: hands stay secret afterwards"): terms.sealed,
        witnesses.format(count=terms.witnesses): terms.witnesses,
        _("full quorum"): terms.full_quorum,
    }
    return [words for words, applies in named.items() if applies]
