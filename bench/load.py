"""What the server costs, beside a bare relay in the same run. It takes about fifteen minutes.

python bench/load.py [shot] [late] [idle] [crowd] [store] [--db postgresql://...] [--nodes 2]
"""

import argparse
import asyncio
import gc
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median, quantiles

from load_games import Game, Target, started

from seabattle.core.events import Fired
from seabattle.server.network.listening import allow_many_sockets
from seabattle.server.process.event_loop import new_event_loop
from seabattle.store.opening import open_store
from seabattle.table.dealer import Dealer

ROUNDS = 7
TIME_LIMIT = 1_800
PACE = 5  # seconds between a game's shots
GAME_LENGTH = 90  # shots, after which a game in the crowd makes way for a new one
RUNS = 3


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


def spread(values: Sequence[float], form: str = ".2f") -> str:
    """The median and the range."""
    return f"{median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


async def shot(args: argparse.Namespace) -> None:
    async with started(db=args.db, nodes=args.nodes) as server, started(relay=True) as relay:
        costs: dict[Target, list[float]] = {server: [], relay: []}
        speeds = []
        for _ in range(ROUNDS):
            for target, measured in costs.items():
                games = await target.games(50, "classic")
                began = time.perf_counter()
                measured.append(await flat_out(target, games, 190))
                if target is server:
                    speeds.append(50 * 190 / (time.perf_counter() - began))
                await close(games)
    ratios = [ours / bare for ours, bare in zip(costs[server], costs[relay], strict=True)]
    print(
        f"50 games flat out: {spread(speeds, ',.0f')} shots a second; µs of CPU for each "
        f"{spread(costs[server], '.0f')}, relay {spread(costs[relay], '.0f')}: "
        f"{spread(ratios)} times"
    )


async def late(args: argparse.Namespace) -> None:
    firsts, lasts = [], []
    async with started(db=args.db) as server:
        for _ in range(ROUNDS):
            games = await server.games(50, "armada")
            firsts.append(await flat_out(server, games, 150))
            await flat_out(server, games, 490)
            lasts.append(await flat_out(server, games, 150))
            await close(games)
    ratios = [last / first for first, last in zip(firsts, lasts, strict=True)]
    print(
        f"armada, shots 641-790 against 1-150: {median(lasts):.0f} µs, "
        f"against {median(firsts):.0f} µs: {spread(ratios)} times"
    )


async def warmed(target: Target) -> int:
    """The target's memory once it has imported and cached what a game needs."""
    games = await target.games(25, "classic")
    await flat_out(target, games, 40)
    await close(games)
    return target.memory()


async def idle(args: argparse.Namespace) -> None:
    sizes = []
    for relay in (False, True):
        async with started(relay=relay, db=args.db) as target:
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


async def paced(target: Target, count: int, seconds: int) -> dict[str, float]:
    """A shot every 5 seconds in each game, while games end and begin."""
    memory = await warmed(target)
    games = await target.games(count, "classic")
    loop = asyncio.get_running_loop()
    waits: list[float] = []

    async def play(number: int, start: float) -> None:
        for i in range(seconds // PACE):
            await asyncio.sleep(start + PACE * i - loop.time())
            waits.append(await games[number].shoot())
            if (number + i) % GAME_LENGTH == 0:
                await games[number].close()
                (games[number],) = await target.games(1, "classic")

    start = loop.time() + 2
    playing = asyncio.gather(*(play(i, start + PACE * i / count) for i in range(count)))
    await asyncio.sleep(2)
    cpu = target.cpu()
    await playing
    figures = {
        "median, ms": median(waits) * 1e3,
        "99% within, ms": quantiles(waits, n=100)[98] * 1e3,
        "slowest, ms": max(waits) * 1e3,
        "CPU a shot, µs": (target.cpu() - cpu) / len(waits) * 1e6,
        "memory a game, KB": (target.memory() - memory) / count / 1_000,
    }
    await close(games)
    return figures


async def crowd(args: argparse.Namespace) -> None:
    # Each game takes two open files here, and the server keeps 200 for other uses.
    count = min(args.games, (allow_many_sockets() - 220) // 2)
    runs = []
    for _ in range(args.runs):
        async with started(db=args.db, nodes=args.nodes) as server:
            runs.append(await paced(server, count, args.seconds))
        gc.collect()
    print(f"{count:,} games, a shot every {PACE} s, {args.runs} runs of {args.seconds} s:")
    for name in runs[0]:
        print(f"  {name}: {spread([run[name] for run in runs], '.1f')}")


async def store(args: argparse.Namespace) -> None:
    """What the database takes, with no sockets or rules in the way."""
    speeds, shots = [], 40
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        async with open_store(args.db or f"{folder}/games.sqlite") as log:

            async def play(game: str) -> None:
                for turn in range(shots):
                    await log.append(game, turn, [Fired(turn % 2, ((3, 4),), time.time())])

            for _ in range(ROUNDS):
                began = time.perf_counter()
                await asyncio.gather(*(play(Dealer().code()) for _ in range(1_000)))
                speeds.append(1_000 * shots / (time.perf_counter() - began))
    print(f"The database alone, 1,000 games flat out: {spread(speeds, ',.0f')} moves a second")


MEASURES = {measure.__name__: measure for measure in (shot, late, idle, crowd, store)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", default=list(MEASURES))
    parser.add_argument("--db", help="a scratch database to use instead of an SQLite file")
    parser.add_argument("--nodes", type=int, default=1, choices=(1, 2), help="2: one for each seat")
    parser.add_argument("--games", type=int, default=10_000, help="in the crowd")
    parser.add_argument("--seconds", type=int, default=90, help="of each of the crowd's runs")
    parser.add_argument("--runs", type=int, default=RUNS)
    args = parser.parse_args()
    if unknown := set(args.measures) - set(MEASURES):
        parser.error(f"{', '.join(unknown)}: choose from {', '.join(MEASURES)}")
    allow_many_sockets()
    gc.disable()  # a pause in the generator would be blamed on the server
    for name in args.measures:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(asyncio.wait_for(MEASURES[name](args), TIME_LIMIT))
        gc.collect()


if __name__ == "__main__":
    main()
