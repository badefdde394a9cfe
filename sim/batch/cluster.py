"""Playing on a Dask cluster. Nothing here imports Dask until it is asked for."""

import pickle
import secrets
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import Any

from sim.batch.notice import tell
from sim.batch.pools import Order, WorkLost
from sim.batch.settings import Settings
from sim.batch.stamp import engine_name, engine_stamp
from sim.errors import InputError, WorkerError, quoted

CONNECT_SECONDS = 10
# Workers may come and go. A run ends only when there has been none for this long.
PATIENCE_SECONDS = 300
LOOK_SECONDS = 1.0
SAME_EVERYWHERE = "Install the same segsim on every machine, and start the cluster again."


@contextmanager
def on_cluster(settings: Settings, scheduler: str | None, client: Any) -> Iterator[Settings]:
    """The settings, with the cluster in them if one is named. A user's own client is left open."""
    if scheduler is None and client is None:
        yield settings
        return
    place = "client" if scheduler is None else "--scheduler"
    if scheduler is not None and client is not None:
        raise InputError("a client already has its scheduler. Give one or the other.", place)
    if settings.workers is not None:
        raise InputError("every worker of a cluster is used. Leave this out.", "--workers")
    dask = dask_module(place)
    own = checked_client(dask, client) if scheduler is None else connect(dask, scheduler)
    try:
        yield replace(settings, cluster=Cluster(dask, own, place))
    finally:
        if own is not client:
            with suppress(OSError):
                own.close(timeout=LOOK_SECONDS)


def dask_module(place: str) -> Any:
    try:
        return import_module("distributed")
    except ImportError:
        problem = 'a cluster needs Dask. Install segsim with its extra: pip install "segsim[dask]".'
        raise InputError(problem, place) from None


def checked_client(dask: Any, client: Any) -> Any:
    if not isinstance(client, dask.Client):
        problem = f"{quoted(client)} is not a Dask client. Give one, or an address as scheduler=."
        raise InputError(problem, "client")
    if client.asynchronous or client.status != "running":
        raise InputError("this is closed, or asynchronous. Make a new Client.", "client")
    return client


def connect(dask: Any, address: str) -> Any:
    example = "Give the address that `dask scheduler` printed, such as tcp://10.0.0.5:8786."
    # Given no address, Dask would start a cluster of its own; given no host, it would guess one.
    host, _, port = str(address).rpartition("://")[2].rpartition(":")
    if not (isinstance(address, str) and host and port.isdecimal() and 0 < int(port) < 2**16):
        raise InputError(f"{quoted(address)} is not an address. {example}", "--scheduler")
    try:
        return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, AssertionError):
        problem = f"no scheduler answers at {quoted(address)}. Check that it is running."
    except (ValueError, TypeError, RuntimeError) as error:
        problem = f"{quoted(address)} cannot be used ({error})."
    raise InputError(f"{problem} {example}", "--scheduler")


class Cluster:
    """A pool of Dask workers. An answer stays on its worker until its turn comes."""

    def __init__(self, dask: Any, client: Any, place: str) -> None:
        self.dask = dask
        self.client = client
        self.place = place
        self.stamp = engine_stamp()
        self.workers = 1
        self.looked = self.manned = time.monotonic()
        with self.in_touch():
            self.check_engines()
            if not self.look():
                tell("The cluster has no worker yet. Waiting for one.")

    @contextmanager
    def in_touch(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            if self.client.status == "running" and not isinstance(error, OSError):
                raise
            raise WorkerError("the scheduler no longer answers. Start it again.") from None

    def check_engines(self) -> None:
        try:
            self.client.run_on_scheduler(engine_stamp)
        except (ImportError, AttributeError):
            problem = f"the scheduler lacks {engine_name(self.stamp)}. {SAME_EVERYWHERE}"
            raise InputError(problem, self.place) from None
        for address, stamp in self.client.run(engine_stamp, on_error="return").items():
            # One that has just died is the scheduler's business.
            if stamp != self.stamp and not isinstance(stamp, OSError):
                raise refusal(f"the worker at {address}", stamp, self.stamp, self.place)

    def look(self) -> int:
        count, self.looked = len(self.client.nthreads()), time.monotonic()
        self.workers = max(count, 1)
        if count:
            self.manned = self.looked
        elif self.looked - self.manned > PATIENCE_SECONDS:
            raise WorkerError(f"the cluster has had no worker for {PATIENCE_SECONDS} s. Start one.")
        return count

    def submit(self, work: Callable[..., Any], order: Order) -> Any:
        # Sealed, so that Dask does not look inside, and another engine never opens it.
        sealed = pickle.dumps((work, order))
        key = f"segsim-{secrets.token_hex(16)}"
        with self.in_touch():
            return self.client.submit(work_if_same, self.stamp, self.place, sealed, key=key)

    def result(self, future: Any) -> Any:
        while True:
            if time.monotonic() - self.looked > LOOK_SECONDS:
                with self.in_touch():
                    self.look()
            try:
                done = future.result(timeout=LOOK_SECONDS)
            except TimeoutError:
                continue
            except (self.dask.KilledWorker, CancelledError, OSError):
                with self.in_touch():
                    self.look()
                raise WorkLost from None
            # Left to the collector, one that timed out would keep its rows on the worker.
            future.release()
            return done

    def abandon(self, futures: list[Any]) -> None:
        # Unlike cancelling, this waits for no answer from a scheduler that may be gone.
        for future in futures:
            future.release()


def work_if_same(stamp: dict[str, str], place: str, sealed: bytes) -> Any:
    """On a worker, which may have joined after the others were checked."""
    if engine_stamp() != stamp:
        address = import_module("distributed").get_worker().address
        raise refusal(f"the worker at {address}", engine_stamp(), stamp, place)
    work, order = pickle.loads(sealed)
    return work(*order)


def refusal(who: str, theirs: object, ours: dict[str, str], place: str) -> InputError:
    has = engine_name(theirs) if isinstance(theirs, dict) else f"no usable segsim ({theirs})"
    return InputError(f"{who} has {has}, and this is {engine_name(ours)}. {SAME_EVERYWHERE}", place)
