"""The signed, hash-chained match log. No I/O and no clock: entries in, entries and moments out."""
