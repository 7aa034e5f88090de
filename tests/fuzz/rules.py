"""Rules files. The first byte picks the game."""

import re

from p2pliar.errors import UserError
from p2pliar.games import GAME_NAMES, spec_of
from p2pliar.games.options import resolve_options
from p2pliar.rules_file import parse_rules

_SPECS = [spec_of(name) for name in GAME_NAMES]
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def samples():
    found = []
    for number, spec in enumerate(_SPECS):
        plain = "".join(f"{name} = {value!r}  # remark\n" for name, value in spec.defaults.items())
        name, value = next(iter(spec.defaults.items()))
        texts = [plain, f"game: {spec.name}\r\n[{spec.name}]\r\n{plain}", f"rules = {{{name} = {value!r}}}"]
        found += [bytes([number]) + text.encode(code) for text in texts for code in ("utf-8", "utf-16")]
    return found


def feed(data):
    spec = _SPECS[sum(data[:1]) % len(_SPECS)]
    try:
        options = resolve_options(spec, parse_rules(spec, data[1:]))
    except UserError as error:
        assert not CONTROLS.search(str(error)), "an error carries the file's control characters"
        return False
    assert all(options[option.name] in option.values for option in spec.options)
    return True
