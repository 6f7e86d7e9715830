"""`exchart extract`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from exchart.cli.model_options import BaseUrl, ModelName, Revision, need_model
from exchart.cli.refusal import refuse
from exchart.cli.report import print_tables, report, tally
from exchart.core.errors import InputError
from exchart.models import load_model
from exchart.pipeline.batch import Options, read_all, read_into
from exchart.pipeline.inputs import find_pictures


class Layout(StrEnum):
    table = "table"
    long = "long"


def extract(
    inputs: Annotated[list[Path], Argument(readable=False, help="Pictures, or folders to search for them.")],
    out: Annotated[
        Path | None,
        Option(file_okay=False, metavar="DIR", help="Write <stem>.csv, <stem>.json and summary.csv here."),
    ] = None,
    template: Annotated[
        Path | None,
        Option(exists=True, dir_okay=False, metavar="CSV", help="A table to fill, with ____ or nothing in its blanks."),
    ] = None,
    templates: Annotated[
        Path | None,
        Option(exists=True, file_okay=False, metavar="DIR", help="A folder with a template <stem>.csv per picture."),
    ] = None,
    layout: Annotated[
        Layout, Option("--format", help="The chart's own table, or a row per value with its uncertainty and source.")
    ] = Layout.table,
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
) -> None:
    """Read charts and give their tables as CSV.

    Without --out the table goes to standard output, and the reasons to check it to standard error. The exit code is 0
    when every picture gave a table, 1 when one did not, and 2 for a wrong call.
    """
    if template and templates:
        refuse("give --template or --templates, not both.")
    need_model(model, base_url=base_url, revision=revision, no_measure=no_measure)
    pictures = find_pictures(inputs, outputs=filter(None, (out, debug)))
    if not pictures:
        refuse(f"there is no PNG, JPEG, WebP, TIFF, BMP or GIF picture in {', '.join(map(str, inputs))}.")
    if len(pictures) > 1 and not out and layout != Layout.long:
        refuse(f"{len(pictures)} pictures need --out DIR, or --format long to share one table.")
    if jobs and model:
        os.environ["OMP_NUM_THREADS"] = str(jobs)  # torch reads it as it loads
    try:
        drafter = None if model is None else load_model(model, base_url=base_url, revision=revision)
        long = layout == Layout.long
        options = Options(template, templates, long, overlay, debug, jobs or 0, drafter, measure=not no_measure)
        if out:
            results = report(read_into(out, pictures, options), len(pictures))
            typer.echo(f"{tally(results)}. See {out / 'summary.csv'}.", err=True)
        else:
            results = report(read_all(pictures, options), len(pictures))
            print_tables(results, pictures)
    except InputError as error:
        refuse(str(error))
    except BrokenPipeError:
        raise  # as under `| head`, which typer ends quietly
    except OSError as error:
        refuse(f"cannot write to {out or 'the output'}: {error.strerror}.")
    raise typer.Exit(1 if any(result.outcome.status == "failed" for result in results) else 0)
