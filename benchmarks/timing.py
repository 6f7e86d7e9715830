"""Timing a call or a command, and printing the result."""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import psutil

# Seconds between two looks at a command's processes.
_GLANCE = 0.25


@dataclass(frozen=True)
class Cost:
    seconds: float
    # Megabytes: the peak of the largest process, and the most that was seen of the command's own, without its workers.
    largest: float = 0
    own: float = 0


def call(action: Callable[..., object], *arguments: object, times: int = 3, **options: object) -> Cost:
    """The median of several runs."""
    runs = []
    for _ in range(times):
        start = time.perf_counter()
        action(*arguments, **options)
        runs.append(time.perf_counter() - start)
    return Cost(statistics.median(runs))


def command(*arguments: object, times: int = 3, may_fail: bool = False) -> Cost:
    """The median run of `exchart ARGUMENTS`. A child starts with its parent's memory, so the caller must stay small."""
    runs = sorted((_run(list(map(str, arguments)), may_fail) for _ in range(times)), key=lambda cost: cost.seconds)
    return runs[len(runs) // 2]


def _run(arguments: list[str], may_fail: bool) -> Cost:
    sizes, ended = [0], threading.Event()

    def watch() -> None:
        with suppress(psutil.Error):
            while not ended.wait(_GLANCE):
                sizes.append(process.memory_info().rss)

    with tempfile.TemporaryFile() as log:
        start = time.perf_counter()
        process = psutil.Popen([sys.executable, "-m", "exchart", *arguments], stdout=subprocess.DEVNULL, stderr=log)
        threading.Thread(target=watch, daemon=True).start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        # The time of a run that gave no table says nothing, though single charts of a batch may give none.
        if status and not (may_fail and os.waitstatus_to_exitcode(status) == 1):
            log.seek(0)
            raise SystemExit(f"exchart {' '.join(arguments)} failed: {log.read().decode()[-1000:]}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), max(sizes) / 1e6)


def report(name: str, cost: Cost, note: str = "") -> None:
    memory = f"{cost.largest:6.0f} MB" if cost.largest else ""
    print(f"{name:52}{cost.seconds:8.3f} s{memory:>10}   {note}".rstrip(), flush=True)
