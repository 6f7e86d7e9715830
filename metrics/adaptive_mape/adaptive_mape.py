"""Adaptive MAPE as an `evaluate` module."""

# Indented, these escape the scan of `evaluate.load`, which would send the user to an index for our package.
try:
    from exchart.scoring.module import TableMetric
    from exchart.scoring.percentages import adaptive_mape
except ModuleNotFoundError as error:
    raise ImportError(
        "This copy of adaptive_mape needs ExChart: install the clone that it lies in. "
        "ExChart is on no package index, so a package of that name there is someone else's."
    ) from error


class AdaptiveMape(TableMetric):
    """The mean error of a table that was read off a chart, relative to the chart's largest value."""

    usage = """    chart_types: optional, a type for each chart. `scatter` gives x and y a divisor each.
Returns:
    adaptive_mape, format_success_rate and mape, in percent.
"""
    links = ("https://arxiv.org/abs/2606.29808",)

    def _compute(self, *, predictions, references, chart_types=None):
        return adaptive_mape(predictions, references, chart_types)
