"""Each function checks its sizes and calls the C function of the same name. Nothing is computed here."""

from functools import lru_cache
from typing import Any

import libsodium

from .exceptions import BadSignatureError, CryptoError

_TAG, _SIGNATURE, _NULL = 16, 64, 0
# Room for the largest frame of a link, twice. With nothing else allocated, views of the heap stay valid.
_ROOM = 256 * 1024
_START = libsodium._malloc(_ROOM)
if libsodium._sodium_init() < 0:
    raise ImportError("libsodium did not start")


def crypto_core_ed25519_is_valid_point(point: bytes) -> bool:
    return bool(_function("crypto_core_ed25519_is_valid_point")(*_placed(0, [_sized(point)])) == 1)


def crypto_core_ed25519_add(left: bytes, right: bytes) -> bytes:
    return _call("crypto_core_ed25519_add", 32, _sized(left), _sized(right))


def crypto_core_ed25519_from_uniform(uniform: bytes) -> bytes:
    return _call("crypto_core_ed25519_from_uniform", 32, _sized(uniform))


def crypto_scalarmult_ed25519_noclamp(scalar: bytes, point: bytes) -> bytes:
    return _call("crypto_scalarmult_ed25519_noclamp", 32, _sized(scalar), _sized(point))


def crypto_scalarmult_ed25519_base_noclamp(scalar: bytes) -> bytes:
    return _call("crypto_scalarmult_ed25519_base_noclamp", 32, _sized(scalar))


def crypto_scalarmult(scalar: bytes, point: bytes) -> bytes:
    return _call("crypto_scalarmult", 32, _sized(scalar), _sized(point))


def crypto_scalarmult_base(scalar: bytes) -> bytes:
    return _call("crypto_scalarmult_base", 32, _sized(scalar))


def crypto_sign_seed_keypair(seed: bytes) -> tuple[bytes, bytes]:
    keys = _call("crypto_sign_seed_keypair", 32 + 64, _START + 32, _sized(seed))
    return keys[:32], keys[32:]


def crypto_sign(message: bytes, secret: bytes) -> bytes:
    return _call("crypto_sign", _SIGNATURE + len(message), _NULL, *_counted(message), _sized(secret, 64))


def crypto_sign_open(signed: bytes, public: bytes) -> bytes:
    try:
        return _call("crypto_sign_open", len(signed) - _SIGNATURE, _NULL, *_counted(signed), _sized(public))
    except CryptoError:
        raise BadSignatureError from None


def crypto_aead_chacha20poly1305_ietf_encrypt(
    message: bytes, aad: bytes | None, nonce: bytes, key: bytes
) -> bytes:
    arguments = (_NULL, *_counted(message), *_counted(aad or b""), _NULL, _sized(nonce, 12), _sized(key))
    return _call("crypto_aead_chacha20poly1305_ietf_encrypt", len(message) + _TAG, *arguments)


def crypto_aead_chacha20poly1305_ietf_decrypt(
    sealed: bytes, aad: bytes | None, nonce: bytes, key: bytes
) -> bytes:
    arguments = (_NULL, _NULL, *_counted(sealed), *_counted(aad or b""), _sized(nonce, 12), _sized(key))
    return _call("crypto_aead_chacha20poly1305_ietf_decrypt", len(sealed) - _TAG, *arguments)


def _call(name: str, result_size: int, *arguments: bytes | int) -> bytes:
    """The function's first argument is the place for its result."""
    if result_size < 0 or _function(name)(_START, *_placed(result_size, arguments)) != 0:
        raise CryptoError(name)
    result: bytes = _view(0, result_size).to_bytes()
    return result


def _placed(offset: int, arguments: Any) -> list[int]:
    """Copies the bytes among them into the heap, and gives their addresses in their place."""
    numbers, data = [], b""
    for argument in arguments:
        if type(argument) is int:
            numbers.append(argument)
        else:
            numbers.append(_START + offset + len(data))
            data += argument
    if offset + len(data) > _ROOM:
        raise CryptoError("too long")
    _view(offset, len(data)).assign(data)
    return numbers


def _sized(data: bytes, size: int = 32) -> bytes:
    if len(data) != size:
        raise CryptoError("wrong size")
    return data


def _counted(data: bytes) -> tuple[bytes, int, int]:
    """A length has 64 bits, which travel as two halves."""
    return data, len(data), 0


@lru_cache(maxsize=64)
def _view(offset: int, size: int) -> Any:
    return libsodium.HEAPU8.subarray(_START + offset, _START + offset + size)


@lru_cache
def _function(name: str) -> Any:
    return getattr(libsodium, f"_{name}")
