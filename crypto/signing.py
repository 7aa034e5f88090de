"""Ed25519 signatures under a label, and fingerprints that people compare aloud."""

import hmac
import secrets
from typing import Self

from nacl import bindings
from nacl.exceptions import BadSignatureError

from crypto.hashing import digest

SEED_SIZE = 32
PUBLIC_SIZE = 32
SIGNATURE_SIZE = 64

# Crockford's base 32 has no I, L, O or U, so no two symbols look alike.
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("ILO", "110")
_DASHES = "-‐‑‒–—−"
_FINGERPRINT_SYMBOLS = 20  # 100 bits
_GROUP_LENGTH = 4


class SigningKey:
    def __init__(self, seed: bytes) -> None:
        if len(seed) != SEED_SIZE:
            raise ValueError(f"a signing key's seed has {SEED_SIZE} bytes")
        self.seed = seed
        self.public, self._secret = bindings.crypto_sign_seed_keypair(seed)

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(SEED_SIZE))

    def sign(self, label: str, data: bytes) -> bytes:
        return bindings.crypto_sign(_signed_digest(label, data), self._secret)[:SIGNATURE_SIZE]

    def __repr__(self) -> str:
        return f"SigningKey({fingerprint(self.public)})"


def verify(public: bytes, label: str, data: bytes, signature: bytes) -> bool:
    # PyNaCl hands both to C without looking at their lengths.
    if len(public) != PUBLIC_SIZE or len(signature) != SIGNATURE_SIZE:
        return False
    try:
        bindings.crypto_sign_open(signature + _signed_digest(label, data), public)
    except BadSignatureError:
        return False
    return True


def fingerprint(public: bytes) -> str:
    """Five groups of four symbols, such as 7K2M-Q9XD-04RT-BW5H-ZC8N."""
    value = int.from_bytes(digest("fingerprint", public), "little")
    symbols = "".join(_SYMBOLS[(value >> 5 * place) & 31] for place in range(_FINGERPRINT_SYMBOLS))
    return "-".join(symbols[start : start + _GROUP_LENGTH] for start in range(0, len(symbols), _GROUP_LENGTH))


def same_fingerprint(public: bytes, typed: str) -> bool:
    """Case, spaces and dashes do not matter, nor does O for 0, or I or L for 1."""
    return hmac.compare_digest(_bare(fingerprint(public)), _bare(typed))


def _bare(text: str) -> bytes:
    kept = "".join(symbol for symbol in text if not symbol.isspace() and symbol not in _DASHES)
    return kept.upper().translate(_LOOKALIKES).encode("ascii", "replace")


def _signed_digest(label: str, data: bytes) -> bytes:
    return digest("signature", label.encode(), data)
