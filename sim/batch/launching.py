"""Starting this machine's worker processes, and seeing that they end with their parent."""

import atexit
import gc
import os
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress
from importlib import import_module
from tempfile import TemporaryDirectory
from typing import Any

IDLE_WORKER_SECONDS = 60
WATCH_SECONDS = 0.2


class Launcher:
    """Gives loky executors, and keeps the last for the next batch.

    A fresh worker spends half a second on imports, and a forked one none. But a fork inherits
    locks and open files, so only the command asks for forks, and gets them when it holds none.
    """

    def __init__(self) -> None:
        self.may_fork = False
        self.forked: dict[int, Any] = {}
        # An executor that outlives loky's module prints an error as it goes.
        atexit.register(self.forked.clear)
        self.folder: TemporaryDirectory[str] | None = None

    def mailbox(self) -> str:
        """A private folder for the workers' answers, which goes when this process does."""
        self.folder = self.folder or TemporaryDirectory(
            prefix="segsim-", ignore_cleanup_errors=True
        )
        # A cleaner of old files may have taken it from a notebook that was left open.
        if not os.path.isdir(self.folder.name):
            self.folder = None
            return self.mailbox()
        return self.folder.name

    def executor(self, workers: int) -> Any:
        from multiprocessing import get_context

        from loky import ProcessPoolExecutor, get_reusable_executor

        start = {"initializer": start_worker, "initargs": (os.getpid(), self.mailbox())}
        if self.may_fork and is_safe_to_fork():
            # No time-out: a worker that replaced an idle one would be forked from threads.
            fork = get_context("fork")
            self.forked[workers] = ProcessPoolExecutor(workers, context=fork, **start)
        if workers in self.forked:
            return self.forked[workers]
        # Unlike those of multiprocessing, loky's fresh workers do not rerun a user's script.
        return get_reusable_executor(workers, timeout=IDLE_WORKER_SECONDS, **start)

    def forget(self, workers: int) -> None:
        """Its executor has been shut down. loky sees to that for its own."""
        self.forked.pop(workers, None)


LAUNCHER = Launcher()


def is_safe_to_fork() -> bool:
    """Whether this process has one thread, and holds no file that it opened itself."""
    if sys.platform != "linux":
        return False
    try:
        threads, files = os.listdir("/proc/self/task"), os.listdir("/proc/self/fd")
    except OSError:
        return False
    return len(threads) == 1 and not any(is_own_file(int(number)) for number in files)


def is_own_file(number: int) -> bool:
    """What Python opens is not inheritable, unlike what the shell handed down."""
    try:
        return not os.get_inheritable(number)
    except OSError:
        # The listing's own, which is closed by now.
        return False


def start_worker(parent: int, mailbox: str) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=(parent, mailbox), daemon=True).start()
    # Imports make much and free little, so the collector only slows them.
    gc.disable()
    import_module("sim.batch.chunks")
    gc.freeze()
    gc.enable()


def end_with(parent: int, mailbox: str) -> None:
    if os.name == "posix":
        while os.getppid() == parent:
            time.sleep(WATCH_SECONDS)
    else:
        # Windows gives an orphan no new parent.
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    shutil.rmtree(mailbox, ignore_errors=True)
    os._exit(1)
