"""What a prover hands back."""

from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


@dataclass(frozen=True)
class Proven(Generic[T]):
    """`data` goes on the wire, and `value` is what verifying it returns."""

    value: T
    data: bytes
