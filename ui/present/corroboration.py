"""What people are told about a result that is not corroborated."""

MINORITY_LABEL = "Rests on a minority"
MINORITY_EXPLANATION = (
    "This result rests on a minority. No more than half of the table voted to drop a player, or signed the "
    "ending, so they could have made it alone. That also happens honestly, once others have gone home."
)
MINORITY_NEXT_STEP = (
    "Before you rely on it, get the other players' records, above all that of anyone who was dropped, and "
    "audit them together. If that does not settle it, ask them what happened, or play the match again."
)
