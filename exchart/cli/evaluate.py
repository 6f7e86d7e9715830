"""`exchart evaluate`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from exchart.cli.model_options import BaseUrl, ModelName, Revision, need_model
from exchart.cli.progress import printable, say
from exchart.cli.refusal import refuse
from exchart.core.errors import InputError
from exchart.pipeline.progress import with_progress


def evaluate(
    dataset: Annotated[
        str, Argument(help="A Hub id such as exchart/bench, a staged dataset, or a folder in the authors' layout.")
    ],
    model: ModelName = None,
    base_url: BaseUrl = None,
    revision: Revision = None,
    answers: Annotated[
        list[Path] | None,
        Option(exists=True, dir_okay=False, metavar="JSON", help="Score these saved answers. Repeat it to compare."),
    ] = None,
    reader: Annotated[bool, Option("--reader", help="Run the reader too, beside --model or --answers.")] = False,
    measure: Annotated[
        bool | None,
        Option(help="Also score the answers snapped to the chart's marks.  [default: for --model, not for --answers]"),
    ] = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Only a fixed sample of N charts, balanced over the types.")
    ] = None,
    structure: Annotated[bool, Option("--structure", help="Also ask without templates, and judge the shape.")] = False,
    printed: Annotated[bool, Option("--printed", help="Also ask about the charts with their values printed.")] = False,
    single_values: Annotated[bool, Option("--single-values", help="Also ask the model value by value.")] = False,
    config: Annotated[str | None, Option(metavar="NAME", help="The dataset's configuration.")] = None,
    split: Annotated[str, Option(metavar="NAME", help="The dataset's split.")] = "test",
    worst: Annotated[int, Option(min=0, metavar="N", help="Show this many of the worst charts.")] = 6,
    out: Annotated[
        Path | None,
        Option(file_okay=False, metavar="DIR", help="For the answers and the report.  [default: runs/<dataset>-<who>]"),
    ] = None,
    jobs: Annotated[int | None, Option(min=1, metavar="N", help="Read charts on N CPUs.  [default: all]")] = None,
) -> None:
    """Score the reader, a model or saved answers on a dataset, as the paper does.

    It prints the main table, and writes every answer, report.json and report.html. Run it again to resume. The exit
    code is 0 when every chart was scored, 1 when one could not be, and 2 for a wrong call.
    """
    need_model(model, base_url=base_url, revision=revision, single_values=single_values)
    files = answers or []
    reader = reader or (model is None and not files)
    if measure and model is None and not files:
        refuse("--measure needs --model or --answers.")
    if (structure or printed) and model is None and not reader:
        refuse("--structure and --printed ask again, and so need --model or --reader.")

    from exchart.evaluation.datasets import Selection
    from exchart.evaluation.run import REPORT_HTML, Plan, default_folder, run_evaluation

    selection = Selection(dataset, config, split, limit, printed)
    plan = Plan(reader, model, base_url, revision, files, measure, structure, single_values, worst, jobs)
    out = out or default_folder(selection, plan)
    try:
        report = run_evaluation(selection, plan, out, with_progress)
    except InputError as error:
        refuse(str(error))
    except OSError as error:
        refuse(f"cannot use {error.filename or out}: {error.strerror or error}.")
    if report:
        typer.echo("\n".join(map(printable, report.headline())))
        for line in (report.caveat, *report.troubles(), f"See {out / REPORT_HTML}."):
            say(line)
        raise typer.Exit(0 if report.complete else 1)
