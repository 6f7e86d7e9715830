"""RMS as an `evaluate` module."""

# Indented, these escape the scan of `evaluate.load`, which would send the user to an index for our package.
try:
    from exchart.scoring.mappings import rms
    from exchart.scoring.module import TableMetric
except ModuleNotFoundError as error:
    raise ImportError(
        "This copy of rms needs ExChart: install the clone that it lies in. "
        "ExChart is on no package index, so a package of that name there is someone else's."
    ) from error


class Rms(TableMetric):
    """Relative Mapping Similarity: how well a table's values, under their row and column names, match the true ones."""

    usage = "Returns:\n    precision, recall and f1, in percent.\n"
    links = ("https://arxiv.org/abs/2212.10505",)

    def _compute(self, *, predictions, references):
        return rms(predictions, references)
