"""Having other processes do work, in order, and again if one of them dies."""

import pickle
import uuid
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Protocol, TypeVar

from sim.batch.interrupts import hidden_from_children, uninterrupted
from sim.batch.launching import LAUNCHER, WATCH_SECONDS
from sim.batch.pickling import Raised, guarded
from sim.errors import WorkerError

# A few orders wait for each worker, and no more, so memory does not grow with the batch.
ORDERS_A_WORKER = 4
MOST_TRIES = 3

Done = TypeVar("Done")
Order = tuple[Any, ...]


class WorkLost(Exception):
    """A worker died, and took an order with it."""


class Pool(Protocol):
    @property
    def workers(self) -> int: ...

    def submit(self, work: Callable[..., Any], order: Order) -> Any:
        """Gives a future."""

    def result(self, future: Any) -> Any:
        """Waits for it. May raise WorkLost."""

    def abandon(self, futures: list[Any]) -> None:
        """Stop working on these. More may be submitted afterwards."""


@dataclass
class Task:
    order: Order
    done: Any = None
    future: Any = None


def in_pool(
    pool: Pool,
    work: Callable[..., Done],
    orders: Iterator[Order],
    recall: Callable[..., Done | None] = lambda *order: None,
) -> Generator[Done, None, None]:
    """Call a function on each tuple of arguments, unless `recall` already has its answer."""
    waiting: deque[Task] = deque()
    deaths = 0
    try:
        while True:
            room = max(ORDERS_A_WORKER * pool.workers - len(waiting), 0)
            waiting.extend(Task(order, recall(*order)) for order in islice(orders, room))
            if not waiting:
                return
            try:
                done: Done = first_done(pool, work, waiting)
            except WorkLost:
                deaths += 1
                if deaths == MOST_TRIES:
                    raise WorkerError(
                        f"workers died {deaths} times over the same fights. "
                        "If memory is short, use fewer of them."
                    ) from None
                abandon(pool, waiting)
                continue
            deaths = 0
            waiting.popleft()
            yield done
    finally:
        abandon(pool, waiting)


def first_done(pool: Pool, work: Callable[..., Any], waiting: deque[Task]) -> Any:
    for task in waiting:
        if task.done is None and task.future is None:
            with uninterrupted():
                task.future = pool.submit(guarded, (work, *task.order))
    first = waiting[0]
    done = pool.result(first.future) if first.done is None else first.done
    if isinstance(done, Raised):
        raise done.error()
    return done


def abandon(pool: Pool, waiting: deque[Task]) -> None:
    if futures := [task.future for task in waiting if task.future is not None]:
        pool.abandon(futures)
    for task in waiting:
        task.future = None


class LocalPool:
    """Processes of this machine, which stay a while for the next batch."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.executor: Any = None

    def submit(self, work: Callable[..., Any], order: Order) -> Any:
        from loky import BrokenProcessPool

        self.executor = self.executor or LAUNCHER.executor(self.workers)
        try:
            with hidden_from_children():
                return self.executor.submit(post_answer, LAUNCHER.mailbox(), work, *order)
        except BrokenProcessPool:
            self.abandon([])
            raise WorkLost from None

    def result(self, future: Any) -> Any:
        from concurrent.futures import wait

        from loky import BrokenProcessPool

        # On Windows, a wait with no end is deaf to Ctrl-C.
        while not wait([future], WATCH_SECONDS).done:
            pass
        try:
            letter: Path = future.result()
            content = letter.read_bytes()
            letter.unlink()
            return pickle.loads(content)
        except BrokenProcessPool:
            raise WorkLost from None
        except OSError as error:
            raise WorkerError(
                f"workers cannot write to the temporary folder ({error.strerror}). Make room "
                "there, name another in TMPDIR, or use one worker."
            ) from None

    def abandon(self, futures: list[Any]) -> None:
        if self.executor is None:
            return
        with uninterrupted():
            self.executor.shutdown(kill_workers=True)
            LAUNCHER.forget(self.workers)
            self.executor = None


def post_answer(mailbox: str, work: Callable[..., Any], *order: Any) -> Path:
    """By file: loky waits for ever on a worker that dies halfway through sending a long answer."""
    letter = Path(mailbox, uuid.uuid4().hex)
    letter.write_bytes(pickle.dumps(work(*order)))
    return letter


def count_cores() -> int:
    from loky import cpu_count

    return int(cpu_count())
