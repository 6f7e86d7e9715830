"""The reader in a process of its own, which loads while the server starts and never holds up a request."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from exchart.core.errors import InputError
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.workers import Worker

if TYPE_CHECKING:
    from exchart.core.chart import Chart
    from exchart.core.template import Rows

_READING_AHEAD = 10


class ReaderApart:
    def __init__(self) -> None:
        self._worker = Worker(_read, warm_up=_load)

    def read(self, picture: Path, template: "Rows | None") -> "Chart":
        answer = self._worker.ask((picture, template))
        if answer is None or isinstance(answer, str):
            raise InputError(answer or "the reader's process ended.")
        return answer


def reading_threads() -> int:
    """Half of the machine is left to the browser and the server."""
    return max(usable_cpus() // 2, 1)


def _load() -> None:
    from exchart.reader.read import load_networks

    load_networks(reading_threads())


def _read(task: "tuple[Path, Rows | None]") -> "Chart | str":
    from exchart.pipeline.extract import extract

    try:
        return extract(*task, threads=reading_threads())
    except Exception as error:
        return str(error) or type(error).__name__
    finally:
        # Someone waits for the first picture. The rest are read ahead, and give way to the browser.
        if hasattr(os, "nice") and os.nice(0) < _READING_AHEAD:
            os.nice(_READING_AHEAD)
