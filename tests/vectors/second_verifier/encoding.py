"""Hashes and signatures (docs/proofs.md), and the one encoding of structures (docs/protocol.md)."""

import hashlib
import itertools

import msgpack
from nacl.exceptions import CryptoError
from nacl.signing import VerifyKey

MOST_BYTES = 128 * 1024
L = 2**252 + 27742317777372353535851937790883648493


class Refused(Exception):
    """A check failed."""


def require(condition):
    if not condition:
        raise Refused


def number(value):
    return value.to_bytes(8, "little")


def flatten(parts):
    for part in parts:
        if isinstance(part, list | tuple):
            yield from flatten(part)
        else:
            yield part.encode() if isinstance(part, str) else part


def digest(label, *parts):
    encoded = flatten(("p2pliar/1/" + label, parts))
    return hashlib.blake2b(b"".join(number(len(part)) + part for part in encoded), digest_size=32).digest()


class Stream:
    def __init__(self, label, *parts):
        key = digest(label, *parts)
        blocks = (hashlib.blake2b(number(index), key=key).digest() for index in itertools.count())
        self.unread = itertools.chain.from_iterable(blocks)

    def integer(self, size):
        return int.from_bytes(bytes(itertools.islice(self.unread, size)), "little")

    def scalar(self):
        return self.integer(64) % (L - 1) + 1

    def below(self, bound):
        bits = (bound - 1).bit_length()
        while True:
            value = self.integer((bits + 7) // 8) % 2**bits
            if value < bound:
                return value


def commitment(context, slot, value, salt):
    return digest("commitment", digest("slot", context, slot), value, salt)


def check_signature(key, label, data, signature):
    try:
        VerifyKey(key).verify(digest("signature", label, data), signature)
    except (CryptoError, ValueError) as error:
        raise Refused from error


class Either:
    """A choice between shapes that cannot go in a set."""

    def __init__(self, *choices):
        self.choices = choices


def fits(value, shape):
    """A shape is a type, a length in bytes, a tuple of fields, a list of one shape, or a set of choices."""
    match shape:
        case int():
            return type(value) is bytes and len(value) == shape
        case tuple():
            return type(value) is tuple and len(value) == len(shape) and all(map(fits, value, shape))
        case [item]:
            return type(value) is tuple and all(fits(each, item) for each in value)
        case set(choices) | Either(choices=choices):
            return any(fits(value, choice) for choice in choices)
    return value is None if shape is None else type(value) is shape


def decode(data, shape):
    try:
        value = msgpack.unpackb(data, use_list=False, max_array_len=1024)
    except ValueError as error:
        raise Refused from error
    require(fits(value, shape) and msgpack.packb(value) == data)
    return value
