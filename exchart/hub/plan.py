"""What a dataset is, as its builder needs to know it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from exchart.hub.artifacts import COMPOSITE, COMPOSITE_RECORD, RECORD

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
    # It adds the optional configuration to a dataset that has `configs` already.
    composite: bool = False

    @property
    def own_configs(self) -> tuple[str, ...]:
        return (COMPOSITE,) if self.composite else self.configs

    @property
    def record(self) -> str:
        return COMPOSITE_RECORD if self.composite else RECORD


def versioned(version: str, **changes: object) -> str:
    """A build that differs from the standard one says how, as in `1.0.0+charts.180.seed.2`."""
    return "+".join(filter(None, [version, ".".join(f"{name}.{value}" for name, value in changes.items() if value)]))
