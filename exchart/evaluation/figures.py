"""A system's figures: chart by chart, and over groups of charts with bootstrap intervals."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from exchart.evaluation.answers import Answer, System, Task
from exchart.evaluation.cases import Case
from exchart.scoring.mappings import mapping_similarity
from exchart.scoring.number_sets import number_similarity
from exchart.scoring.pairing import loose_tables
from exchart.scoring.percentages import Errors, chart_errors
from exchart.scoring.structure import VERDICTS, Verdict, structure_of

RESAMPLES = 1000
QUARTERS = ("initial", "early", "late", "final")
# Resamples are drawn this many at a time, which bounds their memory.
_BATCH = 50

GROUPINGS: dict[str, Callable[[Case, Answer], Iterable[str]]] = {
    "type": lambda case, _: [case.chart_type],
    "size": lambda case, _: [case.size],
    "source": lambda case, _: [case.source],
    "failure_mode": lambda case, _: case.failure_modes or ["none"],
    "variant": lambda case, _: [case.variant and f"{case.chart_type}: {case.variant}"],
    "augmentation": lambda case, _: case.augmentations,
    "status": lambda _, answer: [answer.status],
}

# What one chart adds to each figure's numerator and denominator.
Shares = dict[str, tuple[float, float]]


@dataclass(frozen=True)
class Estimate:
    """In percent, with its 95% interval. One chart gives no interval."""

    value: float
    low: float | None
    high: float | None

    @property
    def interval(self) -> str:
        return "" if self.low is None else f"{self.low:.2f}–{self.high:.2f}"


@dataclass(frozen=True)
class Group:
    charts: int
    values: int
    figures: dict[str, Estimate]


@dataclass(frozen=True)
class ChartScore:
    """In percent."""

    id: str
    chart_type: str
    well_formed: bool
    adaptive_mape: float
    # Each value's, row by row.
    errors: list[float]
    rnss: float
    rms: float
    structure: Verdict | None
    status: str
    reason: str
    variant: str
    size: str
    source: str
    failure_modes: tuple[str, ...]
    augmentations: tuple[str, ...]


@dataclass(frozen=True)
class Scores:
    name: str
    identity: str
    # None when nothing could be scored.
    overall: Group | None
    by: dict[str, dict[str, Group]]
    # The share of charts with each verdict.
    structure: Group | None
    # Section 4.2: each way of asking, all over the same charts.
    conditions: dict[Task, Group]
    # The reasons, by chart id. Only the second are in the figures.
    not_scored: dict[Task, dict[str, str]]
    faults: dict[Task, dict[str, str]]
    charts: list[ChartScore]


def score(system: System, cases: Sequence[Case]) -> Scores:
    scored = {
        task: {name: answer for name, answer in answers.items() if answer.scored}
        for task, answers in system.answers.items()
    }
    blind = scored.pop("structure", {})
    verdicts = {case.id: structure_of(blind[case.id].response, case.truth) for case in cases if case.id in blind}
    charts, overall = [], []
    members: dict[str, dict[str, list[Shares]]] = {grouping: defaultdict(list) for grouping in GROUPINGS}
    for case in cases:
        if answer := scored["template"].get(case.id):
            chart, shares = _chart_score(case, answer, verdicts.get(case.id))
            charts.append(chart)
            overall.append(shares)
            for grouping, names in GROUPINGS.items():
                for name in filter(None, names(case, answer)):
                    members[grouping][name].append(shares)
    by = {grouping: {name: _group(one[name]) for name in sorted(one)} for grouping, one in members.items()}
    kinds: list[Shares] = [{name: (float(name == verdict), 1.0) for name in VERDICTS} for verdict in verdicts.values()]
    return Scores(
        system.name,
        system.identity,
        _group(overall) if overall else None,
        by,
        _group(kinds) if kinds else None,
        _conditions(scored, cases),
        _faults(system, scored=False),
        _faults(system, scored=True),
        charts,
    )


def group_names(systems: Sequence[Scores], grouping: str, first: Sequence[str] = ()) -> list[str]:
    """Those that any system has: in the order of `first`, and then the rest."""
    names = {name for system in systems for name in system.by[grouping]}
    return [name for name in first if name in names] + sorted(names - set(first))


def _chart_score(case: Case, answer: Answer, verdict: Verdict | None) -> tuple[ChartScore, Shares]:
    errors, tables = chart_errors(answer.response, case.truth), loose_tables(answer.response, case.table)
    rnss, rms = number_similarity(*tables), mapping_similarity(*tables).f1
    each = [round(100 * error, 4) for error in errors.adaptive]
    chart = ChartScore(
        id=case.id,
        chart_type=case.chart_type,
        well_formed=errors.well_formed,
        adaptive_mape=100 * sum(errors.adaptive) / len(each),
        errors=each,
        rnss=100 * rnss,
        rms=100 * rms,
        structure=verdict,
        status=answer.status,
        reason=answer.fault or answer.reason,
        variant=case.variant,
        size=case.size,
        source=case.source,
        failure_modes=case.failure_modes,
        augmentations=case.augmentations,
    )
    shares = _error_shares(errors) | {"rnss": (rnss, 1), "rms": (rms, 1)}
    for quarter, name in enumerate(QUARTERS):
        part = [error for place, error in enumerate(errors.adaptive) if 4 * place // len(each) == quarter]
        shares[name] = (sum(part), len(part))
    return chart, shares


def _error_shares(errors: Errors) -> Shares:
    return {
        "adaptive_mape": (sum(errors.adaptive), len(errors.adaptive)),
        "format_success_rate": (errors.well_formed, 1),
        "mape": (sum(errors.plain), len(errors.plain)),
    }


def _conditions(scored: Mapping[Task, Mapping[str, Answer]], cases: Sequence[Case]) -> dict[Task, Group]:
    common = [case for case in cases if all(case.id in answers for answers in scored.values())]
    return {
        task: _group([_error_shares(chart_errors(answers[case.id].response, case.truth)) for case in common])
        for task, answers in scored.items()
        if common and len(scored) > 1
    }


def _faults(system: System, scored: bool) -> dict[Task, dict[str, str]]:
    faults = {
        task: {name: answer.fault for name, answer in answers.items() if answer.fault and answer.scored == scored}
        for task, answers in system.answers.items()
    }
    return {task: reasons for task, reasons in faults.items() if reasons}


def _group(charts: Sequence[Shares]) -> Group:
    """Whole charts are resampled, since the errors within one are not independent."""
    names, count = list(charts[0]), len(charts)
    shares = np.array([[part for pair in chart.values() for part in pair] for chart in charts], float)
    rng = np.random.default_rng(0)
    sums = []
    for _ in range(RESAMPLES // _BATCH):
        draws = rng.integers(count, size=(_BATCH, count)) + count * np.arange(_BATCH)[:, None]
        sums.append(np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape).astype(float) @ shares)
    resampled = np.vstack(sums).reshape(RESAMPLES, -1, 2)
    totals = dict(zip(names, shares.sum(axis=0).reshape(-1, 2).tolist(), strict=True))
    figures = {}
    for column, (name, (top, bottom)) in enumerate(totals.items()):
        if bottom:
            tops, bottoms = resampled[resampled[:, column, 1] > 0, column].T
            low, high = np.percentile(100 * tops / bottoms, [2.5, 97.5]).tolist() if count > 1 else (None, None)
            figures[name] = Estimate(100 * top / bottom, low, high)
    return Group(count, int(totals.get("adaptive_mape", (0, 0))[1]), figures)
