"""Sharing a range of fights out as chunks, among worker processes when that is worth it."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from sim.batch.chunks import Chunk, Job, play_chunk, play_in_worker
from sim.engine.fight import Fight

# Compiled loops do not see Ctrl-C, so no chunk may take long.
CHUNK_SECONDS = 0.1
MOST_IN_CHUNK = 50_000
# Starting workers takes about half a second; shorter batches are over sooner without them.
WORTH_WORKERS_SECONDS = 1.0
IDLE_WORKER_SECONDS = 60

Done = TypeVar("Done")


def play_chunks(
    fight: Fight, job: Job, numbers: range, audited: list[int], workers: int | None
) -> Generator[Chunk, None, None]:
    """The chunks of a range, in order. With `workers` None, every core is used if that pays."""
    size = 1
    while numbers:
        part, numbers = numbers[:size], numbers[size:]
        chunk = play_chunk(fight, job, part, [number for number in audited if number in part])
        yield chunk
        size = min(size_after(chunk), 8 * size)
        seconds_left = len(numbers) * chunk.seconds / len(part)
        timed = chunk.seconds > CHUNK_SECONDS / 10 or 64 * len(part) > len(numbers)
        if workers is None and timed and seconds_left > WORTH_WORKERS_SECONDS:
            workers = count_cores()
        if numbers and timed and workers and workers > 1:
            yield from play_on_workers(job, numbers, audited, workers, size)
            return


def size_after(chunk: Chunk) -> int:
    """The fights that fit in a chunk's time, at the pace of this one."""
    fits = int(chunk.sums.fights * CHUNK_SECONDS / max(chunk.seconds, 1e-9))
    return max(min(fits, MOST_IN_CHUNK), 1)


def count_cores() -> int:
    from loky import cpu_count

    return int(cpu_count())


def play_on_workers(
    job: Job, numbers: range, audited: list[int], workers: int, size: int
) -> Iterator[Chunk]:
    def orders() -> Iterator[tuple[Job, range, list[int]]]:
        left = numbers
        while left:
            fair = min(size, len(left) // workers + 1)
            part, left = left[:fair], left[fair:]
            yield job, part, [number for number in audited if number in part]

    with closing(in_order(play_in_worker, orders(), workers)) as chunks:
        for chunk in chunks:
            size = size_after(chunk)
            yield chunk


def in_order(
    work: Callable[..., Done], orders: Iterator[tuple[Any, ...]], workers: int
) -> Generator[Done, None, None]:
    """Call a function on each tuple of arguments, in worker processes."""
    # Unlike multiprocessing, loky neither forks a threaded process nor reruns the user's script.
    from loky import get_reusable_executor

    pool = get_reusable_executor(
        workers, timeout=IDLE_WORKER_SECONDS, initializer=start_worker, initargs=(os.getpid(),)
    )
    waiting: deque[Future[Done]] = deque()
    try:
        while True:
            # Only a few are ever under way, so memory does not grow with the batch.
            for order in islice(orders, 4 * workers - len(waiting)):
                with interrupts_held():
                    waiting.append(pool.submit(work, *order))
            if not waiting:
                return
            done = waiting[0].result()
            waiting.popleft()
            yield done
    finally:
        if waiting:
            pool.shutdown(kill_workers=True)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the block, so Ctrl-C cannot break into its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    # Starting this helper process lifts the block, so it must be started first.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
