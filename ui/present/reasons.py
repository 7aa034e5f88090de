"""Reasons are kept in English, since they enter records and JSON. Here they get a player's words."""

from ui.present.language import NC_, _

_ABANDONED = "abandoned: "
_VERDICTS = {
    "valid": NC_("verdict", "valid"),
    "cheating": NC_("verdict", "cheating"),
    "damaged": NC_("verdict", "damaged"),
    "incomplete": NC_("verdict", "incomplete"),
    # Translators: the record comes from a newer p2pliar.
    "newer": NC_("verdict", "newer"),
}


def reason_text(why: str) -> str:
    """A technical reason that no catalogue holds comes back as it is."""
    if why.startswith(_ABANDONED):
        return _("abandoned: {why}").format(why=_(why.removeprefix(_ABANDONED)))
    return _(why)


def abandonment(why: str) -> str:
    return _("The match is abandoned: {why}.").format(why=_(why.removeprefix(_ABANDONED)))


def verdict_word(verdict: str) -> str:
    return _(_VERDICTS.get(verdict, verdict))
