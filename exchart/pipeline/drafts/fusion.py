"""Draft, then measure: a model's table gives the names and the structure, and the reader's marks give the values."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from exchart.core.chart import Chart, Mark, Series
from exchart.core.errors import InputError
from exchart.core.issues import Issue, each_once, noted, sentence
from exchart.core.template import Template
from exchart.core.words import Role, Word
from exchart.formats.images import ImageInput
from exchart.models.draft import draft_of
from exchart.models.layouts import Draft
from exchart.models.model import Reply
from exchart.models.tables import table_in
from exchart.pipeline.cpus import usable_cpus
from exchart.pipeline.drafts.estimates import Estimate, estimates_of, in_axis_units, unit_of
from exchart.pipeline.drafts.fallback import or_readers_own
from exchart.pipeline.drafts.measurers import Measurer, on_picture
from exchart.pipeline.drafts.names import disputed_names
from exchart.pipeline.drafts.pairing import Pairing, pair
from exchart.pipeline.drafts.placing import with_categories, with_series
from exchart.pipeline.drafts.snapping import kept, snapped
from exchart.pipeline.figures.loading import TemplateInput, load_request
from exchart.reader import NoChartError, UnreadableError, Wanted, mark_doubts, quoted, turn_of, wanted_of

UNMEASURED = "the values are the model's own, and were not measured"
# A draft has one value for a mark, and these have several.
_NOT_DRAFTED = {"box": "a box plot", "histogram": "a histogram"}


def measured_draft(image: ImageInput, answer: str, template: TemplateInput | None = None, *, threads: int = 0) -> Chart:
    """A model's raw answer, snapped to the marks in the picture. A useless one gives the reader's own chart."""
    request, threads = load_request(image, template), threads or usable_cpus()
    request = request.turned(turn_of(request.pixels, threads))
    return request.finished(read_draft(on_picture(request.pixels, threads), Reply(answer), request.template))


def read_draft(measurer: Measurer, reply: Reply, template: Template | None, measure: bool = True) -> Chart:
    try:
        if reply.fault:
            raise InputError(sentence(reply.fault))
        chart = on_chart(draft_of(table_in(reply.text), template, measurer.kind), measurer, measure)
    except InputError as error:
        chart = Chart.failed("model", str(error))
    if chart.status != "ok" and measure:
        with suppress(UnreadableError):
            return or_readers_own(chart, measurer.measure(template))
    return chart


def on_chart(draft: Draft, measurer: Measurer, measure: bool = True) -> Chart:
    """Every value of the draft comes out, whatever the reader makes of the picture, but for boxes and bins."""
    if name := _NOT_DRAFTED.get(measurer.kind or ""):
        with suppress(UnreadableError):
            if measure:
                own = measurer.measure(draft.template if draft.asked else None)
                reason = f"a model's table is not used for {name}, so this is the reader's own"
                return own.doubted(*noted("model", reason))
        measurer, measure = replace(measurer, kind=None, measure=_no_chart), False
    words = measurer.words
    template = _with_units_of_x(draft, words)
    # Points stay points, whatever the reader takes the chart for.
    wanted = wanted_of(template, "scatter" if template.points else measurer.kind, measurer.horizontal, words)
    reading = _reading(measurer, template)
    estimates = in_axis_units(estimates_of(draft, wanted), reading, template.as_on_ticks)
    pairing = pair(estimates, wanted, reading)
    if measure and reading.series:
        doubts = _doubts(reading, pairing, wanted)
        unpaired = any(one.value is not None and not found for one, found in zip(estimates, pairing.marks, strict=True))
        marks = snapped(estimates, pairing, reading, doubtful=bool(doubts) or unpaired)
        doubts += _left_out(draft, estimates, marks, pairing, reading)
        doubts += [] if draft.asked else noted("names", *disputed_names(wanted, words))
    else:
        doubts = list(noted("model", f"{UNMEASURED}: {reading.reasons[0]}" if measure else UNMEASURED))
        marks = [kept(one, found and found[1], "") for one, found in zip(estimates, pairing.marks, strict=True)]
    if not any(marks):
        raise InputError("the model's table has no values.")
    frame = with_categories(reading, wanted.categories, pairing.categories)
    chart = with_series(frame, _drawn_as(wanted, estimates, pairing, reading), estimates, marks, measurer.size)
    issues = each_once((*(doubts if draft.asked else map(_of_the_model, doubts)), *mark_doubts(chart)))
    chart = chart.but(template=template.rows) if draft.asked else _without_cells(chart)
    return chart.but(status="check" if issues else "ok", issues=issues)


def _of_the_model(issue: Issue) -> Issue:
    """The reader was given the draft as a template, and the user gave none."""
    text = issue.text.replace("the template's", "the model's").replace("the template", "the model's table")
    return issue.but(text=text)


def _with_units_of_x(draft: Draft, words: Sequence[Word]) -> Template:
    """The reader looks for a curve at each x of the model's, so it needs their unit beforehand."""
    ticks = [word.text for word in words if word.role == Role.X_TICK]
    if draft.asked or unit_of((point.x for point in draft.template.points), ticks) == 1:
        return draft.template
    return replace(draft.template, as_on_ticks=True)


def _no_chart(template: Template | None) -> Chart:
    raise NoChartError


def _reading(measurer: Measurer, template: Template) -> Chart:
    """The reader's own result for the draft's blanks or, where those do not fit it, without them."""
    try:
        return measurer.measure(template)
    except UnreadableError as error:
        # Any further sentence is advice to whoever wrote a template.
        misfit = noted(error.code, str(error).partition(". ")[0])
    with suppress(UnreadableError):
        chart = measurer.measure(None)
        return chart.but(issues=(*misfit, *chart.issues))
    return Chart(kind=measurer.kind, horizontal=measurer.horizontal, issues=misfit)


def _doubts(reading: Chart, pairing: Pairing, wanted: Wanted) -> list[Issue]:
    """What puts the whole reading in doubt, as against single marks and blanks."""
    doubts = [issue for issue in reading.issues if issue.code not in ("marks", "blanks")]
    if reading.y2:
        doubts += noted("second axis", "the chart has two y axes: check which of them each series is on")
    if pairing.renamed and len(reading.series) > 1:
        names = quoted([wanted.series[index] or "value" for index in pairing.renamed])
        doubts += noted("names", f"the marks of {names} were found by their values, not by name: check the names")
    return doubts


def _drawn_as(wanted: Wanted, estimates: Sequence[Estimate], pairing: Pairing, reading: Chart) -> list[Series]:
    """The draft's series, without marks, each with the axis and the kind of the reader's series that it lies on."""
    found = {one.series: both[0] for one, both in zip(estimates, pairing.marks, strict=True) if both}
    return [
        (reading.series[found[index]] if index in found else Series()).but(name=name, marks=())
        for index, name in enumerate(wanted.series)
    ]


def _left_out(
    draft: Draft, estimates: Sequence[Estimate], marks: Sequence[Mark | None], pairing: Pairing, reading: Chart
) -> tuple[Issue, ...]:
    if draft.asked:
        empty = marks.count(None)
        return noted("blanks", f"there is no value for {empty} of the template's {len(marks)} blanks") if empty else ()
    # A curve has as many points as one cares to take, and a bar of no length is as good as none.
    if reading.kind == "line" and not reading.categories:
        counts = Counter(found[0] for found in pairing.marks if found)
        missing = sum(len(one.marks) for i, one in enumerate(reading.series) if not counts[i])
    else:
        used = {found for found, mark in zip(pairing.marks, marks, strict=True) if mark}
        missing = sum(
            (i, mark) not in used and abs(reading.value(one, mark) or 0) > (reading.uncertainty(one, mark) or 0)
            for i, one in enumerate(reading.series)
            for mark in one.marks
        )
    return noted("model", f"the model's table seems to leave out {missing} of the chart's marks") if missing else ()


def _without_cells(chart: Chart) -> Chart:
    series = (one.but(marks=tuple(mark.but(cell=None, x_cell=None) for mark in one.marks)) for one in chart.series)
    return chart.but(series=tuple(series))
