"""What the reader alone makes of a picture or a figure."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from exchart import reader
from exchart.core.chart import Chart
from exchart.core.issues import noted
from exchart.pipeline.faults import own_fault
from exchart.pipeline.figures.loading import Request


def own_charts(request: Request, threads: int, debug: Path | None) -> list[Chart]:
    """In the pixels of the request's picture."""
    picture, template = request.picture, request.template
    if isinstance(picture, np.ndarray):
        reader.start_loading(threads)
        return reader.read_figure(picture, template, may_turn=True, threads=threads, debug=debug)
    try:
        return reader.read_drawn(picture, template, threads=threads, debug=debug)
    except Exception as error:
        if picture.artwork is None or isinstance(error, MemoryError):
            raise
        doubt = noted("other", f"it was measured on its picture, since on its paths {own_fault(error, bool(debug))}")
    charts = reader.read_drawn(replace(picture, artwork=None), template, threads=threads, debug=debug)
    return [chart.doubted(*doubt) for chart in charts]
