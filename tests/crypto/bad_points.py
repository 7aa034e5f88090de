"""Encodings that no verifier may take for a point of the group."""

from itertools import accumulate

from nacl.bindings import crypto_core_ed25519_add as curve_add

FIELD = 2**255 - 19
SIGN = 1 << 255


def encoded(value):
    return value.to_bytes(32, "little")


ORDER_8 = bytes.fromhex("26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05")
ORDER_2 = encoded(FIELD - 1)
SMALL_ORDER = list(accumulate([ORDER_8] * 7, curve_add))
OFF_CURVE = encoded(2)
NON_CANONICAL = [
    encoded(1 + SIGN),
    encoded(FIELD - 1 + SIGN),
    *(encoded(y + sign) for y in range(FIELD, SIGN) for sign in (0, SIGN)),
]
