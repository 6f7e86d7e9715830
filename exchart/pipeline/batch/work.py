"""Doing a job. Nothing heavy is imported as this module loads, since a batch's parent process never needs it."""

import io
from typing import TYPE_CHECKING

from exchart import reader
from exchart.core.errors import InputError
from exchart.formats.chart_sets import PICTURE_ENDINGS
from exchart.pipeline.batch.jobs import DOCUMENT, OVERLAY, TABLE, Job, Outcome
from exchart.pipeline.batch.tables import table_file
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.faults import own_fault

if TYPE_CHECKING:
    from exchart.core.chart import Chart
    from exchart.models.model import Reply
    from exchart.pipeline.figures.loading import Request

DIED = Outcome("failed", "the process that was reading it died, perhaps for lack of memory.", lasting=False)


def run_job(job: Job, answered: "tuple[list[Request], list[Reply]] | None" = None) -> list[Outcome]:
    """Read a picture or a page, or a model's replies to it, and make its files' contents. Nothing is raised."""
    outcomes: list[Outcome] = []
    try:
        if job.image.suffix.lower() in PICTURE_ENDINGS and not answered:
            reader.start_loading(threads_of(job))
        from exchart.pipeline.figures.charts import charts_for

        requests, replies = answered or (requests_of(job), None)
        for chart in charts_for(requests, replies, job.reading, threads_of(job), job.debug):
            outcomes.append(_outcome(job, chart))
    except Exception as error:
        outcomes.append(failure(job, error))
    return outcomes


def requests_of(job: Job) -> "list[Request]":
    from exchart.pipeline.figures.loading import requests_in

    return requests_in(job.image, job.page, job.template, job.reading.choices, threads_of(job))


def threads_of(job: Job) -> int:
    return job.threads or usable_cpus()


def failure(job: Job, error: Exception) -> Outcome:
    if isinstance(error, InputError):
        return Outcome("failed", str(error).removeprefix(f"{job.image}: "), lasting=False)
    return Outcome("failed", own_fault(error, bool(job.debug)), lasting=False)


def overlay_file(chart: "Chart") -> bytes:
    chart.overlay().save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _outcome(job: Job, chart: "Chart") -> Outcome:
    from exchart.core.saving import chart_json
    from exchart.pipeline.figures.places import place_of

    files, source = {}, chart.source
    if chart.status != "failed":
        files[TABLE] = table_file(chart, job.layout, job.error_bars)
    if job.out:
        files[DOCUMENT] = chart_json(chart, job.out)
    if job.overlay:
        files[OVERLAY] = overlay_file(chart)
    # A model that gave no table is asked again on the next run.
    lasting = not (job.model and chart.status == "failed")
    reason, panel = " ".join(" ".join(chart.reasons).split()), source.letter or str(source.panel or "")
    place = panel, source.caption, tuple(place_of(chart)), source.sha256
    return Outcome(chart.status, reason, chart.kind or "", files, lasting, *place, chart.confidence)
