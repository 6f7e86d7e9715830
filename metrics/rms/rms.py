"""RMS as an `evaluate` module."""

from exchart.scoring import rms
from exchart.scoring.module import TableMetric


class Rms(TableMetric):
    """Relative Mapping Similarity: how well a table's values, under their row and column names, match the true ones."""

    usage = "Returns:\n    precision, recall and f1, in percent.\n"
    links = ("https://arxiv.org/abs/2212.10505",)

    def _compute(self, *, predictions, references):
        return rms(predictions, references)
