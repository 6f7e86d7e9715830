"""The verifier: whether a chart, whoever made it, explains its figure."""

from exchart.core.chart import Chart
from exchart.reader.verify.confidence import judged
from exchart.reader.verify.evidence import evidence_of
from exchart.reader.verify.reference import Reference

__all__ = ["Reference", "verify"]


def verify(chart: Chart, reference: Reference | None) -> Chart:
    """With its confidence, status and issues. A chart that is its file's own paths needs no reference."""
    if chart.status == "failed":
        return chart
    return judged(chart, evidence_of(chart, reference), "picture" if reference else "vector")
