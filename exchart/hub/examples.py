"""What the two training sets share: their seeds, and rows that TRL's `SFTTrainer` takes as they are."""

import zlib
from collections.abc import Callable

import numpy as np

from exchart.core.errors import InputError
from exchart.hub.plan import Outcome, Plan, Row, versioned

VALIDATION = 1000


def training_rng(name: str, seed: int, split: str, index: int) -> np.random.Generator:
    """Seeded with several numbers, so never as one of the benchmark's single seeds is."""
    return np.random.default_rng([seed, index, zlib.crc32(f"{name} {split}".encode())])


def conversation(prompt: str, answer: str) -> Row:
    return {"prompt": [{"role": "user", "content": prompt}], "completion": [{"role": "assistant", "content": answer}]}


def training_plan(
    name: str,
    version: str,
    configs: tuple[str, ...],
    columns: Row,
    chart: Callable[[str, int], Outcome],
    whole: int,
    train: int,
    validation: int,
    seed: int,
) -> Plan:
    """`whole` is the standard build's number of training charts."""
    from datasets import Features, Image, List, Value

    if min(train, validation) < 1 or seed < 0:
        raise InputError("a training set needs at least one chart in each split, and a seed of 0 or more.")
    turns = List({"role": Value("string"), "content": Value("string")})
    features = Features(
        id=Value("string"), image=Image(), prompt=turns, completion=turns, **columns, version=Value("string")
    )
    changes = {"train": train * (train != whole), "validation": validation * (validation != VALIDATION), "seed": seed}
    return Plan(
        name, versioned(version, **changes), features, configs, {"train": train, "validation": validation}, chart
    )
