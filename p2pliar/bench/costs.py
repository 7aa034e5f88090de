"""The floor of a piece of work: the libsodium operations that it needs, times what each costs now."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

from nacl import bindings

from crypto.group import hash_to_point, write_scalar
from crypto.hashing import Stream, digest

# Speed targets count in this operation: one multiplication of a point other than the base.
UNIT = "multiply"

_OPERATIONS: Mapping[str, Callable[..., object]] = {
    UNIT: bindings.crypto_scalarmult_ed25519_noclamp,
    "multiply_base": bindings.crypto_scalarmult_ed25519_base_noclamp,
    "add": bindings.crypto_core_ed25519_add,
    "validate": bindings.crypto_core_ed25519_is_valid_point,
    "hash_to_point": bindings.crypto_core_ed25519_from_uniform,
    "signing_key": bindings.crypto_sign_seed_keypair,
    "sign": bindings.crypto_sign,
    "verify_signature": bindings.crypto_sign_open,
}


@contextmanager
def count_operations() -> Iterator[Counter[str]]:
    """Counts by kind, in this thread and in those started meanwhile. It slows the work: time that apart."""
    kinds = {function.__code__: kind for kind, function in _OPERATIONS.items()}
    counts: Counter[str] = Counter()
    lock = threading.Lock()

    def watch(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and frame.f_code in kinds:
            with lock:
                counts[kinds[frame.f_code]] += 1

    before, before_in_threads = sys.getprofile(), threading.getprofile()
    threading.setprofile(watch)
    sys.setprofile(watch)
    try:
        yield counts
    finally:
        sys.setprofile(before)
        threading.setprofile(before_in_threads)


def measure_costs(seconds_each: float = 0.05) -> dict[str, float]:
    """CPU seconds for one operation of each kind.

    Each runs for a set time, not a set count, because Windows' CPU clock ticks only every 16 ms.
    """
    scalar = write_scalar(Stream("costs").scalar())
    point, other = hash_to_point("costs", b"point"), hash_to_point("costs", b"other")
    message = digest("costs")
    public, secret = bindings.crypto_sign_seed_keypair(message)
    arguments: Mapping[str, tuple[bytes, ...]] = {
        UNIT: (scalar, point),
        "multiply_base": (scalar,),
        "add": (point, other),
        "validate": (point,),
        "hash_to_point": (message,),
        "signing_key": (message,),
        "sign": (message, secret),
        "verify_signature": (bindings.crypto_sign(message, secret), public),
    }
    return {kind: _cost(function, arguments[kind], seconds_each) for kind, function in _OPERATIONS.items()}


def floor(counts: Mapping[str, int], costs: Mapping[str, float]) -> float:
    """CPU seconds that the counted operations take with nothing round them."""
    return sum(count * costs[kind] for kind, count in counts.items())


def _cost(function: Callable[..., object], arguments: tuple[bytes, ...], seconds: float) -> float:
    calls_between_readings = 20
    calls = 0
    start = time.thread_time()
    while True:
        for _ in range(calls_between_readings):
            function(*arguments)
        calls += calls_between_readings
        spent = time.thread_time() - start
        if spent > seconds:
            return spent / calls
