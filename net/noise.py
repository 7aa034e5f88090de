"""Noise_XX_25519_ChaChaPoly_BLAKE2b, after revision 34 of the Noise Protocol Framework, with its symbols.

-> e
<- e, ee, s, es
-> s, se
"""

import hmac
import secrets
from hashlib import blake2b

from nacl import bindings
from nacl.exceptions import CryptoError

from languages import _
from net.errors import BadBytes
from net.reader import ByteReader

PROTOCOL_NAME = b"Noise_XX_25519_ChaChaPoly_BLAKE2b"
KEY_SIZE = 32
TAG_SIZE = 16

_HASH_SIZE = 64
_PATTERN = (("e",), ("e", "ee", "s", "es"), ("s", "se"))


class KeyPair:
    def __init__(self) -> None:
        self._private = secrets.token_bytes(KEY_SIZE)
        self.public = bindings.crypto_scalarmult_base(self._private)

    def dh(self, public: bytes) -> bytes:
        try:
            return bindings.crypto_scalarmult(self._private, public)
        except CryptoError:
            raise BadBytes(_("its key is a point of small order")) from None


class Cipher:
    def __init__(self, k: bytes) -> None:
        self._k = k[:KEY_SIZE]
        self._n = 0

    def encrypt(self, plaintext: bytes, ad: bytes | None = None) -> bytes:
        return bindings.crypto_aead_chacha20poly1305_ietf_encrypt(plaintext, ad, self._nonce(), self._k)

    def decrypt(self, ciphertext: bytes, ad: bytes | None = None) -> bytes:
        """A failure is final: the link must close."""
        if len(ciphertext) < TAG_SIZE:
            raise BadBytes(_("it is too short to be ciphertext"))
        try:
            return bindings.crypto_aead_chacha20poly1305_ietf_decrypt(ciphertext, ad, self._nonce(), self._k)
        except CryptoError:
            raise BadBytes(_("it does not decrypt")) from None

    def _nonce(self) -> bytes:
        self._n += 1
        return bytes(4) + (self._n - 1).to_bytes(8, "little")


class Handshake:
    """The initiator calls write, read, write; the responder read, write, read. Then both call split."""

    def __init__(self, s: KeyPair, prologue: bytes, *, initiator: bool) -> None:
        self._initiator = initiator
        self._s, self._e = s, KeyPair()
        self.rs = self._re = b""
        self.h = self._ck = PROTOCOL_NAME.ljust(_HASH_SIZE, b"\0")
        self._cipher: Cipher | None = None
        self._messages = iter(_PATTERN)
        self._mix_hash(prologue)

    def write(self, payload: bytes) -> bytes:
        message = b""
        for token in next(self._messages):
            if token == "e":
                message += self._e.public
                self._mix_hash(self._e.public)
            elif token == "s":
                message += self._encrypt_and_hash(self._s.public)
            else:
                self._mix_dh(token)
        return message + self._encrypt_and_hash(payload)

    def read(self, message: bytes) -> bytes:
        reader = ByteReader(message)
        for token in next(self._messages):
            if token == "e":
                self._re = reader.take(KEY_SIZE)
                self._mix_hash(self._re)
            elif token == "s":
                self.rs = self._decrypt_and_hash(reader.take(KEY_SIZE + TAG_SIZE))
            else:
                self._mix_dh(token)
        return self._decrypt_and_hash(reader.rest())

    def split(self) -> tuple[Cipher, Cipher]:
        """The ciphers for sending and for receiving."""
        first, second = map(Cipher, _hkdf(self._ck, b""))
        return (first, second) if self._initiator else (second, first)

    def _mix_hash(self, data: bytes) -> None:
        self.h = blake2b(self.h + data).digest()

    def _mix_dh(self, token: str) -> None:
        ours, theirs = (token[0], token[1]) if self._initiator else (token[1], token[0])
        shared = (self._e if ours == "e" else self._s).dh(self._re if theirs == "e" else self.rs)
        self._ck, k = _hkdf(self._ck, shared)
        self._cipher = Cipher(k)

    def _encrypt_and_hash(self, plaintext: bytes) -> bytes:
        ciphertext = self._cipher.encrypt(plaintext, self.h) if self._cipher else plaintext
        self._mix_hash(ciphertext)
        return ciphertext

    def _decrypt_and_hash(self, ciphertext: bytes) -> bytes:
        plaintext = self._cipher.decrypt(ciphertext, self.h) if self._cipher else ciphertext
        self._mix_hash(ciphertext)
        return plaintext


def _hkdf(chaining_key: bytes, material: bytes) -> tuple[bytes, bytes]:
    key = hmac.digest(chaining_key, material, blake2b)
    first = hmac.digest(key, b"\1", blake2b)
    return first, hmac.digest(key, first + b"\2", blake2b)
