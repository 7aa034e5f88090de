from random import Random

import pytest

from tests.fuzz.targets import TARGETS, load

SLOW = {"messages": 80, "records": 60, "decks": 150, "slips": 80, "archives": 60}


def spoilt(sample, random):
    data = bytearray(sample)
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data) + 1)
        data[at : at + random.choice((0, 1, 1, 1, 30))] = random.randbytes(random.choice((0, 1, 1, 4)))
    return bytes(data)


@pytest.mark.parametrize("name", TARGETS)
def test_sound_input_is_accepted_and_spoilt_input_never_crashes(name):
    target, random = load(name), Random(name)
    samples = target.samples()
    assert all(map(target.feed, samples))
    inputs = [b"", *(spoilt(random.choice(samples), random) for _ in range(SLOW.get(name, 400)))]
    assert [target.feed(data) for data in inputs].count(False) > len(inputs) // 10
