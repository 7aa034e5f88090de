"""A table's own cards for Lair: choosing them, passing the deck round, and what each player brings."""
