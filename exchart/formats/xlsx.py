"""Charts as a workbook: a sheet with each table, one with every value and its source, and one about the charts."""

import io
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import count

import xlsxwriter

from exchart.core.chart import Chart
from exchart.core.corrected import corrected_cells
from exchart.core.errors import InputError
from exchart.core.layouts import table_of
from exchart.core.long_layout import long_table
from exchart.core.table import Entry, Table
from exchart.core.template import Cell
from exchart.formats.labels import label_of
from exchart.formats.methods import SOURCES, count_sources, methods_note

_VALUES, _CHARTS = "Values", "Charts"
_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384
_CORRECTED = {"bg_color": "#FFF2CC", "italic": True}
# Spreadsheets disagree on the days before this one, so those stay text.
_FIRST_DATE = datetime(1900, 3, 1)


def workbook(charts: Sequence[Chart], error_bars: bool = False, names: Sequence[str] = ()) -> bytes:
    # Excel keeps the name History for itself.
    taken = {_VALUES.casefold(), _CHARTS.casefold(), "history"}
    content, about = io.BytesIO(), []
    book = xlsxwriter.Workbook(content, {"in_memory": True})
    for chart in charts:
        name, counts = None, count_sources([chart])
        if chart.status != "failed":
            name = _sheet_name(chart, taken)
            table, axes = table_of(chart, error_bars), (chart.x, chart.y, chart.y2, chart.y3)
            dated = any(axis and axis.scale == "date" for axis in axes)
            numbers = set(table.header) - {"series", "category"} if dated else set()
            _add_sheet(book, name, table, numbers, corrected_cells(chart, error_bars))
        state = (chart.status, "true" if chart.reviewed else "false", *(counts[source] for source in SOURCES))
        source, account = chart.source, (" ".join(chart.reasons), methods_note([chart]))
        place = (source.page, source.panel, source.letter, source.caption, chart.error_bars)
        about.append((source.file, name, chart.kind, *state, *account, *place))
    header: tuple[str, ...] = ("file", "sheet", "chart_type", "status", "reviewed", *SOURCES, "reason", "method")
    header += ("page", "panel", "letter", "caption", "error_bars")
    _add_sheet(book, _VALUES, long_table(charts, names), ("x", "value", "low", "high"))
    _add_sheet(book, _CHARTS, Table(header, tuple(about)))
    book.close()
    return content.getvalue()


def sheet_alone(name: str, table: Table) -> bytes:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        _add_sheet(book, name, table, ("x",))
    return content.getvalue()


def _add_sheet(
    book: xlsxwriter.Workbook, name: str, table: Table, dated: Collection[str] = (), corrected: Collection[Cell] = ()
) -> None:
    """`dated` names the columns that may hold dates."""
    if len(table.rows) >= _MAX_ROWS or len(table.header) > _MAX_COLUMNS:
        raise InputError(f"the sheet {name} would be larger than Excel allows. Export to CSV.")
    sheet = book.add_worksheet(name)
    sheet.set_row(0, None, book.add_format({"bold": True, "bottom": 1}))
    sheet.freeze_panes(1, 0)

    @cache
    def style(is_corrected: bool, shown_as: str = "General") -> object:
        return book.add_format({"num_format": shown_as} | (_CORRECTED if is_corrected else {}))

    # Never `write`, which takes text for a formula or a link.
    for i, row in enumerate((table.header, *table.rows)):
        for j, entry in enumerate(row):
            marked = (i, j) in corrected
            if i and table.header[j] in dated and (moment := _moment(entry)):
                shown_as = "yyyy-mm-dd hh:mm:ss" if "T" in str(entry) else "yyyy-mm-dd"
                sheet.write_datetime(i, j, moment, style(marked, shown_as))
            elif isinstance(entry, str):
                # A file's name may hold bytes that are no UTF-8.
                sheet.write_string(i, j, entry.encode(errors="replace").decode(), style(True) if marked else None)
            elif entry is not None:
                sheet.write_number(i, j, float(entry), style(marked))
    sheet.autofit(400)
    for j, column in enumerate(table.header):
        # Fitting allows for a short date only, and a column that is too narrow for one shows ###.
        if column in dated and (widths := [len(str(row[j])) for row in table.rows if _moment(row[j])]):
            sheet.set_column(j, j, 20 if max(widths) > 10 else 12)


def _moment(entry: Entry) -> datetime | None:
    with suppress(ValueError):
        if isinstance(entry, str) and re.fullmatch(r"\d{4}-\d\d-\d\d(T[\d:.]+)?", entry):
            return moment if (moment := datetime.fromisoformat(entry)) >= _FIRST_DATE else None
    return None


def _sheet_name(chart: Chart, taken: set[str]) -> str:
    stem = label_of(chart.source, 31)
    stem = "".join(letter for letter in re.sub(r"[\[\]:*?/\\']", "_", stem) if letter.isprintable()) or "chart"
    names = (stem[:31] if number == 1 else f"{stem[:24]}~{number}" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name
