import threading
from itertools import count, islice
from typing import NamedTuple

import numpy as np
import pytest
import torch

from exchart.training.feeding import fed


class Numbered(NamedTuple):
    number: torch.Tensor


def numbers(batches, repeats):
    return (int(batch.number) for batch in fed(batches, torch.device("cpu"), repeats, np.random.default_rng(0)))


def test_without_repeats_each_batch_comes_once_and_in_order():
    assert list(islice(numbers((Numbered(torch.tensor(one)) for one in count()), 0), 5)) == [0, 1, 2, 3, 4]


def test_a_batch_comes_again_while_the_next_is_drawn_but_only_so_often():
    ready = threading.Event()

    def slow():
        yield Numbered(torch.tensor(0))
        ready.wait()
        yield from (Numbered(torch.tensor(one)) for one in count(1))

    stream = numbers(slow(), 3)
    first = list(islice(stream, 4))
    threading.Timer(0.05, ready.set).start()
    assert [*first, next(stream)] == [0, 0, 0, 0, 1]


def test_a_fault_in_drawing_reaches_the_training():
    with pytest.raises(ZeroDivisionError):
        list(islice(numbers((Numbered(torch.tensor(1 / one)) for one in (1, 0)), 2), 10))
