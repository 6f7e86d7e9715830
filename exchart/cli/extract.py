"""`exchart extract`."""

import os
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from exchart.cli.model_options import BaseUrl, ModelName, OnlyUnsure, Revision, need_model
from exchart.cli.progress import say
from exchart.cli.refusal import refuse
from exchart.cli.report import report, tally
from exchart.core.errors import InputError
from exchart.formats.pdf import page_ranges
from exchart.models import load_model
from exchart.pipeline.batch.inputs import find_pictures, nothing_to_read, unread_pictures
from exchart.pipeline.batch.run import Options, read_all, read_into
from exchart.pipeline.digests import digest
from exchart.pipeline.output.filing import FULL_DISK
from exchart.pipeline.reading import Like, Reading, choices_in


class Layout(StrEnum):
    table = "table"
    long = "long"
    meta = "meta"


class Spread(StrEnum):
    SD = "SD"
    SE = "SE"
    CI = "CI"


def extract(
    inputs: Annotated[list[Path], Argument(readable=False, help="Pictures, PDFs and SVGs, or folders to search.")],
    out: Annotated[
        Path | None,
        Option(file_okay=False, metavar="DIR", help="Write <stem>.csv, <stem>.json and summary.csv here."),
    ] = None,
    pages: Annotated[
        str | None, Option(metavar="LIST", help="Read these pages of each PDF or TIFF, counted from 1: 2-4,7,10-.")
    ] = None,
    figure: Annotated[
        str | None, Option(metavar="LIST", help="Read only these figures or panels, by their captions: 2, 2b or 2b,S3.")
    ] = None,
    template: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, metavar="FILE", help="A CSV or XLSX table to fill, where it is blank."),
    ] = None,
    templates: Annotated[
        Path | None,
        Option(
            exists=True, file_okay=False, metavar="DIR", help="A folder with a template <stem>.csv or .xlsx per file."
        ),
    ] = None,
    layout: Annotated[
        Layout,
        Option("--format", help="The chart's own table, a row per value, or a row per group with mean, SD and n."),
    ] = Layout.table,
    error_bars: Annotated[bool, Option("--error-bars", help="Add columns for the ends of the error bars.")] = False,
    spread: Annotated[
        Spread | None,
        Option("--error-bars-are", case_sensitive=False, help="What they stand for.  [default: as the paper says]"),
    ] = None,
    x_step: Annotated[float | None, Option(metavar="X", help="Give curves at the multiples of this x.")] = None,
    like: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, metavar="FILE", help="Give every picture the axes of this saved chart."),
    ] = None,
    overlay: Annotated[
        bool, Option("--overlay", help="Draw the marks and the calibration on the picture, as <stem>.overlay.png.")
    ] = False,
    debug: Annotated[
        Path | None, Option(file_okay=False, metavar="DIR", help="Save what each stage saw, in a folder per picture.")
    ] = None,
    jobs: Annotated[int | None, Option(min=1, metavar="N", help="Use this many CPUs.  [default: all]")] = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    revision: Revision = None,
    no_measure: Annotated[
        bool, Option("--no-measure", help="Give the model's values as they are, not snapped to the marks.")
    ] = False,
    only_unsure: OnlyUnsure = False,
) -> None:
    """Read charts and give their tables as CSV.

    Without --out the table goes to standard output, and the reasons to check it to standard error. The exit code is 0
    when every file and chart gave a table, 1 when one did not, and 2 for a wrong call.
    """
    if template and templates:
        refuse("give --template or --templates, not both.")
    if x_step is not None and (template or templates):
        refuse("give --x-step or a template, not both: a template has its own x.")
    if like and model:
        refuse("give --like or --model, not both: a model's draft is measured on the picture's own axes.")
    need_model(model, base_url=base_url, revision=revision, no_measure=no_measure, only_unsure=only_unsure)
    outputs = [folder for folder in (out, debug) if folder]
    pictures = find_pictures(inputs, outputs)
    for file in unread_pictures(inputs, outputs):
        say(f"{file}: passed over, since {file.suffix} files are not read. Save it as PDF, SVG or PNG.")
    if not pictures:
        refuse(nothing_to_read(inputs))
    if len(pictures) > 1 and not out and layout == Layout.table:
        refuse(f"{len(pictures)} files need --out DIR, or --format long or meta to share one table.")
    if jobs and model:
        os.environ["OMP_NUM_THREADS"] = str(jobs)  # torch reads it as it loads
    try:
        reading = Reading(not no_measure, x_step, spread.value if spread else "", only_unsure, choices_in(figure))
        reading = replace(reading, like=_like(like)) if like else reading
        if pages is not None:
            page_ranges(pages)
        drafter = None if model is None else load_model(model, base_url=base_url, revision=revision)
        options = Options(
            template, templates, layout.value, overlay, debug, jobs or 0, drafter, reading, error_bars, pages
        )
        results = read_into(out, pictures, options) if out else read_all(pictures, options)
        counts = report(results, layout != Layout.table)
        if out:
            typer.echo(f"{tally(counts)}. See {out / 'summary.csv'}.", err=True)
    except InputError as error:
        refuse(str(error))
    except BrokenPipeError:
        raise  # as under `| head`, which typer ends quietly
    except OSError as error:
        if not (out and error.errno in FULL_DISK):
            refuse(f"cannot write to {out or 'the output'}: {error.strerror}.")
        typer.echo(f"Error: cannot write to {out}: {error.strerror}. Make room, and run this again to go on.", err=True)
        raise typer.Exit(1) from error
    raise typer.Exit(1 if counts["failed"] else 0)


def _like(path: Path) -> Like:
    """A chart that cannot serve is refused before any picture is read."""
    from exchart.pipeline.figures.like import saved_like

    saved_like(like := Like(str(path), digest(path)))
    return like
