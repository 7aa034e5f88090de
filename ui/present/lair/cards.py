"""What is said about one card: its truth, its place and its story."""

from p2pliar.games.lair.cards import partner_of
from p2pliar.games.lair.notes import Action, CardPlace, Sighting, Source
from ui.present.cast import CastList
from ui.present.lair.knowledge import Knowledge
from ui.present.language import N_, NC_, Phrase, _, one_of, pgettext

_MOST_GUESSES = 3
_SOURCES = {
    Source.DEALT: N_("It was dealt to you."),
    Source.PARTNER: N_("Its partner was dealt to you."),
    Source.CONTRADICTION: N_("A contradiction showed which is true."),
    Source.CHALLENGE: N_("A card shown against a claim proved which is true."),
    Source.CHARACTER: N_("Which is true follows from how the characters are dealt."),
    Source.COUNTING: N_("Counting the truths and lies that each seat was dealt shows which is true."),
    Source.OPEN: N_("Every hand is open."),
}
_DEEDS = {
    Action.LAID: (N_("You laid it in round {round}."), N_("{name} laid it in round {round}.")),
    Action.DRAWN: (N_("You had to lay it in round {round}."), N_("{name} had to lay it in round {round}.")),
    Action.PUT: (N_("You put it down in round {round}."), N_("{name} put it down in round {round}.")),
    Action.RECLAIMED: (N_("You reclaimed it in round {round}."), N_("{name} reclaimed it in round {round}.")),
    Action.SHOWN: (N_("You showed it in round {round}."), N_("{name} showed it in round {round}.")),
}


class CardLabel(Phrase):
    TRUE = N_("True")
    LIE = NC_("a false card", "Lie")
    PARTNER = N_("Partner")
    NO_OWNER = N_("Nobody’s")


def quoted(text: str) -> str:
    """A card's statement inside a sentence, whose own full stop ends it."""
    return _("“{statement}”").format(statement=text.removesuffix(".").removesuffix("。"))


def truth_label(truth: bool) -> str:
    return (CardLabel.TRUE if truth else CardLabel.LIE).text


def truth_sentence(truth: bool | None) -> str:
    return "" if truth is None else _("It is true.") if truth else _("It is a lie.")


def whereabouts(known: Knowledge, cast: CastList, card: str) -> str:
    """Empty if the onlooker cannot tell, or if only the notebook knows and hints are off."""
    view, note = known.view, known.note(card)
    for laid in view.table:
        if laid.card == card and laid.seat is None:
            return _("on the table with no owner")
        if laid.card == card and laid.seat is not None:
            return cast.about(laid.seat, _("on the table from you"), _("on the table from {name}"))
    if known.is_own(card):
        return _("in your hand")
    if note is None:
        return ""
    if note.place is CardPlace.HELD and note.seat is not None:
        return _("held by {name}").format(name=cast.names[note.seat])
    if note.place is CardPlace.GONE:
        return _("out of the game")
    others = sum(seat != view.you for seat in view.seats_in)
    if 0 < len(note.maybe_with) <= min(_MOST_GUESSES, others - 1):
        among = _("held by {names}") if known.surely_held(card) else _("perhaps with {names}")
        return among.format(names=one_of(cast.items(note.maybe_with)))
    return _("in another hand") if known.surely_held(card) else ""


def place(known: Knowledge, cast: CastList, card: str) -> str:
    """As `whereabouts`, for a notebook's entry, which also says when it does not know."""
    return whereabouts(known, cast, card) or (_("place unknown") if known.hints else "")


def partner_place(known: Knowledge, cast: CastList, card: str) -> str:
    where = whereabouts(known, cast, partner_of(card))
    return _("Partner: {place}").format(place=where) if where else ""


def partner_in_brief(known: Knowledge, cast: CastList, card: str) -> tuple[str, ...]:
    """Where the notebook has its partner: the longer form first, and then a word alone."""
    note = known.note(partner_of(card))
    if note is None:
        return ()
    if note.place is CardPlace.HELD and note.seat is not None:
        where = cast.about(note.seat, pgettext("where a card is", "yours"), "{name}")
    elif known.surely_held(note.card):
        where = pgettext("where a card is", "held")
    else:
        where = {
            CardPlace.TABLE: pgettext("where a card is", "table"),
            CardPlace.GONE: pgettext("where a card is", "gone"),
        }.get(note.place, "?")
    return _("Partner: {place}").format(place=where), where


def contradicts(known: Knowledge, card: str) -> str:
    return _("Contradicts {card}.").format(card=quoted(known.view.text(partner_of(card))))


def laid_by(cast: CastList, seat: int | None) -> str:
    return (
        CardLabel.NO_OWNER.text if seat is None else cast.about(seat, _("Laid by you"), _("Laid by {name}"))
    )


def own_note(note: str) -> str:
    return _("Your note: {note}").format(note=note) if note else ""


def origin(known: Knowledge, cast: CastList, card: str) -> str:
    """How its truth is known or, failing that, to whom it was dealt."""
    note = known.note(card)
    if note and note.source:
        return _(_SOURCES[note.source])
    if note and len(note.dealt_to) == 1:
        return cast.about(note.dealt_to[0], _(_SOURCES[Source.DEALT]), _("It was dealt to {name}."))
    return ""


def story(known: Knowledge, cast: CastList, card: str) -> list[str]:
    """What was done with it in sight of all, oldest first."""
    note = known.note(card)
    return [_deed(cast, step) for step in note.steps] if note else []


def latest_deed(known: Knowledge, cast: CastList, card: str) -> list[str]:
    """The end of its story, if it has one, to follow its place without naming its holder twice."""
    note = known.note(card)
    if note and note.steps and note.place is CardPlace.HELD:
        last = note.steps[-1]
        if (last.seat, last.action) == (note.seat, Action.RECLAIMED):
            return [_("Reclaimed in round {round}.").format(round=last.round)]
    return story(known, cast, card)[-1:]


def _deed(cast: CastList, step: Sighting) -> str:
    yours, theirs = _DEEDS[step.action]
    return cast.about(step.seat, _(yours), _(theirs), round=step.round)
