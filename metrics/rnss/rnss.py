"""RNSS as an `evaluate` module."""

from exchart.scoring import rnss
from exchart.scoring.module import TableMetric


class Rnss(TableMetric):
    """Relative Number Set Similarity: how well a table's numbers pair off with the true ones, wherever they stand."""

    usage = "Returns:\n    rnss, in percent.\n"
    links = ("https://arxiv.org/abs/2203.10244", "https://arxiv.org/abs/2212.10505")

    def _compute(self, *, predictions, references):
        return rnss(predictions, references)
