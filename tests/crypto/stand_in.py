"""A group of plain integers, with no secrecy at all, that makes soaks fast."""

import sys
from contextlib import contextmanager
from unittest import mock

from crypto import group
from crypto.group import BASE, ORDER
from p2pliar.bench.costs import count_operations

__all__ = ["count_operations", "stand_in_group"]


def _encode(value):
    """One more than the value, so that zero is IDENTITY. One is BASE, as in the real group."""
    value %= ORDER
    return BASE if value == 1 else (value + 1).to_bytes(32, "little")


def _decode(point):
    if point == BASE:
        return 1
    value = int.from_bytes(point, "little") - 1
    return value if len(point) == 32 and 1 < value < ORDER else None


def _add(left, right):
    left, right = _decode(left), _decode(right)
    return None if left is None or right is None else _encode(left + right)


def _negate(point):
    value = _decode(point)
    return point if value is None else _encode(-value)


def _multiply(scalar, point):
    value = _decode(point)
    return None if value is None else _encode(int.from_bytes(scalar, "little") * value)


def _from_bytes(data):
    return _encode(int.from_bytes(data, "little"))


def _uses_crypto(module):
    names = (
        value.__name__ if isinstance(value, type(sys)) else getattr(value, "__module__", None)
        for value in list(vars(module).values())
    )
    return any(isinstance(name, str) and name.split(".")[0] == "crypto" for name in names)


def _clear_caches():
    """A point remembered from one group means nothing in the other."""
    for name, module in list(sys.modules.items()):
        if name.split(".")[0] in ("crypto", "p2pliar") and _uses_crypto(module):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear"):
                    value.cache_clear()


@contextmanager
def stand_in_group():
    """Every proof still runs in full and still refuses a false statement. Signatures stay real."""
    with mock.patch.multiple(
        group,
        _curve_contains=lambda point: _decode(point) is not None,
        _curve_add=_add,
        _curve_negate=_negate,
        _curve_multiply=_multiply,
        _curve_multiply_base=_from_bytes,
        _curve_map=_from_bytes,
    ):
        _clear_caches()
        try:
            yield
        finally:
            _clear_caches()
