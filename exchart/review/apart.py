"""The reader in a process of its own, which loads while the server starts and never holds up a request."""

import os
import threading

from exchart.pipeline.batch.jobs import Job, Outcome
from exchart.pipeline.batch.work import DIED, run_job
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.workers import Worker

_READING_AHEAD = 10


class ReaderApart:
    def __init__(self) -> None:
        self._worker = Worker(_read, warm_up=_load)
        # A chart may be read again while the queue reads ahead, and their answers come down one pipe.
        self._lock = threading.Lock()

    def read(self, job: Job) -> list[Outcome]:
        with self._lock:
            outcomes = self._worker.ask(job)
        return [DIED] if outcomes is None else outcomes


def reading_threads() -> int:
    """Half of the machine is left to the browser and the server."""
    return max(usable_cpus() // 2, 1)


def _load() -> None:
    from exchart.reader.raster.network.loading import load_networks

    load_networks(reading_threads())


def _read(job: Job) -> list[Outcome]:
    outcomes = run_job(job)
    # Someone waits for the first chart. The rest are read ahead, and give way to the browser.
    if outcomes and hasattr(os, "nice") and os.nice(0) < _READING_AHEAD:
        os.nice(_READING_AHEAD)
    return outcomes
