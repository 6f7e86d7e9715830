"""A chart's template with its blanks filled."""

import re

from exchart.core.entries import Entries
from exchart.core.marks import Mark
from exchart.core.plotted import Plotted
from exchart.core.series import Series
from exchart.core.table import Entry, Figure, Table
from exchart.core.template import Cell, Rows, Template, is_blank


def filled_template(chart: Plotted, template: Rows, error_bars: bool = False) -> Table:
    """With `error_bars`, each column of values that has no columns for their ends gets two, after the template's."""
    parsed = Template.of(template)
    entries, header = Entries(chart, parsed.as_on_ticks), parsed.rows[0]
    marks = [(series, mark) for series in chart.series for mark in series.marks]
    if error_bars:
        columns = sorted({mark.cell[1] for _, mark in marks if mark.cell and not mark.box})
        wanted = [name for j in columns for name in _end_names(header[j])]
        if any({"x_low", "x_high"} & entries.further(*pair).keys() for pair in marks):
            wanted += ["x_low", "x_high"]
        asked = set(map(_key, header))
        header += tuple(name for name in wanted if _key(name) not in asked)
    texts = [row + ("",) * (len(header) - len(row)) for row in parsed.rows]
    # A first column of labels stays text even where they are years.
    labelled = _key(header[0]) not in ("x", "y", "from")
    rows = [[_given(text, is_label=labelled and j == 0) for j, text in enumerate(row)] for row in texts]
    places = {_key(name): j for j, name in enumerate(header)}
    own: dict[Cell, Entry] = {}
    for series, mark in marks:
        if mark.x_cell:
            own[mark.x_cell] = entries.x(mark)
        if mark.cell:
            own[mark.cell] = entries.value(series, mark)
            row, column = mark.cell
            for name, entry in _further(entries, series, mark, header[column]).items():
                if (j := places.get(name)) is not None and is_blank(texts[row][j]):
                    rows[row][j] = entry
    for (i, j), entry in own.items():
        rows[i][j] = entry
    return Table(header, tuple(map(tuple, rows[1:])))


def _further(entries: Entries, series: Series, mark: Mark, column: str) -> dict[str, Entry]:
    """What else the mark's row may ask for, by the name of its column."""
    further = {_key(name): entry for name, entry in entries.further(series, mark).items()}
    if mark.box:
        numbers = [entry for name, entry in further.items() if isinstance(entry, float) and name != "size"]
        return further | {"min": min(numbers, default=None), "max": max(numbers, default=None)}
    # A plain `low` would not say whose it is, in a row of several series.
    ends = zip(_end_names(column), ("low", "high"), strict=True)
    return {_key(name): further.pop(end) for name, end in ends if end in further} | further


def _end_names(column: str) -> tuple[str, str]:
    stem = column.strip() + ("_" if _key(column) in ("x", "y") else " ")
    return stem + "low", stem + "high"


def _key(name: str) -> str:
    return name.replace("_", " ").strip().casefold()


def _given(text: str, is_label: bool) -> Entry:
    if is_blank(text):
        return None
    return Figure(text) if not is_label and re.fullmatch(r"-?\d+(\.\d+)?([eE][-+]?\d+)?", text) else text
