"""A card is a subject and a predicate, affirmed or denied. The words come in families of similar ones.

Saved matches replay from their seed, so any change to the word lists changes what old records show.
"""

# Nothing here is translated: it makes the English deck.

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

# For each frame: affirmed and denied of many, then of one. {verbs} is the phrase in the third person.
_FRAMES = {
    "can": ("can {verb}", "cannot {verb}", "can {verb}", "cannot {verb}"),
    "is": ("are {verb}", "are not {verb}", "is {verb}", "is not {verb}"),
    "was": ("were {verb}", "were not {verb}", "was {verb}", "was not {verb}"),
    "has": ("have {verb}", "have never {verb}", "has {verb}", "has never {verb}"),
    "does": ("{verb}", "do not {verb}", "{verbs}", "does not {verb}"),
    "always": ("always {verb}", "never {verb}", "always {verbs}", "never {verbs}"),
    "will": ("will one day {verb}", "will never {verb}", "will one day {verb}", "will never {verb}"),
    "would": ("would {verb}", "would never {verb}", "would {verb}", "would never {verb}"),
    "must": ("must {verb}", "must not {verb}", "must {verb}", "must not {verb}"),
}
_BY_NUMBER = re.compile(r"\[(.*?)/(.*?)\]")
_SMALL_WORDS = (
    "a an the their own of to in on at by for with from as and or be been it its is are up out off over "
    "about into under after before than when while during every all one two three what how where have get go"
)


@dataclass(frozen=True)
class Predicate:
    frame: str
    phrase: str

    def sentences(self, subject: str, singular: bool) -> tuple[str, str]:
        """The statement and its denial, which differ only in the words that deny."""
        verb = _BY_NUMBER.sub(r"\1" if singular else r"\2", self.phrase)
        first, space, rest = verb.partition(" ")
        verbs = _third_person(first) + space + rest
        affirmed, denied = (
            f"{subject} {frame.format(verb=verb, verbs=verbs).removesuffix('.')}."
            for frame in _FRAMES[self.frame][2 if singular else 0 :][:2]
        )
        return affirmed, denied


@cache
def subject_families() -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(line.split(", ")) for line in _lines("subjects.txt") if line)


@cache
def predicate_families() -> tuple[tuple[Predicate, ...], ...]:
    families = "\n".join(_lines("predicates.txt")).strip().split("\n\n")
    return tuple(tuple(Predicate(*line.split(": ")) for line in family.split("\n")) for family in families)


@cache
def keywords(text: str) -> frozenset[str]:
    """Rough stems of the words that a player would remember a card by."""
    words = set(re.findall(r"[^\W\d]{2,}", text.lower())) - set(_SMALL_WORDS.split())
    return frozenset(re.sub(r"(?<=...)(ing|ed|es|s|e)$", "", word) for word in words)


def _third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search("[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if re.search("(s|x|z|ch|sh|o)$", verb) else f"{verb}s"


def _lines(name: str) -> list[str]:
    text = files("p2pliar.games.lair.texts").joinpath(name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]
