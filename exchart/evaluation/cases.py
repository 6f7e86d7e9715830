"""The charts to be asked about, whatever kind of dataset they come from."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from exchart.scoring.tags import balanced_sample, size_classes
from exchart.scoring.truth import Truth


@dataclass(frozen=True)
class Case:
    id: str
    chart_type: str
    # CSV text, as the template is.
    table: str
    template: str
    prompt: str
    truth: Truth
    failure_modes: tuple[str, ...]
    # Pictures stay on disk until they are needed. The second has the chart's values printed on it.
    picture: Path | None = None
    printed: Path | None = None
    # These are empty where the dataset does not say.
    version: str = ""
    size: str = ""
    source: str = ""
    variant: str = ""
    augmentations: tuple[str, ...] = ()
    # The PDF or SVG that the picture was rendered from.
    vector: Path | None = None


@dataclass(frozen=True)
class Dataset:
    name: str
    # Where it was found, in words.
    origin: str
    version: str
    # How many charts it has in all, of which `cases` may be a sample.
    total: int
    cases: list[Case]
    # Why each chart that cannot be scored cannot be, by its id.
    left_out: dict[str, str] = field(default_factory=dict)
    # Whether it is a build of our own benchmark, which the paper's figures were not measured on.
    rebuild: bool = False

    @property
    def has_vector_files(self) -> bool:
        return any(case.vector for case in self.cases)


def sample(cases: Sequence[Case], limit: int | None) -> list[Case]:
    """As many of each type as can be, in the dataset's order. It depends on the ids alone, and holds every smaller one.

    Charts are classed as smaller or larger among all, so that a chart's class does not depend on the sample.
    """
    sizes = size_classes([case.chart_type for case in cases], [len(case.truth.values) for case in cases])
    shuffled = sorted(cases, key=lambda case: fingerprint(case.id))
    chosen = {shuffled[index].id for index in balanced_sample([case.chart_type for case in shuffled], limit)}
    return [replace(case, size=case.size or size) for case, size in zip(cases, sizes, strict=True) if case.id in chosen]


def content_version(cases: Sequence[Case]) -> str:
    """What stands for the version of a dataset that has none."""
    return f"tables-{fingerprint([(case.id, case.chart_type, case.table) for case in cases])[:12]}"


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
