"""Invented characters. No two at one table share a title, an initial or an ending."""

# Nothing here is translated: these names are part of the English deck.

from crypto.hashing import Stream

# fmt: off
TITLES = (
    "Admiral", "Auntie", "Baron", "Captain", "Chef", "Colonel", "Cousin", "Dame", "Doctor", "Duchess",
    "Friar", "Granny", "Judge", "Madame", "Mayor", "Sheriff", "Sir", "Uncle",
)
BEGINNINGS = (
    "Apple", "Bungle", "Conker", "Dither", "Elder", "Fizzle", "Grum", "Haggle", "Idle", "Jolly", "Kipper",
    "Lolly", "Muddle", "Nibble", "Odd", "Plum", "Quib", "Rumble", "Snod", "Tatter", "Umber", "Wobble", "Zig",
)
ENDINGS = (
    "bury", "cott", "foot", "hop", "kins", "mop", "nose", "pip", "sock", "ton", "wick", "wig",
)
# fmt: on


def draw_names(stream: Stream, count: int) -> tuple[str, ...]:
    titles, beginnings, endings = (
        [words[index] for index in stream.permutation(len(words))] for words in (TITLES, BEGINNINGS, ENDINGS)
    )
    return tuple(f"{titles[each]} {beginnings[each]}{endings[each]}" for each in range(count))


def longest_name() -> str:
    return f"{max(TITLES, key=len)} {max(BEGINNINGS, key=len)}{max(ENDINGS, key=len)}"
