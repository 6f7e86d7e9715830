"""What a dataset is, as its builder needs to know it."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from exchart.hub.artifacts import RECORD, record_of
from exchart.pipeline.digests import digest

if TYPE_CHECKING:
    from datasets import Features

Row = dict[str, Any]


@dataclass(frozen=True)
class Skip:
    """Something that gave no row."""

    what: str
    reason: str


# One chart's row in each configuration that has it.
Outcome = dict[str, Row] | Skip


@dataclass(frozen=True)
class Plan:
    name: str
    version: str
    features: "Features"
    # The first is the default, and has a row for every chart.
    configs: tuple[str, ...]
    # How many charts each split has.
    splits: Mapping[str, int]
    # From a split and an index, and nothing else, so that any process on any machine draws the same. It is pickled.
    chart: Callable[[str, int], Outcome]
    # The small columns that `finish` and the card are given, for all rows at once.
    summary: tuple[str, ...] = ("id",)
    # What only the whole set can say: for each id to keep, the values to set in its row.
    finish: Callable[[list[Row]], dict[str, Row]] | None = None
    # Runs in the building process on each batch of charts, and may turn them into skips.
    screen: Callable[[list[Outcome]], list[Outcome]] | None = None
    # The optional configuration that it adds to a dataset that has `configs` already.
    extra: str = ""

    @property
    def own_configs(self) -> tuple[str, ...]:
        return (self.extra,) if self.extra else self.configs

    @property
    def record(self) -> str:
        return record_of(self.extra) if self.extra else RECORD


def versioned(version: str, **changes: object) -> str:
    """A build that differs from the standard one says how, as in `1.0.0+charts.180.seed.2`."""
    return "+".join(filter(None, [version, ".".join(f"{name}.{value}" for name, value in changes.items() if value)]))


def generator_version(extra: str, own_code: Iterable[Path]) -> str:
    """The generators of the optional configurations change with the reader, so their code is the version."""
    files = [*Path(__file__).parents[1].glob("synth/**/*.py"), *own_code]
    return f"{extra}-{hashlib.sha256(repr(sorted(map(digest, files))).encode()).hexdigest()[:8]}"
