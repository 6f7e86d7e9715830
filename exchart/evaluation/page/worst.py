"""The charts that cost each system most, with its answer drawn on the picture and set beside the truth."""

from collections.abc import Iterator, Sequence
from heapq import nlargest

from exchart.evaluation.answers import Answer, System
from exchart.evaluation.asking import in_pictures
from exchart.evaluation.cases import Case
from exchart.evaluation.figures import ChartScore
from exchart.evaluation.journal import Journal
from exchart.evaluation.page.markup import Markup, tag
from exchart.evaluation.page.plots import swatch
from exchart.evaluation.page.scales import on_another_scale
from exchart.evaluation.report import Report
from exchart.formats.answers import Rows, answer_rows

# An error of this many percent gets the deepest colour.
_GLARING = 20
# More characters than this of a raw answer, or of a cell, are only in the file of answers.
_LONGEST_ANSWER = 1500
_LONGEST_CELL = 24
_MISREAD_AXIS = "The values follow the marks, but on another scale: an axis was misread."


def worst_charts(journal: Journal, report: Report, systems: Sequence[System], count: int) -> list[Markup]:
    cases, parts = {case.id: case for case in report.dataset.cases}, []
    for index, (system, scores) in enumerate(zip(systems, report.systems, strict=True)):
        answers = system.answers["template"]
        charts = nlargest(count, (one for one in scores.charts if any(one.errors)), key=lambda one: sum(one.errors))
        if charts:
            drafts = {chart.id: answers[chart.id].response for chart in charts}
            drawn = in_pictures(journal, report.dataset.cases, "template", drafts, "Drawing the worst", overlay=True)
            cards = [
                _card(f"worst-{index + 1}-{rank}", cases[one.id], one, answers[one.id], drawn[one.id].response)
                for rank, one in enumerate(charts, 1)
            ]
            parts += [tag("h3", swatch(index), system.name), *cards]
    return parts


def _card(anchor: str, case: Case, chart: ChartScore, answer: Answer, overlay: str) -> Markup:
    given = answer_rows(answer.response, strict=True) if chart.well_formed else None
    misread = given and case.chart_type != "pie" and on_another_scale(given, case.truth)
    tags = [chart.chart_type, chart.variant, chart.status, *chart.failure_modes, *chart.augmentations]
    facts = [
        tag("h4", tag("a", case.id, href=f"#{anchor}"), tag("b", f"{chart.adaptive_mape:.1f}%")),
        tag("p", (tag("span", name) for name in dict.fromkeys(tags) if name), class_="tags"),
        tag("p", chart.reason, class_="reason") if chart.reason else None,
        None if chart.well_formed else tag("p", "No table of the template's shape.", class_="reason"),
        tag("p", _MISREAD_AXIS, class_="reason") if misread else None,
        tag("div", tag("table", _comparison(case, chart, given)), class_="scroll"),
        tag("pre", answer.response[:_LONGEST_ANSWER]) if answer.response and not chart.well_formed else None,
    ]
    # The page runs no script, so a box that is ticked gives the larger view.
    switch = Markup('<input type="checkbox" aria-label="Larger view">')
    picture = tag("label", switch, tag("img", src=overlay, alt=f"Chart {case.id}"), class_="zoom") if overlay else None
    return tag("article", picture, tag("div", facts), id=anchor)


def _comparison(case: Case, chart: ChartScore, given: Rows | None) -> Iterator[Markup]:
    errors = {(value.row, value.column): error for value, error in zip(case.truth.values, chart.errors, strict=True)}

    def cell(i: int, j: int, true: str) -> Markup:
        if (i, j) not in errors:
            return tag("th", true)
        heat = f"--heat:{min(errors[i, j] / _GLARING, 1):.2f}"
        return tag("td", (given and given[i][j][:_LONGEST_CELL]) or "–", tag("small", true), style=heat)

    for i, row in enumerate(case.truth.rows):
        yield tag("tr", (cell(i, j, true) for j, true in enumerate(row)))
