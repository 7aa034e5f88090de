"""The rules of a tournament, with no I/O: signed slips go in, and sheets, tables and standings come out."""
