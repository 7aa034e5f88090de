"""What people are told about a result that is not corroborated."""

from p2pliar.client.state import Result
from p2pliar.games.values import is_abandoned
from ui.present.language import N_, Phrase, sentences


class Minority(Phrase):
    TAG = N_("Caution")
    LABEL = N_("Rests on a minority")
    EXPLANATION = N_(
        "This result rests on a minority. A player was dropped, or the ending was signed, by no more than "
        "half of the table, who could have done so unfairly. "
        "It also happens honestly, once others have gone home."
    )
    NEXT_STEP = N_(
        "Before you rely on it, get the other players’ records, above all that of anyone who was dropped, "
        "and audit them together. "
        "If that does not settle it, ask them what happened, or play the match again."
    )


def minority_warning() -> str:
    return sentences(Minority.EXPLANATION.text, Minority.NEXT_STEP.text)


def caution_about(result: Result) -> str:
    """Empty for a result that holds, and for a match that has none."""
    return minority_warning() if result.corroborated is False and not is_abandoned(result.why) else ""
