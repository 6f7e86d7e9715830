"""Tables of figures: a row for each system, and under them the paper's."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from exchart.evaluation.figures import Estimate, Group, Scores
from exchart.evaluation.page.markup import Markup, tag
from exchart.evaluation.page.plots import swatch

# So many of the paper's rows are always in view, and the rest on demand.
_ROWS_SHOWN = 4


@dataclass(frozen=True)
class Column:
    heading: str
    group: Callable[[Scores], Group | None]
    figure: str = "adaptive_mape"
    # A heading that it shares with its neighbours.
    span: str = ""

    def estimate(self, system: Scores) -> Estimate | None:
        return group.figures.get(self.figure) if (group := self.group(system)) else None


def figures_table(
    systems: Sequence[Scores], columns: Sequence[Column], paper: Mapping[str, Sequence[float | None]] | None = None
) -> Markup:
    spans = [
        tag("th", span, colspan=len(list(run)), class_="span") for span, run in groupby(one.span for one in columns)
    ]
    head = [tag("tr", tag("th"), spans)] if columns[0].span else []
    head.append(tag("tr", tag("th"), (tag("th", one.heading, _count(one, systems)) for one in columns)))
    ours = (
        tag("tr", tag("th", swatch(index), system.name), (estimate_cell(one.estimate(system)) for one in columns))
        for index, system in enumerate(systems)
    )
    table = tag("table", tag("thead", head), tag("tbody", ours), _quoted(paper, len(columns)) if paper else None)
    return tag("div", table, class_="scroll")


def estimate_cell(estimate: Estimate | None) -> Markup:
    if estimate is None:
        return tag("td", "–")
    return tag("td", tag("b", f"{estimate.value:.2f}"), tag("small", estimate.interval))


def _count(column: Column, systems: Sequence[Scores]) -> Markup:
    counts = sorted({group.charts for group in map(column.group, systems) if group}) or [0]
    text = f"{counts[0]:,}" + f"–{counts[-1]:,}" * (len(counts) > 1)
    return tag("small", f"{text} chart" + "s" * (counts[-1] != 1))


def _quoted(paper: Mapping[str, Sequence[float | None]], width: int) -> Markup:
    rows = [
        tag(
            "tr",
            tag("th", name),
            (tag("td", "–" if figure is None else f"{figure:.2f}") for figure in figures),
            class_="more" if index >= _ROWS_SHOWN else None,
        )
        for index, (name, figures) in enumerate(paper.items())
    ]
    switch = tag("label", Markup('<input type="checkbox">'), f"all {len(rows)}") if len(rows) > _ROWS_SHOWN else None
    heading = tag("th", "The paper's figures, on the authors' charts", switch, colspan=width + 1, class_="source")
    return tag("tbody", tag("tr", heading), rows, class_="paper")
