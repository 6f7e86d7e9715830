"""Asking the reader, or a model, for a chart."""

from dataclasses import dataclass
from pathlib import Path

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.record import Move
from exchart.core.template import Template
from exchart.formats.images import load_picture
from exchart.formats.sources import source_picture
from exchart.models.model import Model
from exchart.pipeline.extract import extract
from exchart.pipeline.jobs import Job, digest, fingerprint
from exchart.review.apart import ReaderApart, reading_threads
from exchart.review.edits import finished
from exchart.review.edits.calibration import axes_of
from exchart.review.edits.categories import evenly_labelled


@dataclass(frozen=True)
class Drafter:
    """Who gives the first reading: the reader, or a model."""

    model: Model | None = None
    apart: ReaderApart | None = None

    def mark(self, picture: Path) -> str:
        """The receipt's fingerprint. It is that of `extract`, so neither reads again what the other has read."""
        return fingerprint(Job(picture, "", model=self.model.name if self.model else ""))

    def draft(self, picture: Path, template: tuple[tuple[str, ...], ...] | None = None) -> Chart:
        """Any picture that opens gives a chart, so that it can be done by hand if the reading fails."""
        try:
            if self.apart:
                return self.apart.read(picture, template)
            return extract(picture, template, model=self.model, threads=reading_threads())
        except Exception as error:
            cause = " ".join(str(error).removeprefix(f"{picture}: ").split()) or type(error).__name__
            return Chart(source=source_of(picture), status="failed", reasons=(f"the reading failed: {cause}",))


def source_of(picture: Path) -> Source:
    try:
        return Source(file=str(picture), sha256=digest(picture), size=load_picture(picture).size)
    except InputError as error:
        raise InputError(f"{picture}: {error}") from error


def traced(chart: Chart) -> Chart:
    """The reader's marks in place of the chart's own, on the chart's axes."""
    from exchart.reader import read_chart

    if chart.kind is None:
        raise InputError("choose the type of chart first.")
    picture, frame = source_picture(chart.source), _frame(chart)
    template = Template.of(chart.template) if chart.template else None
    zoom = Move.of(zoom=picture.shrink)
    found = read_chart(picture.pixels, template, frame=frame.moved(zoom.inverse), threads=reading_threads()).moved(zoom)
    if found.status == "failed":
        raise InputError(f"the reader could not trace the marks: {' '.join(found.reasons)}")
    found = _with_second_axis(found, chart).but(source=chart.source, error_bars=chart.error_bars)
    # Its reasons are new even where they read like the old ones.
    return finished(chart.but(reasons=("",)), found)


def _frame(chart: Chart) -> Chart:
    """What the reader is to take as given: the type, the axes, and the categories as they are now named."""
    axes = axes_of(chart)
    frame = Chart(kind=chart.kind, horizontal=chart.horizontal, x=axes.get("x"), y=axes.get("y"), polar=chart.polar)
    if not evenly_labelled(chart):
        return frame
    return frame.but(categories=chart.categories, **{"y" if chart.horizontal else "x": chart.position_axis})


def _with_second_axis(found: Chart, chart: Chart) -> Chart:
    """The reader knows one y axis, so series go back on the second by their names."""
    second = {series.name for series in chart.series if series.on_second_axis}
    names = [series.name for series in found.series]
    known = {name for name in second if name and names.count(name) == 1}
    series = tuple(one.but(on_second_axis=one.name in known) for one in found.series)
    lost = ("choose again which series are on the second y axis.",) if second - known else ()
    return found.but(y2=chart.y2, series=series, reasons=(*found.reasons, *lost))
