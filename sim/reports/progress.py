"""The progress bar, on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from sim.batch.runner import OnProgress


@contextmanager
def progress_bar(wanted: bool | None) -> Iterator[OnProgress | None]:
    """With None, there is a bar if standard error is a terminal."""
    if not (sys.stderr.isatty() if wanted is None else wanted):
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,.0f} of {task.total:,.0f} fights"),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1, visible=False)
        yield lambda done, total: bar.update(task, completed=done, total=total, visible=True)
