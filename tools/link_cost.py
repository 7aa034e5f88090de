"""The CPU time that the mesh spends on one flooded message: python -m tools.link_cost."""

import asyncio
import time
from collections.abc import Callable

from tests.net.support import Player, Room, fully_linked, until

PEERS, MOVES, SIZE = 8, 1000, 300


async def main() -> None:
    async with Room() as room:
        players = await room.table(PEERS)
        await until(lambda: fully_linked(players))
        await asyncio.sleep(1)
        arrivals: asyncio.Queue[None] = asyncio.Queue()

        def flood_from(player: Player) -> Callable[[bytes, bytes], None]:
            seen: set[bytes] = set()

            def message(peer: bytes, data: bytes) -> None:
                if data not in seen:
                    seen.add(data)
                    player.mesh.broadcast(data, skip={peer})
                    arrivals.put_nowait(None)

            return message

        for player in players:
            player.message = flood_from(player)
        began = time.process_time()
        for move in range(MOVES):
            players[move % PEERS].message(None, move.to_bytes(SIZE))
            for _ in players:
                await arrivals.get()
        each = (time.process_time() - began) / MOVES / PEERS
        print(f"{each * 1000:.2f} ms of CPU a peer for a {SIZE}-byte message flooded among {PEERS}")
        began = time.process_time()
        await asyncio.sleep(10)
        print(f"{(time.process_time() - began) / 10 / PEERS:.2%} of a core a peer while idle")


if __name__ == "__main__":
    asyncio.run(main())
