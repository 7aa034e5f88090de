"""Who is at a table and what they agree to play. No I/O and no clock."""
