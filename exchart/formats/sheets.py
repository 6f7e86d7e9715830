"""The cells of a workbook, as the text that a CSV file of it would hold."""

import io
import warnings
from datetime import date, datetime
from typing import Any
from zipfile import ZipFile

from exchart.core.errors import InputError

# Unpacked. A million cells take about half of it.
_MOST_BYTES = 100_000_000


def sheet_rows(content: bytes, what: str, most_cells: int) -> list[list[str]]:
    """Of the sheet that was open when the workbook was saved. A formula gives its result."""
    import openpyxl  # type: ignore[import-untyped]

    rows, cells = [], 0
    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > _MOST_BYTES:
            raise InputError(f"the {what} unpacks to over {_MOST_BYTES // 10**6} MB. Save only the chart's own table.")
        with warnings.catch_warnings(action="ignore"):
            sheet = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).active
            # Some programs state a size that is not the sheet's.
            sheet.reset_dimensions()
            for row in sheet.iter_rows():
                if (cells := cells + len(row)) > most_cells:
                    raise InputError(f"the {what} spans over {most_cells:,} cells. Save only the chart's own table.")
                rows.append([_text(cell) for cell in row])
    except InputError:
        raise
    # The library has no error of its own for a file that it cannot parse.
    except Exception as error:
        raise InputError(f"the {what} is no XLSX workbook, or is damaged. Save it as CSV UTF-8 or XLSX.") from error
    width = max((j + 1 for row in rows for j, text in enumerate(row) if text), default=0)
    return [(row + [""] * width)[:width] for row in rows if any(row)]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{100 * value:.15g}%" if cell.number_format.endswith("%") else f"{value:.15g}"
    return "" if value is None else str(value)
