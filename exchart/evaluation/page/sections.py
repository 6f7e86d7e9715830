"""The page, section by section."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

import exchart
from exchart.evaluation import paper
from exchart.evaluation.answers import Task
from exchart.evaluation.figures import QUARTERS, RESAMPLES, Scores, group_names
from exchart.evaluation.page.markup import Content, Markup, joined, tag
from exchart.evaluation.page.plots import plot, swatch
from exchart.evaluation.page.tables import Column, estimate_cell, figures_table
from exchart.evaluation.report import Report
from exchart.scoring import FAILURE_MODES
from exchart.scoring.structure import VERDICTS

ERROR, FORMAT = "Adaptive MAPE ↓", "Format success rate ↑"
_FIGURES = {"format_success_rate": FORMAT, "adaptive_mape": ERROR}
_CONDITIONS: dict[Task, tuple[str, str]] = {
    "printed": ("printed", "Whole table"),
    "template": ("none printed", "Whole table"),
    "single_printed": ("printed", "Value by value"),
    "single": ("none printed", "Value by value"),
}
_PAPER = "https://arxiv.org/abs/2606.29808"
# The page runs no script and fetches nothing, whatever a chart's labels or a model's answer hold.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


@dataclass(frozen=True)
class _Section:
    title: str
    content: Markup

    @property
    def id(self) -> str:
        return self.title.lower().replace(" ", "-")


def report_page(report: Report, worst: Sequence[Markup], beside: Sequence[str] = ()) -> str:
    """`beside` are the files to link to, as paths from the page's folder."""
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("title", f"ExChart: {report.dataset.name}"),
        tag("style", Markup(files(__package__).joinpath("style.css").read_text(encoding="utf-8"))),
    ]
    about_worst = (
        "Those that add most to Adaptive MAPE. Click a picture to enlarge it. The answer's values are drawn on it by "
        "the axes as the reader saw them, so a value can lie on its mark and still be wrong. In the tables, each "
        "answer stands over its true value."
    )
    sections = [
        *_main_study(report.systems),
        *_pilot_studies(report.systems),
        *_other_groups(report.systems),
        *[_section("The worst charts", about_worst, worst)] * bool(worst),
    ]
    body = [
        _header(report),
        tag("nav", (tag("a", one.title, href=f"#{one.id}") for one in sections), aria_label="Sections"),
        (tag("section", tag("h2", one.title), one.content, id=one.id) for one in sections),
        tag(
            "footer",
            tag("nav", (tag("a", name, href=name) for name in beside), aria_label="Files"),
            tag("p", f"ExChart {exchart.__version__}. ", tag("a", "The paper", href=_PAPER)),
            (tag("p", f"{system.name}: {system.identity}") for system in report.systems),
        ),
    ]
    return "<!doctype html>" + tag("html", tag("head", head), tag("body", tag("main", body)), lang="en")


def _header(report: Report) -> Markup:
    def tile(index: int, system: Scores) -> Markup:
        name = tag("p", swatch(index), system.name)
        if not system.overall:
            return tag("div", name, tag("strong", "–"), tag("small", "Nothing could be scored."))
        error, success = (system.overall.figures[figure] for figure in ("adaptive_mape", "format_success_rate"))
        facts = (
            f"Adaptive MAPE on {system.overall.charts:,} charts",
            error.interval and f"95% interval {error.interval}",
            f"Format success {success.value:.2f}%",
        )
        lines = (tag("small", fact) for fact in facts)
        return tag("div", name, tag("strong", f"{error.value:.2f}%"), lines)

    return tag(
        "header",
        tag("h1", "Chart data extraction"),
        tag("p", report.subject, class_="lead"),
        tag("p", report.caveat, class_="notice"),
        (tag("p", line, class_="notice trouble") for line in report.troubles()),
        tag("div", (tile(*numbered) for numbered in enumerate(report.systems)), class_="tiles"),
        tag(
            "p", f"Figures are in percent. Under each is its 95% interval, from {RESAMPLES:,} resamples of the charts."
        ),
    )


def _main_study(systems: Sequence[Scores]) -> Iterator[_Section]:
    def by_type(figure: str, part: int) -> tuple[list[Column], Markup]:
        kinds = group_names(systems, "type", paper.TYPES)
        columns = [_overall("all", figure, _FIGURES[figure]), *_by("type", kinds, figure, _FIGURES[figure])]
        quoted = {
            name: [dict(zip(("all", *paper.TYPES), row[part], strict=True)).get(kind) for kind in ("all", *kinds)]
            for name, row in paper.BY_TYPE.items()
        }
        return columns, figures_table(systems, columns, quoted)

    (columns, errors), (_, successes) = by_type("adaptive_mape", 1), by_type("format_success_rate", 0)
    note = "The paper's table 4. Each answer is compared with the truth cell by cell, and the mean is over values."
    yield _section("By chart type", note, _plot("Adaptive MAPE by type", systems, columns), errors, successes)

    columns = [one for figure, span in _FIGURES.items() for one in _by("size", ["smaller", "larger"], figure, span)]
    note = "The paper's table 5. Each type's charts are sorted by their number of values, and cut where half lie."
    yield _section("By table size", note, figures_table(systems, columns, paper.BY_SIZE))

    columns = [_overall("RNSS ↑", "rnss"), _overall("RMS ↑", "rms")]
    note = "The paper's table 6, with the quirks of DePlot's code: true zeros and tables without labels score oddly."
    yield _section("RNSS and RMS", note, figures_table(systems, columns, paper.SIMILARITY))

    columns = [_overall(quarter, quarter, ERROR) for quarter in QUARTERS]
    note = "The paper's figure 5: each table's values in the order they are written, in four parts."
    drawn = _plot("Adaptive MAPE by quarter", systems, columns, as_lines=True)
    yield _section("By quarter of the output", note, drawn, figures_table(systems, columns))

    columns = _by("failure_mode", [*FAILURE_MODES, "none"])
    note = f"The paper's section 5.6, as the true tables show them: {'; '.join(FAILURE_MODES.values())}."
    drawn = _plot("Adaptive MAPE by failure mode", systems, columns)
    yield _section("By failure mode", note, drawn, figures_table(systems, columns))

    columns = [one for figure, span in _FIGURES.items() for one in _by("source", ["real", "synthetic"], figure, span)]
    sources = group_names(systems, "source")
    note = "" if len(sources) > 1 else f"These charts are all {sources[0]}." if sources else "The dataset does not say."
    yield _section("Real against synthetic", note, figures_table(systems, columns) if sources else None)


def _pilot_studies(systems: Sequence[Scores]) -> Iterator[_Section]:
    columns = [Column(verdict, lambda system: system.structure, verdict) for verdict in VERDICTS]
    note = "The paper's table 1, on 200 charts from ChartQA, was judged by hand. Here names and counts are compared."
    ran = any(system.structure for system in systems)
    table = figures_table(systems, columns, paper.STRUCTURE) if ran else None
    yield _section("Structure without a template", note if ran else "Not run: add --structure.", table)

    def condition(task: Task, figure: str) -> Column:
        return Column(_CONDITIONS[task][0], lambda system: system.conditions.get(task), figure, _CONDITIONS[task][1])

    def compared(figure: str, title: str, quoted: Mapping[str, Sequence[float]] | None) -> list[Markup]:
        return [tag("h3", title), figures_table(systems, [condition(task, figure) for task in _CONDITIONS], quoted)]

    note = "The paper's table 2, on 50 charts from nvBench. Each row compares the same charts."
    ran = any(system.conditions for system in systems)
    tables = [compared("mape", "Plain MAPE ↓", paper.CONDITIONS), compared("adaptive_mape", ERROR, None)]
    not_run = "Not run: add --printed, and for a model --single-values."
    yield _section("Printed values against none", note if ran else not_run, tables if ran else None)


def _other_groups(systems: Sequence[Scores]) -> list[_Section]:
    """A row for each group, since they are many."""
    tables = []
    for grouping in ("status", "variant", "augmentation"):
        rows = [
            tag("tr", tag("th", name), (_group_cells(column, system) for system in systems))
            for name in group_names(systems, grouping, ("ok", "check", "failed"))
            for column in _by(grouping, [name])
        ]
        head = (tag("th", swatch(index), system.name, colspan=2) for index, system in enumerate(systems))
        table = tag("table", tag("thead", tag("tr", tag("th"), head)), tag("tbody", rows))
        if rows:
            tables.append(tag("details", tag("summary", f"By {grouping}"), tag("div", table, class_="scroll")))
    return [_section("Other groups", "Adaptive MAPE.", tables)] if tables else []


def _group_cells(column: Column, system: Scores) -> list[Markup]:
    group = column.group(system)
    return [
        tag("td", tag("small", f"{group.charts:,} charts" if group else "")),
        estimate_cell(column.estimate(system)),
    ]


def _overall(heading: str, figure: str, span: str = "") -> Column:
    return Column(heading, lambda system: system.overall, figure, span)


def _by(grouping: str, names: Sequence[str], figure: str = "adaptive_mape", span: str = ERROR) -> list[Column]:
    def column(name: str) -> Column:
        return Column(name.replace("_", " "), lambda system: system.by[grouping].get(name), figure, span)

    return list(map(column, names))


def _plot(title: str, systems: Sequence[Scores], columns: Sequence[Column], as_lines: bool = False) -> Markup:
    lines = {system.name: [column.estimate(system) for column in columns] for system in systems}
    return plot(title, [column.heading for column in columns], lines, as_lines)


def _section(title: str, note: str, *content: Content) -> _Section:
    return _Section(title, joined([tag("p", note) if note else None, content]))
