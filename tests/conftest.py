import os
import signal

import pytest

from languages.loading import speak

# Tests read English, whatever this computer speaks. `tools.languages layout` asks for another language.
LANGUAGE = os.environ.setdefault("P2PLIAR_LANGUAGE", "en")

# A shell's background job ignores Ctrl-C, and so would every peer that a test starts and interrupts.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def usual_language():
    speak(LANGUAGE)
