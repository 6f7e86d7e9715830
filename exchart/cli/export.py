"""`exchart export`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from exchart.cli.extract import Layout
from exchart.cli.progress import say
from exchart.cli.refusal import refuse
from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError

if TYPE_CHECKING:
    from exchart.core.chart import Chart
    from exchart.pipeline.output.saved import Saved


def export(
    inputs: Annotated[
        list[Path],
        Argument(exists=True, help="Saved charts, WebPlotDigitizer projects, or folders to search for them."),
    ],
    out: Annotated[
        Path | None,
        Option(
            dir_okay=False,
            metavar="FILE",
            help="A .csv, .xlsx or .json file, or for WebPlotDigitizer a .tar or .wpd.json.  [default: print CSV]",
        ),
    ] = None,
    layout: Annotated[
        Layout,
        Option("--format", help="A row per value, one chart's table alone, or a row per group with mean, SD and n."),
    ] = Layout.long,
    error_bars: Annotated[
        bool,
        Option("--error-bars", help="Add the ends of error bars to each chart's own table, in CSV and XLSX."),
    ] = False,
) -> None:
    """Put saved charts and WebPlotDigitizer projects in one file.

    Standard error gets a sentence on how the values were obtained, for a methods section. The exit code is 0 when every
    chart was exported, 1 when one was not, and 2 for a wrong call.
    """
    from exchart.formats.exports import SeveralTablesError, export_ending, exported, obstacle
    from exchart.formats.methods import methods_note
    from exchart.pipeline.output.folder import edited_table, is_result
    from exchart.pipeline.output.saved import SAVED_ENDINGS, find_saved

    target = out or Path("-.csv")
    try:
        export_ending(target)
    except InputError as error:
        refuse(str(error))
    if layout == Layout.meta and export_ending(target) not in (".csv", ".xlsx"):
        refuse("--format meta makes a .csv or an .xlsx file.")
    for path in inputs:
        if not path.is_dir() and path.suffix.lower() not in SAVED_ENDINGS:
            refuse(f"{path} is no saved chart or project. Read a picture with `exchart extract --out DIR` first.")
    found = find_saved(inputs)
    if not found:
        refuse(f"there is no saved chart or WebPlotDigitizer project in {', '.join(map(str, inputs))}.")
    if out and (is_result(out) or os.path.realpath(out) in {os.path.realpath(saved.path) for saved in found}):
        refuse(f"{out} is an input or belongs to one, and would be overwritten. Choose another --out.")
    named, faults = _charts_in(found)
    names, charts = [name for name, _ in named], [chart for _, chart in named]
    faults += filter(None, (obstacle(chart, target) for chart in charts))
    for fault in faults:
        say(fault)
    for saved in found:
        if saved.form == "chart" and (table := edited_table(saved.path)):
            say(f"{table} was edited, and its edits are left out. Make them in `exchart review {saved.path}`.")
    try:
        content = exported(charts, target, layout == Layout.table, error_bars, names, layout == Layout.meta)
    except SeveralTablesError as error:
        refuse(str(error))
    except InputError as error:
        say(f"Error: {error}")
        raise typer.Exit(1) from error
    try:
        if out:
            out.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(out, content)
    except OSError as error:
        refuse(f"cannot write to {out}: {error.strerror}.")
    if not out:
        typer.echo(content, nl=False)
    if layout == Layout.table and export_ending(target) == ".csv" and not error_bars and charts[0].has_error_bars:
        say("The chart has error bars, which --error-bars adds to its table.")
    say(methods_note([chart for chart in charts if not obstacle(chart, target)]))
    raise typer.Exit(1 if faults else 0)


def _charts_in(found: "list[Saved]") -> "tuple[list[tuple[str, Chart]], list[str]]":
    """Each chart with its name, and why some files gave none. A changed project is read in place of its charts."""
    from exchart.review.projects import changed_project

    charts: list[tuple[str, Chart]] = []
    faults = []
    taken_from: dict[Path, list[Saved]] = {}
    for saved in found:
        project = changed_project(saved.path) if saved.form == "chart" else None
        taken_from.setdefault((project or saved.path).resolve(), []).append(saved)
    for file, own in taken_from.items():
        earlier = [saved for saved in own if saved.path.resolve() != file]
        try:
            read = _taken_again(file, earlier) if earlier else own[0].charts()
            charts += [(file.stem + f"-{i}" * (len(read) > 1), chart) for i, chart in enumerate(read, 1)]
        except InputError as error:
            faults.append(str(error))
    return charts, faults


def _taken_again(project: Path, earlier: "list[Saved]") -> "list[Chart]":
    """The project's charts as they are now, but for those that a person has worked on."""
    from exchart.pipeline.batch.jobs import DOCUMENT
    from exchart.pipeline.digests import digest
    from exchart.pipeline.output.folder import Receipt, read_receipt
    from exchart.pipeline.output.saved import find_saved

    try:
        charts = dict(enumerate(find_saved([project])[0].charts(), 1))
    except InputError as error:
        say(f"{error} The charts that were taken from it earlier are exported.")
        return [chart for saved in earlier for chart in saved.charts()]
    kept = []
    for saved in earlier:
        receipt = read_receipt(saved.path.parent, saved.path.stem) or Receipt()
        if receipt.by_hand or digest(saved.path) != receipt.written.get(DOCUMENT):
            say(f"{project} has changed since {saved.path} was taken from it. That holds your work, and is exported.")
            kept += [(receipt.panel or 1, chart) for chart in saved.charts()]
    fresh = [(number, chart) for number, chart in charts.items() if number not in dict(kept)]
    return [chart for _, chart in sorted(kept + fresh, key=lambda numbered: numbered[0])]
