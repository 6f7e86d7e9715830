"""A file's chart, or all the charts of many files."""

import os
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, cast

import numpy as np

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.issues import noted
from exchart.core.layouts import FreeNames
from exchart.formats.images import ImageInput
from exchart.formats.pdf import Pages, page_ranges
from exchart.pipeline.batch.collecting import Task, collected
from exchart.pipeline.batch.inputs import find_pictures, nothing_to_read
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.figures.charts import ModelInput, charts_of, model_for
from exchart.pipeline.figures.loading import TemplateInput, load_template, name_of
from exchart.pipeline.reading import Reading, choices_in


def extract(
    image: ImageInput,
    template: TemplateInput | None = None,
    *,
    figure: str | int | None = None,
    model: ModelInput | None = None,
    measure: bool = True,
    only_unsure: bool = False,
    x_step: float | None = None,
    error_bars: str = "",
    threads: int = 0,
    debug: str | PathLike[str] | None = None,
) -> Chart:
    """Read the chart in a picture or a PDF. The arguments and errors are those of `extract_all` for one file.

    Of several charts it gives the first that has a table, or the one that best fits the template. Its status is then
    `check`, and its first reason says which it is.
    """
    reading = Reading(measure, x_step, error_bars, only_unsure, choices_in(figure))
    charts = list(charts_of(image, template, None, reading, model, threads, debug))
    if not charts:
        return Chart.failed("no chart", reading.nothing_found, Source().but(file=name_of(image)))
    if len(charts) == 1:
        return charts[0]
    ranks = [(chart.status == "failed", len(chart.issues) if chart.template else 0) for chart in charts]
    index = ranks.index(min(ranks))
    which = f"this is chart {index + 1} of {len(charts)}: `exchart.extract_all` gives them all."
    return charts[index].doubted(*noted("file", which))


def extract_all(
    file: ImageInput | Iterable[ImageInput],
    template: TemplateInput | None = None,
    *,
    pages: Pages | None = None,
    figure: str | int | None = None,
    model: ModelInput | None = None,
    measure: bool = True,
    only_unsure: bool = False,
    x_step: float | None = None,
    error_bars: str = "",
    threads: int = 0,
    progress: bool = True,
    debug: str | PathLike[str] | None = None,
) -> list[Chart]:
    """Read every panel of every figure in a picture, a PDF, a folder or a list of them, in reading order.

    A chart that cannot be read has the status `failed`, with the reasons. So has a picture that is no chart, while a
    PDF's photographs, tables and diagrams are passed over. A template that makes no sense, a model that cannot be used,
    or a lone file that cannot be opened raises `InputError`. In a folder or a list, a file that cannot be opened or has
    no chart gives a `failed` chart, and the rest go on.

    Args:
        file: A path, a file's bytes, a PIL image, an array of grey, RGB or RGBA, a folder, or a list of any of these.
        template: A table to fill, with `____` or nothing in its blanks: a CSV or XLSX path, or rows, header first.
        pages: Which of a PDF's or a TIFF's, counted from 1: `3`, `[3, 5]` or `"2-4,7,10-"`.
        figure: Which figures or panels, by the numbers in their captions: `2`, `"2b"` or `"2b,S3"`.
        model: A multimodal model to draft the table: a Hub id, a folder, or what `exchart.load_model` gives.
        measure: Snap the model's values to the marks. False gives them as they are.
        only_unsure: Ask the model only about the charts that the reader is unsure of.
        x_step: Give curves at the multiples of this x.
        error_bars: What they stand for (`SD`, `SE` or `CI`), in place of what the papers say.
        threads: How many CPUs to use; 0 for all. A folder or a list gets a process for each.
        progress: Show on standard error how far a folder or a list has come.
        debug: A folder for a picture of what each stage saw.
    """
    reading = Reading(measure, x_step, error_bars, only_unsure, choices_in(figure))
    if not _is_many(file):
        return list(charts_of(cast(ImageInput, file), template, pages, reading, model, threads, debug))
    if pages is not None:
        page_ranges(pages := pages if isinstance(pages, str | int) else list(pages))
    asked, names, tasks = load_template(template), FreeNames(), []
    for index, one in enumerate(_files(file, [Path(debug)] if debug else [])):
        folder = Path(debug, names.take(Path(name_of(one)).stem or "picture")) if debug else None
        tasks.append(Task(index, one, asked, reading, folder))
    return collected(tasks, pages, model_for(reading, model), threads or usable_cpus(), progress)


def _is_many(file: object) -> bool:
    if isinstance(file, str | PathLike):
        # `Path.is_dir` raises on a name that is too long.
        return os.path.lexists(file) and Path(file).is_dir()
    # An array of paths has one dimension, and a picture more.
    return (
        file.ndim == 1 if isinstance(file, np.ndarray) else isinstance(file, Iterable) and not isinstance(file, bytes)
    )


def _files(inputs: Any, skipped: list[Path]) -> Iterator[ImageInput]:
    """A file that is named twice, or also lies in a folder that is named, comes once."""
    seen = set[str]()
    for one in [inputs] if isinstance(inputs, str | PathLike) else inputs:
        if not isinstance(one, str | PathLike):
            yield one
            continue
        if not (found := find_pictures([Path(one)], skipped)):
            raise InputError(nothing_to_read([Path(one)]))
        yield from (path for path in found if os.path.realpath(path) not in seen)
        seen.update(map(os.path.realpath, found))
