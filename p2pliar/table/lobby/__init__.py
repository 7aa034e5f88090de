"""Who is at the table, what they say, and how they agree on the next match."""
