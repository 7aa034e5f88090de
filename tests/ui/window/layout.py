"""Finds what would look wrong: cut or tiny text, text over text, controls that touch or leave the stage."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from languages.lines import unbreakable
from ui.window.kit import theme
from ui.window.kit.elements import Control, Group, Layer, Text, walk
from ui.window.kit.geometry import STAGE, Rect
from ui.window.paint import typeset

SMALLEST_CONTROL = 22
LONGEST_WORD = 40
"""Only a name or a path is longer, and it has to break somewhere."""


def ink_of(text):
    setting = typeset.set_text(text)
    x, y = typeset.indent_of(text, setting.width), typeset.top_of(text, setting)
    return Rect(text.rect.x + x, text.rect.y + y, setting.width, setting.height)


def overlap(a, b, slack=0.5):
    return min(a.right, b.right) - max(a.x, b.x) > slack and min(a.bottom, b.bottom) - max(a.y, b.y) > slack


def inside(inner, outer):
    outer = outer.inset(-0.6)
    return outer.holds((inner.x, inner.y)) and outer.holds((inner.right, inner.bottom))


def _one_layer(elements, layers):
    for element in elements:
        if isinstance(element, Layer):
            layers.append(element)
        elif not (isinstance(element, Group) and element.opacity == 0):
            yield element
            if isinstance(element, Group | Control):
                yield from _one_layer(element.children, layers)


def _broken_words(text, setting):
    """Those too wide for a line. A single line ends in an ellipsis instead."""
    for part in unbreakable(" ".join(text.text.split())) if len(setting.lines) > 1 else ():
        word = part.strip()
        wide = typeset.exact_width(word, setting.size, text.face, text.tracking) > text.rect.width + 0.01
        if wide and len(word) <= LONGEST_WORD and any(map(str.isalpha, word)):
            yield word


def _text_faults(text, bounds):
    setting = typeset.set_text(text)
    if setting.cut and not text.elide:
        yield f"cut short: {text.text!r} in {text.rect}"
    for word in _broken_words(text, setting):
        yield f"broken in the middle: {word!r} in {text.rect}"
    if setting.size < theme.TINY:
        yield f"too small to read: {text.text!r}"
    if not inside(ink_of(text), text.rect) or not inside(ink_of(text), bounds):
        yield f"outside its box: {text.text!r} in {text.rect}"


def _layer_faults(elements, bounds):
    layers = []
    flat = list(_one_layer(elements, layers))
    texts = [each for each in flat if isinstance(each, Text) and each.text.strip()]
    controls = [each for each in flat if isinstance(each, Control)]
    for text in texts:
        yield from _text_faults(text, bounds)
    for (a, ink), (b, other) in combinations([(text, ink_of(text)) for text in texts], 2):
        if overlap(ink, other):
            yield f"text over text: {a.text!r} and {b.text!r}"
    for control in controls:
        if not inside(control.rect, bounds):
            yield f"out of bounds: {control.key}"
        if control.action and min(control.rect.width, control.rect.height) < SMALLEST_CONTROL:
            yield f"too small to press: {control.key}"
    for a, b in combinations(controls, 2):
        nested = any(each is b for each in walk(a.children))
        if not nested and overlap(a.rect, b.rect):
            yield f"controls overlap: {a.key} and {b.key}"
    hotkeys = Counter(control.hotkey for control in controls if control.hotkey and control.action)
    yield from (f"one key for two controls: {key}" for key, count in hotkeys.items() if count > 1)
    for layer in layers:
        yield from _layer_faults(layer.children, bounds)


def faults(elements, bounds=STAGE):
    """Sentences on all that is wrong; none for a sound layout. Layouts are the same at every window size."""
    keys = Counter((type(each), each.key) for each in walk(elements) if isinstance(each, Control | Group))
    repeated = [f"repeated key: {key}" for (_, key), count in keys.items() if count > 1]
    return repeated + list(_layer_faults(elements, bounds))


def easiest_to_read(state):
    return replace(state, settings=replace(state.settings, text_size="largest", high_contrast=True))


def enlarged(visitor):
    """The same screen with the largest text, in high contrast."""
    visitor.show(easiest_to_read(visitor.client.state))
    return visitor


def faults_at_both_sizes(visitor):
    normal = faults(visitor.app.elements)
    return normal + [f"with the largest text: {fault}" for fault in faults(enlarged(visitor).app.elements)]
