"""What the `evaluate` modules in `metrics/` share. Only they import this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import datasets
import evaluate

_INPUTS = """
Args:
    predictions: a raw answer for each chart.
    references: each chart's true table, as CSV text.
"""


class TableMetric(evaluate.Metric, ABC):
    """Scores raw answers against true tables. A subclass's docstring describes it, and `usage` its other inputs."""

    usage: str
    links: tuple[str, ...]

    def _info(self) -> evaluate.MetricInfo:
        return evaluate.MetricInfo(
            description=type(self).__doc__ or "",
            citation="\n".join(self.links),
            inputs_description=_INPUTS + self.usage,
            features=datasets.Features(predictions=datasets.Value("string"), references=datasets.Value("string")),
            license="Apache-2.0",
            reference_urls=list(self.links),
        )

    def add_batch(self, *, predictions: Iterable[str | None], references: Iterable[str], **more: Any) -> None:
        """Add the answers and the true tables of several charts."""
        super().add_batch(predictions=list(map(_storable, predictions)), references=references, **more)

    def add(self, *, prediction: str | None, reference: str, **more: Any) -> None:
        """Add one chart's answer and true table."""
        super().add(prediction=_storable(prediction), reference=reference, **more)

    @abstractmethod
    def _compute(self, *, predictions: list[str], references: list[str]) -> dict[str, float]: ...


def _storable(answer: str | None) -> str:
    """Arrow raises on half a surrogate pair, and `evaluate` on a first answer that is missing, as None or NaN."""
    return answer.encode(errors="replace").decode() if isinstance(answer, str) else ""
