"""What an evaluation found, and what a reader of its figures must know."""

import json
from collections import Counter
from dataclasses import dataclass, is_dataclass

import exchart
from exchart.evaluation import paper
from exchart.evaluation.cases import Dataset
from exchart.evaluation.figures import Scores, group_names

REBUILD = (
    "This benchmark is a rebuild by the paper's pipeline, not the authors' charts, and the built-in reader learnt from "
    "the same generator. The paper's figures were measured on other charts, and do not compare directly."
)
REAL_TOOLS = (
    "These charts were drawn by real tools from made-up data, and the built-in reader was developed on other charts "
    "from the same programs. The paper's figures were measured on the authors' charts, and do not compare directly."
)
OTHER_CHARTS = (
    "The paper's figures were measured on the authors' 3,600 charts, and compare directly only on those. Our "
    "exchart/bench is a rebuild, not their charts, and the built-in reader learnt from its generator."
)


@dataclass(frozen=True)
class Report:
    dataset: Dataset
    systems: list[Scores]

    @property
    def subject(self) -> str:
        dataset = self.dataset
        count = f"{len(dataset.cases):,}" + f" of {dataset.total:,}" * (len(dataset.cases) < dataset.total)
        values = sum(len(case.truth.values) for case in dataset.cases)
        return f"{dataset.name}, version {dataset.version}, {dataset.origin}: {count} charts, {values:,} values"

    @property
    def caveat(self) -> str:
        if not self.dataset.rebuild:
            return OTHER_CHARTS
        return REAL_TOOLS if self.dataset.has_vector_files else REBUILD

    @property
    def complete(self) -> bool:
        return not self.dataset.left_out and not any(system.not_scored for system in self.systems)

    def headline(self) -> list[str]:
        """The paper's table 4, as lines of text."""
        kinds = group_names(self.systems, "type", paper.TYPES)
        rows = []
        for figure, title in (("adaptive_mape", "Adaptive MAPE, %"), ("format_success_rate", "Format success, %")):
            rows += [[], [title, "charts", "all", "95% interval", *kinds]]
            for system in self.systems:
                groups = [system.overall, *map(system.by["type"].get, kinds)]
                first, *rest = (f"{group.figures[figure].value:.2f}" if group else "-" for group in groups)
                interval = system.overall.figures[figure].interval if system.overall else ""
                rows.append([system.name, str(len(system.charts)), first, interval.replace("–", "-"), *rest])
        widths = [max(map(len, column)) for column in zip(*filter(None, rows), strict=True)]
        lines = ([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])] if row else [] for row in rows)
        return [self.subject, *map("   ".join, lines), ""]

    def troubles(self) -> list[str]:
        """A line for each kind of gap in the figures, with its commonest reason."""
        lines = [_trouble("The dataset", "left out", self.dataset.left_out)] if self.dataset.left_out else []
        for system in self.systems:
            for outcome, by_task in (("not scored", system.not_scored), ("without a whole answer", system.faults)):
                for task, reasons in by_task.items():
                    lines.append(_trouble(system.name + f" ({task})" * (task != "template"), outcome, reasons))
        return lines

    def to_json(self) -> str:
        dataset = {**vars(self.dataset), "charts": len(self.dataset.cases)}
        del dataset["cases"]
        quoted = {name.lower(): table for name, table in vars(paper).items() if name.isupper()}
        content = {"exchart": exchart.__version__, "dataset": dataset, "note": self.caveat, "systems": self.systems}
        return json.dumps({**content, "paper": quoted}, default=_fields, allow_nan=False)


def _fields(record: object) -> dict[str, object]:
    assert is_dataclass(record)
    return vars(record)


def _trouble(who: str, outcome: str, reasons: dict[str, str]) -> str:
    commonest = Counter(reasons.values()).most_common(1)[0][0]
    example = next(name for name, reason in reasons.items() if reason == commonest)
    charts = "1 chart" if len(reasons) == 1 else f"{len(reasons):,} charts"
    return f"{who}: {charts} {outcome}, such as {example}: {commonest.rstrip('.')}."
