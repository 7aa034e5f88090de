"""What the proofs alone cost, in multiplications: python -m tools.proof_costs"""

import time
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import TypeAlias

from crypto import elgamal, escrow, flip, peek, shuffle
from crypto.group import hash_to_point, multiply_base
from crypto.hashing import Stream, number
from crypto.proven import Proven
from p2pliar.bench import costs

CONTEXT, SEED = b"bench", b"seed"
PEERS = 8
RUNS = 7

ProverAndVerifier: TypeAlias = tuple[Callable[[], Proven[object]], Callable[[bytes], object]]


def workloads() -> dict[str, ProverAndVerifier]:
    random = Stream("bench")
    secret, escrow_secret = random.scalars(2)
    key, public = multiply_base(random.scalar()), multiply_base(secret)

    def cards(count: int) -> list[elgamal.Ciphertext]:
        faces = (hash_to_point("bench", number(index)) for index in range(count))
        return [elgamal.encrypt(key, face, random.scalar()) for face in faces]

    def piles(count: int, length: int, width: int) -> list[list[tuple[elgamal.Ciphertext, ...]]]:
        return [[tuple(cards(width)) for _ in range(length)] for _ in range(count)]

    def both(module: ModuleType, *statement: object) -> ProverAndVerifier:
        return partial(module.prove, CONTEXT, SEED, *statement), partial(module.verify, CONTEXT, *statement)

    holders = {holder: multiply_base(escrow_secret + holder) for holder in range(PEERS - 1)}
    batches = [(viewing_key, cards(8)) for viewing_key in holders.values()]

    def check_escrow(data: bytes) -> None:
        assert escrow.open_piece(escrow.verify(CONTEXT, public, 5, holders, data), 0, escrow_secret)

    return {
        "shuffle 52x1": both(shuffle, key, piles(1, 52, 1)),
        "flip 16": both(flip, key, cards(16)),
        "shuffle two 16x1": both(shuffle, key, piles(2, 16, 1)),
        "escrow 5 of 7": (partial(escrow.split, CONTEXT, SEED, secret, 5, holders), check_escrow),
        "shuffle 4x2": both(shuffle, key, piles(1, 4, 2)),
        "peek 7x8": (
            partial(peek.prove, CONTEXT, SEED, secret, batches),
            partial(peek.verify, CONTEXT, public, batches),
        ),
    }


def measure(work: Callable[[], object]) -> tuple[float, float]:
    """CPU time and floor, in multiplications timed next to the work. The median of several runs."""
    work()
    with costs.count_operations() as counts:
        work()
    times, floors = [], []
    for _ in range(RUNS):
        each = costs.measure_costs(0.01)
        start = time.process_time()
        work()
        times.append((time.process_time() - start) / each[costs.UNIT])
        floors.append(costs.floor(counts, each) / each[costs.UNIT])
    return sorted(times)[RUNS // 2], sorted(floors)[RUNS // 2]


def main() -> None:
    print(f"{'':18}{'bytes':>7}{'prove':>7}{'floor':>7}{'verify':>7}{'floor':>7}")
    figures = []
    for name, (prove, verify) in workloads().items():
        data = prove().data
        figures.append((*measure(prove), *measure(partial(verify, data))))
        print(f"{name:18}{len(data):7}" + "".join(f"{figure:7.0f}" for figure in figures[-1]))
    for name, rows, verified in (("52-card shuffle", figures[:1], 1), ("Lair deal", figures[1:], PEERS - 1)):
        spent, floor = (sum(row[part] + verified * row[part + 2] for row in rows) for part in (0, 1))
        print(f"{name}: {spent:.0f}, which is {spent / floor:.2f} times its floor of {floor:.0f}")


if __name__ == "__main__":
    main()
