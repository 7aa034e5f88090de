"""What people are told about a result that is not corroborated."""

MINORITY_TAG = "Caution"
MINORITY_LABEL = "Rests on a minority"
MINORITY_EXPLANATION = (
    "This result rests on a minority. A player was dropped, or the ending was signed, by no more than half "
    "of the table, who could have done so unfairly. It also happens honestly, once others have gone home."
)
MINORITY_NEXT_STEP = (
    "Before you rely on it, get the other players’ records, above all that of anyone who was dropped, and "
    "audit them together. If that does not settle it, ask them what happened, or play the match again."
)
MINORITY_WARNING = f"{MINORITY_EXPLANATION} {MINORITY_NEXT_STEP}"
