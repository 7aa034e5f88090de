import re
from collections import Counter
from hashlib import sha256

import pytest

from p2pliar.games.lair.texts import MOST_PAIRS, draw_texts, longest_pair
from p2pliar.games.lair.texts.grammar import Predicate, keywords, predicate_families, subject_families
from p2pliar.games.lair.texts.names import BEGINNINGS, ENDINGS, TITLES, longest_name

SUBJECTS = [subject for family in subject_families() for subject in family]
PREDICATES = [predicate for family in predicate_families() for predicate in family]
DENIAL = re.compile(r"\b(not|never|cannot)\b")


def test_there_are_over_a_hundred_thousand_distinct_pairs():
    wordings = {predicate.sentences("X", singular=False) for predicate in PREDICATES}
    assert len(set(SUBJECTS)) * len(wordings) > 100_000
    assert (len(set(SUBJECTS)), len(wordings)) == (len(SUBJECTS), len(PREDICATES))


@pytest.mark.parametrize(
    ("frame", "phrase", "singular", "sentences"),
    [
        ("does", "spy on bins", True, ("X spies on bins.", "X does not spy on bins.")),
        ("does", "have a twin", True, ("X has a twin.", "X does not have a twin.")),
        ("always", "push in", True, ("X always pushes in.", "X never pushes in.")),
        ("is", "[a spy/spies]", True, ("X is a spy.", "X is not a spy.")),
        ("is", "[a spy/spies]", False, ("X are spies.", "X are not spies.")),
        ("has", "jogged", False, ("X have jogged.", "X have never jogged.")),
    ],
)
def test_verbs_and_nouns_agree_with_the_subject(frame, phrase, singular, sentences):
    assert Predicate(frame, phrase).sentences("X", singular) == sentences


def test_exactly_one_card_of_every_pair_denies_and_none_is_too_long():
    for subject, singular in ((longest_name(), True), (max(SUBJECTS, key=len), False)):
        for predicate in PREDICATES:
            affirmed, denied = predicate.sentences(subject, singular)
            assert (len(DENIAL.findall(affirmed)), len(DENIAL.findall(denied))) == (0, 1)
            assert max(len(affirmed), len(denied)) <= len(longest_pair().b) <= 60


def test_no_seed_can_run_out_of_predicates():
    """A predicate whose words occur nowhere else can never be ruled out by an earlier draw."""
    names = [*TITLES, *(start + end for start in BEGINNINGS for end in ENDINGS)]
    groups = [SUBJECTS + names, *([each.phrase for each in family] for family in predicate_families())]
    uses = Counter(word for group in groups for word in keywords(" ".join(group)))
    always_free = [
        family
        for family in predicate_families()
        if any(all(uses[word] == 1 for word in keywords(each.phrase)) for each in family)
    ]
    assert min(len(always_free), len(subject_families())) >= MOST_PAIRS


@pytest.mark.parametrize(("characters", "each", "plain"), [(0, 0, 60), (10, 4, 20)])
def test_no_two_pairs_of_a_match_are_alike(characters, each, plain):
    family_of = {subject: family for family in subject_families() for subject in family}
    predicate_of = {
        sentence: (family, predicate)
        for family in predicate_families()
        for predicate in family
        for singular in (False, True)
        for sentence in predicate.sentences("", singular)
    }
    for seed in range(20):
        texts = draw_texts(seed, characters, each, plain)
        subjects = [pair.subject for pair in texts.pairs]
        drawn = [predicate_of[pair.a.removeprefix(pair.subject)] for pair in texts.pairs]
        assert subjects[: characters * each] == [name for name in texts.characters for _ in range(each)]
        assert len({family_of[subject] for subject in subjects[characters * each :]}) == plain
        assert len({family for family, _ in drawn}) == MOST_PAIRS
        assert sorted(pair.emblem for pair in texts.pairs) == list(range(MOST_PAIRS))
        parts = [*set(subjects), *(predicate.phrase for _, predicate in drawn)]
        assert max(Counter(word for part in parts for word in keywords(part)).values()) == 1


def test_a_small_table_repeats_no_colour_or_sign_before_it_must():
    for seed in range(20):
        emblems = [divmod(pair.emblem, 10) for pair in draw_texts(seed, 0, 0, 10).pairs]
        assert len({colour for colour, _ in emblems[:6]}) == 6
        assert len({sign for _, sign in emblems}) == 10


def test_the_denial_is_as_often_face_a_as_face_b():
    pairs = [pair for seed in range(40) for pair in draw_texts(seed, 0, 0, 60).pairs]
    assert 0.46 < sum(bool(DENIAL.search(pair.a)) for pair in pairs) / len(pairs) < 0.54


def test_saved_matches_keep_their_texts():
    """Records hold only the seed, so neither the words nor the draw may change."""
    draws = [draw_texts(seed, 10, 4, 20) for seed in (0, 2**64 - 1)]
    everything = repr((draws, subject_families(), predicate_families(), TITLES, BEGINNINGS, ENDINGS))
    assert sha256(everything.encode()).hexdigest()[:16] == "7df7b9e9c5c3d3dd"


@pytest.mark.parametrize("size", [(0, 0, 61), (11, 1, 0), (0, 0, -1)])
def test_a_draw_beyond_the_limits_is_refused(size):
    with pytest.raises(ValueError, match="at most"):
        draw_texts(0, *size)


def test_a_sentence_ends_in_exactly_one_full_stop():
    for predicate in (predicate for family in predicate_families() for predicate in family):
        for sentence in predicate.sentences("Owls", singular=False):
            assert sentence == sentence.rstrip(".") + "."
