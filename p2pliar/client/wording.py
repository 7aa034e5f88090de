"""The sentences that tell a player what the table is doing."""

LEAVING_WORDS = {
    "out": "went out",
    "resigned": "resigned",
    "dropped": "was dropped",
    "timed-out": "ran out of time",
    "cheated": "was caught cheating",
}
