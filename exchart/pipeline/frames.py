"""Many charts as one pandas DataFrame."""

from collections.abc import Iterable

import pandas as pd

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.layouts import FreeNames
from exchart.core.table import Entry
from exchart.formats.labels import label_of
from exchart.formats.shared_tables import shared_table

_WHOLE = ("page", "n")
_FLAGS = ("reviewed", "estimated")
# They hold numbers, or on an axis of dates ISO text.
_MEASURED = ("x", "value", "low", "high", "uncertainty", "mean", "sd", "median")
_FEW = ("chart_type", "source", "status")


def to_pandas(charts: Chart | Iterable[Chart], layout: str = "long") -> pd.DataFrame:
    """The values of all the charts: a row for each in the `long` layout, or one for each group in `meta`.

    Numbers are floats, counts are integers, dates are timestamps and an empty cell is missing. A failed chart has no
    rows, and `attrs["failed"]` lists those.
    """
    if layout not in ("long", "meta"):
        raise InputError(f'the layout must be "long" or "meta", not "{layout}".')
    charts, names = [charts] if isinstance(charts, Chart) else list(charts), FreeNames()
    table = shared_table(charts, layout, [names.take(label_of(chart.source)) for chart in charts])
    # The long layout's panels are numbered, and those of `meta` have letters.
    whole = (*_WHOLE, "panel") if layout == "long" else _WHOLE
    frame = pd.DataFrame({name: _typed(name, table.column(name), name in whole) for name in table.header})
    frame.attrs["failed"] = [
        {"file": chart.source.file, "page": chart.source.page, "reason": " ".join(chart.reasons)}
        for chart in charts
        if chart.status == "failed"
    ]
    return frame


def _typed(name: str, entries: list[Entry], is_whole: bool) -> pd.Series:
    if is_whole:
        return pd.Series(entries, dtype="Int64")
    if name in _FLAGS:
        return pd.Series([entry == "true" for entry in entries], dtype=bool)
    if name not in _MEASURED:
        texts = [None if entry is None else str(entry) for entry in entries]
        return pd.Series(texts, dtype="category" if name in _FEW else "string")
    if not any(isinstance(entry, str) for entry in entries):
        return pd.Series(entries, dtype=float)
    # Where some charts have dates and others numbers, each cell keeps its own type.
    return pd.Series([_date(one) if isinstance(one, str) else _plain(one) for one in entries]).infer_objects()


def _date(text: str) -> object:
    moment = pd.to_datetime(text, format="ISO8601", errors="coerce")
    return text if moment is pd.NaT else moment


def _plain(number: float | None) -> float | None:
    return None if number is None else float(number)
