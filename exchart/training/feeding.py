"""Batches on their way from the processes that draw them to the device that learns from them."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import torch
from numpy.random import Generator

from exchart.synth.chance import pick

# So many batches stay on the device, to be shown again.
KEPT = 200


def fed(batches: Iterable[Any], device: torch.device, repeats: int, rng: Generator) -> Iterator[Any]:
    """A GPU learns faster than charts are drawn, so while it would wait it gets recent batches again.

    On average no batch comes more than `repeats` further times. Each is a named tuple of tensors.
    """
    moved = (type(batch)(*(part.to(device, non_blocking=True) for part in batch)) for batch in batches)
    if not repeats:
        yield from moved
        return
    kept, spare = deque[Any](maxlen=KEPT), 0
    with ThreadPoolExecutor(1) as fetcher:
        coming = fetcher.submit(next, moved)
        while True:
            if spare and not coming.done():
                spare -= 1
                yield pick(rng, kept)
            else:
                kept.append(coming.result())
                coming, spare = fetcher.submit(next, moved), spare + repeats
                yield kept[-1]
