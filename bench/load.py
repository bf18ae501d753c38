"""What the server costs, beside a bare relay in the same run. It takes about five minutes.

python bench/load.py [shot] [late] [idle] [crowd] [--db postgresql://...]
"""

import argparse
import asyncio
import gc
from statistics import median, quantiles

from load_games import Game, Target, started

from seabattle.server.listening import allow_many_sockets

ROUNDS = 7
TIME_LIMIT = 900


async def flat_out(target: Target, games: list[Game], shots: int) -> float:
    """Microseconds of the target's CPU for a shot."""

    async def play(game: Game) -> None:
        for _ in range(shots):
            await game.shoot()

    before = target.cpu()
    await asyncio.gather(*map(play, games))
    return (target.cpu() - before) / (shots * len(games)) * 1e6


async def close(games: list[Game]) -> None:
    await asyncio.gather(*(game.close() for game in games))


def spread(ratios: list[float]) -> str:
    return f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f} in {ROUNDS} rounds)"


async def shot(db: str | None) -> None:
    async with started(db=db) as server, started(relay=True) as relay:
        costs: dict[Target, list[float]] = {server: [], relay: []}
        for _ in range(ROUNDS):
            for target, measured in costs.items():
                games = await target.games(50, "classic")
                measured.append(await flat_out(target, games, 190))
                await close(games)
    ratios = [ours / bare for ours, bare in zip(costs[server], costs[relay], strict=True)]
    print(
        f"CPU for a stored shot, 50 games flat out: {median(costs[server]):.0f} µs, "
        f"relay {median(costs[relay]):.0f} µs: {spread(ratios)}"
    )


async def late(db: str | None) -> None:
    firsts, lasts = [], []
    async with started(db=db) as server:
        for _ in range(ROUNDS):
            games = await server.games(50, "armada")
            firsts.append(await flat_out(server, games, 150))
            await flat_out(server, games, 490)
            lasts.append(await flat_out(server, games, 150))
            await close(games)
    ratios = [last / first for first, last in zip(firsts, lasts, strict=True)]
    print(
        f"armada, shots 641-790 against 1-150: {median(lasts):.0f} µs, "
        f"against {median(firsts):.0f} µs: {spread(ratios)}"
    )


async def warmed(target: Target) -> int:
    """The target's memory once it has imported and cached what a game needs."""
    games = await target.games(25, "classic")
    await flat_out(target, games, 40)
    await close(games)
    return target.memory()


async def idle(db: str | None) -> None:
    sizes = []
    for relay in (False, True):
        async with started(relay=relay, db=db) as target:
            before = await warmed(target)
            games = []
            for _ in range(40):
                games += await target.games(50, "classic")
                await flat_out(target, games[-50:], 40)
            sizes.append((target.memory() - before) / (2 * len(games)) / 1_000)
            await close(games)
    print(
        f"Memory for an idle player, 2,000 games of 40 shots: {sizes[0]:.1f} KB, "
        f"relay {sizes[1]:.1f} KB: {sizes[0] / sizes[1]:.2f} times"
    )


async def paced(target: Target, count: int, shots: int) -> tuple[float, float]:
    """A shot every 5 seconds in each game. Returns the CPU a shot and the memory a game."""
    memory = await warmed(target)
    games = await target.games(count, "classic")
    loop = asyncio.get_running_loop()
    waits: list[float] = []

    async def play(game: Game, start: float) -> None:
        for i in range(shots):
            await asyncio.sleep(start + 5 * i - loop.time())
            waits.append(await game.shoot())

    start = loop.time() + 2
    playing = asyncio.gather(*(play(game, start + 5 * i / count) for i, game in enumerate(games)))
    await asyncio.sleep(2)
    cpu = target.cpu()
    await playing
    cost = (target.cpu() - cpu) / len(waits) * 1e6
    size = (target.memory() - memory) / count / 1_000
    print(
        f"{count:,} games, a shot every 5 s: median {median(waits) * 1e3:.1f} ms, "
        f"99% within {quantiles(waits, n=100)[98] * 1e3:.1f} ms, worst {max(waits) * 1e3:.0f} ms; "
        f"{cost:.0f} µs a shot; {size:.1f} KB a game"
    )
    await close(games)
    return cost, size


async def crowd(db: str | None) -> None:
    results = []
    for count in (500, 5_000):
        async with started(db=db) as server:
            results.append(await paced(server, count, shots=6))
    (few_cpu, few_size), (many_cpu, many_size) = results
    print(
        f"5,000 games against 500: CPU a shot {many_cpu / few_cpu:.2f} times, "
        f"memory a game {many_size / few_size:.2f} times"
    )


MEASURES = {measure.__name__: measure for measure in (shot, late, idle, crowd)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", default=list(MEASURES))
    parser.add_argument("--db", help="a scratch database to use instead of an SQLite file")
    args = parser.parse_args()
    if unknown := set(args.measures) - set(MEASURES):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(MEASURES)}")
    allow_many_sockets()
    gc.disable()  # a pause in the generator would be blamed on the server
    for name in args.measures:
        asyncio.run(asyncio.wait_for(MEASURES[name](args.db), TIME_LIMIT))
        gc.collect()


if __name__ == "__main__":
    main()
