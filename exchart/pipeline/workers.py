"""Worker processes that can die one at a time.

The standard pools do not do: one dead worker breaks a `ProcessPoolExecutor` whole, and hangs a `Pool`.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from types import ModuleType
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_THREAD_LIMITS = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"),
    "OPENCV_FOR_THREADS_NUM",
)
_STARTING = threading.Lock()


def in_workers(
    work: Callable[[Task], Answer], tasks: Iterable[Task], count: int
) -> Iterator[tuple[Task, Answer | None]]:
    """Each task with its answer as soon as it is ready, or with None if its worker died."""
    waiting = deque(tasks)
    processes: dict[Any, BaseProcess] = {}
    busy: dict[Any, Task] = {}

    def hand_out(pipe: Any) -> None:
        busy[pipe] = waiting.popleft()
        # A worker that is already dead shows when its answer is awaited.
        with suppress(OSError):
            pipe.send(busy[pipe])

    try:
        while waiting or busy:
            while waiting and len(busy) < count:
                pipe, process = _start(work)
                processes[pipe] = process
                hand_out(pipe)
            for ready in wait(list(busy)):
                task, answer = busy.pop(ready), _receive(ready)
                if answer is not None and waiting:
                    hand_out(ready)
                else:
                    _stop(ready, processes.pop(ready))
                yield task, answer
    finally:
        for pipe, left in processes.items():
            _stop(pipe, left)


class Worker(Generic[Task, Answer]):
    """One process for one task at a time. It starts at once, and runs `warm_up` while it waits for the first."""

    def __init__(self, work: Callable[[Task], Answer], warm_up: Callable[[], None]) -> None:
        self._begin = partial(_start, work, warm_up)
        self._pipe, self._process = self._begin()

    def ask(self, task: Task) -> Answer | None:
        """None if the process died, and then the next task gets a new one."""
        with suppress(OSError):
            self._pipe.send(task)
        answer: Answer | None = _receive(self._pipe)
        if answer is None:
            _stop(self._pipe, self._process)
            self._pipe, self._process = self._begin()
        return answer


def _start(work: Callable[[Task], Answer], warm_up: Callable[[], None] | None = None) -> tuple[Connection, BaseProcess]:
    # A fork would copy the progress display's thread and its locks.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    # As bytes, so that nothing is imported for them before the worker has limited its threads.
    process = context.Process(target=_serve, args=(pickle.dumps((work, warm_up)), theirs), daemon=True)
    with nullcontext() if getattr(work, "func", work).__module__ == "__main__" else _without_main():
        process.start()
    theirs.close()
    return ours, process


@contextmanager
def _without_main() -> Iterator[None]:
    """A new process runs its parent's script again, which does all its work twice unless it has a `__main__` guard."""
    with _STARTING:
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            yield
        finally:
            sys.modules["__main__"] = main


def _receive(pipe: Any) -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        return None


def _stop(pipe: Any, process: BaseProcess) -> None:
    pipe.close()
    process.terminate()
    process.join()


def _serve(functions: bytes, pipe: Connection) -> None:
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    # Ctrl-C is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    work, warm_up = pickle.loads(functions)
    if warm_up:
        warm_up()
    # The pipe closes when the parent ends, however it ends.
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(work(pipe.recv()))
