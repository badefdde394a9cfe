"""Sharing a range of fights out as chunks, among workers when that is worth it."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing

from sim.batch.chunks import Chunk, Job, play_chunk, play_in_worker
from sim.batch.pools import Done, LocalPool, Order, Pool, count_cores, in_pool
from sim.batch.settings import Settings
from sim.engine.state.fight import Fight

# Compiled loops do not see Ctrl-C, so no chunk may take long.
CHUNK_SECONDS = 0.1
# Nothing waits for a cluster's chunks at Ctrl-C, and longer ones let one client feed more workers.
CLUSTER_CHUNK_SECONDS = 0.5
# The rows of the chunks under way are all the memory that a batch needs.
MOST_ROWS_IN_CHUNK = 25_000
GROWTH = 8
# Starting workers takes about half a second; shorter batches are over sooner without them.
WORTH_WORKERS_SECONDS = 1.0


def play_chunks(
    fight: Fight, job: Job, numbers: range, audited: list[int], settings: Settings
) -> Generator[Chunk, None, None]:
    """The chunks of a range, in order. Unless told otherwise, every core is used if that pays."""
    size, workers = 1, settings.workers
    if settings.cluster:
        yield from play_on(settings.cluster, job, numbers, audited, GROWTH, CLUSTER_CHUNK_SECONDS)
        return
    while numbers:
        part, numbers = numbers[:size], numbers[size:]
        chunk = play_chunk(fight, job, part, [number for number in audited if number in part])
        yield chunk
        size = size_after(chunk, CHUNK_SECONDS)
        seconds_left = len(numbers) * chunk.seconds / len(part)
        timed = chunk.seconds > CHUNK_SECONDS / 10 or 64 * len(part) > len(numbers)
        timed = timed or size == len(part)
        if workers is None and timed and seconds_left > WORTH_WORKERS_SECONDS:
            workers = count_cores()
        if numbers and timed and workers and workers > 1:
            yield from play_on(LocalPool(workers), job, numbers, audited, size, CHUNK_SECONDS)
            return


def size_after(chunk: Chunk, seconds: float) -> int:
    """The fights that fit in a chunk's time, at the pace of this one."""
    fights = chunk.sums.fights
    fits = min(int(fights * seconds / max(chunk.seconds, 1e-9)), GROWTH * fights)
    return max(min(fits, MOST_ROWS_IN_CHUNK) if chunk.rows else fits, 1)


def play_on(
    pool: Pool, job: Job, numbers: range, audited: list[int], size: int, seconds: float
) -> Iterator[Chunk]:
    def orders() -> Iterator[Order]:
        left = numbers
        while left:
            fair = min(size, len(left) // pool.workers + 1)
            part, left = left[:fair], left[fair:]
            yield job, part, [number for number in audited if number in part]

    with closing(in_pool(pool, play_in_worker, orders())) as chunks:
        for chunk in chunks:
            size = size_after(chunk, seconds)
            yield chunk


def in_order(work: Callable[..., Done], orders: Iterator[Order], workers: int) -> Iterator[Done]:
    """Call a function on each tuple of arguments, in processes of this machine."""
    return in_pool(LocalPool(workers), work, orders)
