"""Salted hash commitments."""

import hmac

from crypto.errors import require
from crypto.hashing import DIGEST_SIZE, digest

SIZE = DIGEST_SIZE
SALT_SIZE = 32


def commit(context: bytes, value: bytes, salt: bytes) -> bytes:
    if len(salt) != SALT_SIZE:
        raise ValueError(f"a salt has {SALT_SIZE} bytes")
    return digest("commitment", context, value, salt)


def check(context: bytes, commitment: bytes, value: bytes, salt: bytes) -> None:
    require(len(salt) == SALT_SIZE, "the salt has the wrong length")
    require(
        hmac.compare_digest(commitment, commit(context, value, salt)),
        "the opening does not match the commitment",
    )
