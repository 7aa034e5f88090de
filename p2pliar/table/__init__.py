"""One table with no I/O: `Table.handle(event, now)` returns the effects that a client must carry out."""
