"""How far a long run has come: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_SECONDS_BETWEEN_LINES = 10


def with_progress(items: Iterable[Item], total: int, description: str, done: int = 0) -> Iterator[Item]:
    """`done` of the `total` were done by an earlier run, and are not among the items."""
    if total > 1 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            task = progress.add_task(description, total=total, completed=done)
            for item in items:
                yield item
                progress.advance(task)
        return
    last = time.monotonic()
    for count, item in enumerate(items, done + 1):
        yield item
        if count < total and time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{description}: {count} of {total}", file=sys.stderr)
