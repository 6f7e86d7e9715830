"""Charts as a workbook: a sheet with each table, one with every value and its source, and one about the charts."""

import io
import re
from collections.abc import Sequence
from itertools import count

import xlsxwriter
from xlsxwriter.worksheet import Worksheet

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.layouts import table_of
from exchart.core.long_layout import long_table
from exchart.core.table import Entry, Table
from exchart.formats.labels import label_of
from exchart.formats.methods import SOURCES, count_sources, methods_note

_VALUES, _CHARTS = "Values", "Charts"
_MAX_ROWS, _MAX_COLUMNS = 1_048_576, 16_384


def workbook(charts: Sequence[Chart], error_bars: bool = False) -> bytes:
    # Excel keeps the name History for itself.
    taken = {_VALUES.casefold(), _CHARTS.casefold(), "history"}
    sheets, about = {}, []
    for chart in charts:
        name, counts = None, count_sources([chart])
        if chart.status != "failed":
            name = _sheet_name(chart, taken)
            sheets[name] = table_of(chart, error_bars)
        state = (chart.status, "true" if chart.reviewed else "false", *(counts[source] for source in SOURCES))
        source, account = chart.source, (" ".join(chart.reasons), methods_note([chart]))
        place = (source.page, source.panel, source.letter, source.caption, chart.error_bars)
        about.append((source.file, name, chart.kind, *state, *account, *place))
    header: tuple[str, ...] = ("file", "sheet", "chart_type", "status", "reviewed", *SOURCES, "reason", "method")
    header += ("page", "panel", "letter", "caption", "error_bars")
    sheets |= {_VALUES: long_table(charts), _CHARTS: Table(header, tuple(about))}
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, table in sheets.items():
            if len(table.rows) >= _MAX_ROWS or len(table.header) > _MAX_COLUMNS:
                raise InputError(f"the sheet {name} would be larger than Excel allows. Export to CSV.")
            sheet = book.add_worksheet(name)
            sheet.set_row(0, None, bold)
            sheet.freeze_panes(1, 0)
            for i, row in enumerate((table.header, *table.rows)):
                for j, entry in enumerate(row):
                    _write(sheet, i, j, entry)
            sheet.autofit(400)
    return content.getvalue()


def _write(sheet: Worksheet, row: int, column: int, entry: Entry) -> None:
    # Never `write`, which takes text for a formula or a link.
    if isinstance(entry, str):
        sheet.write_string(row, column, entry)
    elif entry is not None:
        sheet.write_number(row, column, float(entry))


def _sheet_name(chart: Chart, taken: set[str]) -> str:
    stem = label_of(chart.source, 31)
    stem = "".join(letter for letter in re.sub(r"[\[\]:*?/\\']", "_", stem) if letter.isprintable()) or "chart"
    names = (stem[:31] if number == 1 else f"{stem[:24]}~{number}" for number in count(1))
    name = next(name for name in names if name.casefold() not in taken)
    taken.add(name.casefold())
    return name
