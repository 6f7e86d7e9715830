"""RNSS as an `evaluate` module."""

# Indented, these escape the scan of `evaluate.load`, which would send the user to an index for our package.
try:
    from exchart.scoring.module import TableMetric
    from exchart.scoring.number_sets import rnss
except ModuleNotFoundError as error:
    raise ImportError(
        "This copy of rnss needs ExChart: install the clone that it lies in. "
        "ExChart is on no package index, so a package of that name there is someone else's."
    ) from error


class Rnss(TableMetric):
    """Relative Number Set Similarity: how well a table's numbers pair off with the true ones, wherever they stand."""

    usage = "Returns:\n    rnss, in percent.\n"
    links = ("https://arxiv.org/abs/2203.10244", "https://arxiv.org/abs/2212.10505")

    def _compute(self, *, predictions, references):
        return rnss(predictions, references)
