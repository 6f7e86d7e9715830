"""How a chart's values were obtained, in a sentence for a methods section."""

from collections import Counter
from collections.abc import Iterable, Sequence

import exchart
from exchart.core.chart import Chart

SOURCES = {
    "measured": "measured from the picture",
    "vector": "taken from the paths of a vector figure",
    "printed": "read from printed labels",
    "corrected": "placed or corrected by a person",
    "confirmed": "given by a model and confirmed by measurement",
    "model": "given by a model and not measured",
    "imported": "imported from WebPlotDigitizer",
}


def count_sources(charts: Iterable[Chart]) -> Counter[str]:
    return Counter(mark.source for chart in charts for series in chart.series for mark in series.marks)


def methods_note(charts: Sequence[Chart]) -> str:
    read = [chart for chart in charts if chart.status != "failed"]
    if not read:
        return "No values were extracted."
    counts, reviewed = count_sources(read), sum(chart.reviewed for chart in read)
    parts = ", ".join(f"{counts[source]} {how}" for source, how in SOURCES.items() if counts[source])
    if len(read) == 1:
        subject, review = "the chart", f"The chart was {'' if reviewed else 'not '}reviewed by a person."
    else:
        subject, review = f"{len(read)} charts", f"A person reviewed {reviewed} of the {len(read)} charts."
    return f"Values were extracted from {subject} with ExChart {exchart.__version__}: {parts}. {review}"
