"""The `languages` package, as front ends import it."""

from languages import (
    N_,
    NC_,
    Phrase,
    _,
    all_of,
    as_sentence,
    ngettext,
    one_of,
    pgettext,
    sentences,
    series,
    standing_alone,
)

__all__ = [
    "NC_",
    "N_",
    "Phrase",
    "_",
    "all_of",
    "as_sentence",
    "ngettext",
    "one_of",
    "pgettext",
    "sentences",
    "series",
    "standing_alone",
]
