"""What goes on beside a match, and never enters its record: calls, reactions, nudges and the score."""
