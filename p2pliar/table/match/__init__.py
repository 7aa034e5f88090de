"""One match at the table: passing entries on, time-outs, turns, and resuming."""
