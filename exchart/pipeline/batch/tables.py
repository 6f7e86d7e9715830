"""A chart's table as a file. Nothing heavy is imported as this module loads."""

import csv
import io
from dataclasses import replace
from typing import TYPE_CHECKING

from exchart.core.table import Table
from exchart.pipeline.batch.jobs import TABLE, Job, Layout, Outcome

if TYPE_CHECKING:
    from exchart.core.chart import Chart


def table_file(chart: "Chart", layout: Layout, error_bars: bool, name: str = "") -> bytes:
    if layout == "table":
        return csv_file(chart.table_with_error_bars if error_bars else chart.table)
    from exchart.formats.shared_tables import shared_table

    return csv_file(shared_table([chart], layout, [name]))


def named(job: Job, outcome: Outcome, name: str) -> Outcome:
    """With the column `name` filled in, which is not known until the charts before it are counted."""
    if job.layout == "table" or TABLE not in outcome.files:
        return outcome
    header, *rows = rows_in(outcome.files[TABLE])
    index = header.index("name")
    table = Table(tuple(header), tuple((*row[:index], name, *row[index + 1 :]) for row in rows))
    return replace(outcome, files=outcome.files | {TABLE: csv_file(table)})


def csv_file(table: Table) -> bytes:
    return table.to_csv().encode(errors="replace")


def rows_in(content: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))
