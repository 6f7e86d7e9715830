"""How far a long run has come, and lines that are safe to show on a terminal."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

# How often a log, which cannot show a bar, is told how far the run has come.
_SECONDS_BETWEEN_LINES = 10


def with_progress(items: Iterable[Item], total: int, description: str) -> Iterator[Item]:
    if total > 1 and sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
            yield from progress.track(items, total, description=description)
        return
    last = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if done < total and time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            say(f"{description}: {done} of {total}")


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def printable(line: str) -> str:
    """File names and text from a picture or a model may hold line breaks and terminal escapes."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)
