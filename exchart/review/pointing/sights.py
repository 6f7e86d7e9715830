"""What the reader sees of the charts that were worked on last, so that no gesture waits for the networks."""

import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from exchart.core.chart import Chart
from exchart.formats.pdf import is_pdf
from exchart.review.apart import reading_threads
from exchart.review.reading import picture_of

if TYPE_CHECKING:
    from exchart.reader.pointing.sight import Sight

# Each holds some tens of megabytes.
_KEPT = 3


class Sights:
    def __init__(self) -> None:
        self._kept: OrderedDict[object, Sight] = OrderedDict()
        self._lock = threading.Lock()

    @contextmanager
    def of(self, chart: Chart) -> Iterator["Sight"]:
        """For one thread at a time, so that what it works out is worked out once."""
        key = chart.source.but(letter=""), chart.bounds
        with self._lock:
            if key not in self._kept:
                self._kept[key] = _sight_of(chart)
            self._kept.move_to_end(key)
            while len(self._kept) > _KEPT:
                self._kept.popitem(last=False)
            yield self._kept[key]


def _sight_of(chart: Chart) -> "Sight":
    from exchart.reader.pointing.sight import Sight
    from exchart.review.pages import figure_of

    picture = picture_of(chart)
    return Sight(chart, picture, figure_of(chart.source) if is_pdf(chart.source.file) else None, reading_threads())
