import os
import signal

from exchart.pipeline.workers import Worker, in_workers


def test_every_task_gets_its_answer():
    assert dict(in_workers(abs, range(-5, 0), count=2)) == {task: -task for task in range(-5, 0)}


def test_a_worker_that_dies_costs_one_task():
    die = f"__import__('signal').raise_signal({signal.SIGTERM.value})"
    assert dict(in_workers(eval, ["1", die, "2", "3"], count=1)) == {"1": 1, die: None, "2": 2, "3": 3}


def test_a_worker_keeps_to_one_thread():
    assert dict(in_workers(os.getenv, ["OPENBLAS_NUM_THREADS"], count=1)) == {"OPENBLAS_NUM_THREADS": "1"}


def test_a_lone_worker_that_dies_costs_one_task():
    worker = Worker(signal.raise_signal, warm_up=os.getpid)
    assert worker.ask(signal.SIGKILL) is None
    assert worker._process.is_alive()
    worker._process.terminate()
