"""Asking the reader, or a model, for the charts of a picture or a page."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.saving import chart_json, chart_of
from exchart.core.template import Rows
from exchart.formats.answers import csv_text
from exchart.formats.images import Picture, load_picture
from exchart.formats.pages import pages_of
from exchart.formats.sources import source_picture
from exchart.models.model import Model
from exchart.pipeline.batch.asking import run_with_model
from exchart.pipeline.batch.jobs import DOCUMENT, Job, Outcome, digest, fingerprint
from exchart.pipeline.batch.work import run_job
from exchart.pipeline.figures.loading import naming
from exchart.pipeline.output.corrections import update_summary
from exchart.pipeline.output.filing import Result, store
from exchart.pipeline.output.folder import OutputFolder
from exchart.review.apart import ReaderApart, reading_threads
from exchart.review.document import WRITING
from exchart.review.resuming import charts_of


@dataclass(frozen=True)
class Drafter:
    """Who gives the first reading: the reader, or a model."""

    model: Model | None = None
    apart: ReaderApart | None = None

    def job(self, file: Path, name: str, out: Path) -> Job:
        """It is that of `extract`, so neither reads again what the other has read."""
        return Job(file, name, out=out, threads=reading_threads(), model=self.model.name if self.model else "")

    def read_into(self, folder: OutputFolder, job: Job) -> list[Result]:
        """In place of an earlier reading, with its template. What a person has corrected or accepted stays."""
        with WRITING:
            earlier = charts_of(folder, job)
        outcomes = self._outcomes(job, earlier[0].template if earlier else None)
        read = any(outcome.status != "failed" for outcome in outcomes)
        if self.model and not read and any(chart.status != "failed" for chart in earlier):
            reason = " ".join(outcome.reason for outcome in outcomes)
            raise InputError(f"{reason} The earlier reading is kept: open it without --model.")
        with WRITING:
            results = store(folder, job, outcomes, fingerprint(job))
            for result in results:
                update_summary(folder, result.name, create=True)
        return results

    def again(self, chart: Chart) -> Chart:
        """A new reading of the same panel of the same figure."""
        source, file = with_file(chart).source, Path(chart.source.file)
        job = replace(self.job(file, "", Path()), page=(source.page or 1) if pages_of(file)[1] else 0)
        outcomes = self._outcomes(job, chart.template)
        charts = [chart_of(json.loads(one.files[DOCUMENT]), Path("new")) for one in outcomes if DOCUMENT in one.files]
        if not charts:
            raise InputError(outcomes[0].reason if outcomes else f"page {source.page} no longer has a chart.")
        clues = ("region", "caption", "panel", "letter")
        new = max(charts, key=lambda new: [getattr(new.source, clue) == getattr(source, clue) for clue in clues])
        # The picture does not say what its error bars stand for, and a person may have.
        return new.but(error_bars=chart.error_bars or new.error_bars)

    def _outcomes(self, job: Job, template: Rows | None) -> list[Outcome]:
        """Any picture that opens gives a chart, so that it can be done by hand if the reading fails."""
        with TemporaryDirectory() as folder:
            if template:
                job = replace(job, template=(path := Path(folder, "template.csv")))
                path.write_text(csv_text(template), encoding="utf-8")
            if self.model:
                [(_, outcomes)] = run_with_model(self.model, [job])
            else:
                outcomes = self.apart.read(job) if self.apart else run_job(job)
        if job.page or not job.out or any(DOCUMENT in outcome.files for outcome in outcomes):
            return outcomes
        reason = f"the reading failed: {outcomes[0].reason}"
        chart = Chart.failed("other", reason, source_of(job.image))
        return [replace(outcomes[0], reason=reason, files={DOCUMENT: chart_json(chart, job.out)})]


def picture_of(chart: Chart) -> Picture:
    return source_picture(with_file(chart).source)


def with_file(chart: Chart) -> Chart:
    """Refuses a chart that names no picture, as one does whose JSON was dropped on the page."""
    if not chart.source.file:
        raise InputError("this chart came without its picture. Choose that file, or drop it here.")
    return chart


def source_of(picture: Path) -> Source:
    with naming(picture):
        return Source(file=str(picture), sha256=digest(picture), size=load_picture(picture).size)
