"""Finds a message that is marked, but reaches a screen without passing through `_`."""

import json
import re

import pytest

from languages import install
from tests.browser import gallery as phone
from tests.languages.pseudo import WIDE, Wide
from tests.ui.window.gallery import SCREENS
from tests.ui.window.situations import SITUATIONS
from tools.languages.catalogues import template


@pytest.fixture(scope="module")
def messages():
    english = (each.id if isinstance(each.id, str) else each.id[0] for each in template())
    return {each.strip(" .").lower() for each in english if re.search("[A-Za-z]{2}", each)}


@pytest.fixture(autouse=True)
def wide(usual_language):
    install("en", Wide())


def still_english(texts, messages):
    runs = (run.strip(" .,:;·()“”").lower() for text in texts for run in WIDE.split(text))
    phrases = [each for each in messages if each.count(" ") > 1]
    return sorted({run for run in runs if run in messages or any(each in run for each in phrases)})


def texts_of(tree):
    if isinstance(tree, str):
        yield tree
    else:
        yield tree[1].get("aria-label", "")
        for child in tree[2]:
            yield from texts_of(child)


@pytest.mark.parametrize("name", SCREENS | SITUATIONS)
def test_the_window_translates_what_is_marked(name, messages):
    assert still_english((SCREENS | SITUATIONS)[name]().words.splitlines(), messages) == []


@pytest.mark.parametrize("name", phone.SCREENS)
def test_a_phone_translates_what_is_marked(name, messages):
    assert still_english(texts_of(json.loads(phone.SCREENS[name]())["tree"]), messages) == []
