"""The groups that charts are compared in: failure modes (the paper's section 5.6) and table sizes (section 5.3)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import median_low

from exchart.core.dates import month_number, parse_dates
from exchart.core.numbers import parse_number
from exchart.scoring.truth import Truth, are_points

FAILURE_MODES = {
    "sudden_change": "a spike or drop in a line",
    "large_slice": "a pie slice over 50%",
    "near_origin": "a radar value near the centre",
    "zero_bar": "a bar of zero height",
    "large_magnitude": "values over 100,000",
}

# A step is sudden when it spans this share of the chart's range, and is this many times its line's usual step.
SUDDEN_SHARE = 0.4
SUDDEN_TIMES = 3
# A table does not say where the innermost ring lies. Most webs have about five.
INNER_RING = 0.2
LARGE_MAGNITUDE = 1e5


def failure_modes(table_csv: str | Truth, chart_type: str) -> list[str]:
    """Those of `FAILURE_MODES` that a chart invites, judged by its true table alone."""
    truth = table_csv if isinstance(table_csv, Truth) else Truth.of(table_csv, chart_type)
    kind = chart_type.casefold()
    numbers = [value.number for value in truth.values]
    largest = max(map(abs, numbers))
    found = {
        "sudden_change": "line" in kind and _has_sudden_change(_lines(truth)),
        "large_slice": "pie" in kind and max(numbers) > sum(numbers) / 2 * (1 + 1e-9),
        "near_origin": "radar" in kind and min(numbers) < INNER_RING * largest,
        "zero_bar": "bar" in kind and 0 in numbers,
        "large_magnitude": largest > LARGE_MAGNITUDE,
    }
    return [mode for mode in FAILURE_MODES if found[mode]]


def size_classes(chart_types: Sequence[str], value_counts: Sequence[int]) -> list[str]:
    """`smaller` or `larger` for each chart: a type's charts, sorted by size, are cut where half its values lie."""
    by_type = defaultdict(list)
    for index, (kind, count) in enumerate(zip(chart_types, value_counts, strict=True)):
        by_type[kind].append((count, index))
    classes = ["smaller"] * len(chart_types)
    for charts in by_type.values():
        charts.sort()
        totals = list(accumulate(count for count, _ in charts))
        gaps = [abs(2 * total - totals[-1]) for total in totals]
        for _, index in charts[gaps.index(min(gaps)) + 1 :]:
            classes[index] = "larger"
    return classes


def balanced_sample(chart_types: Sequence[str], count: int | None) -> list[int]:
    """The indices of so many charts. The types take turns to give their next one, each for as long as it has one."""
    taken, turns = Counter[str](), []
    for index, kind in enumerate(chart_types):
        taken[kind] += 1
        turns.append((taken[kind], kind, index))
    return [index for _, _, index in sorted(turns)[:count]]


def _lines(truth: Truth) -> list[list[float]]:
    header = truth.rows[0]
    lines: dict[object, list[float]] = defaultdict(list)
    if are_points(header[truth.labelled :]):
        y = [name.casefold() for name in header].index("y")
        for value in truth.values:
            if value.column == y:
                lines[truth.labelled and truth.rows[value.row][0]].append(value.number)
    else:
        down = _series_run_down(truth)
        for value in truth.values:
            lines[value.column if down else value.row].append(value.number)
    return list(lines.values())


def _series_run_down(truth: Truth) -> bool:
    """The paper's layout may lie either way round. A line's categories are mostly times, and outnumber its series."""
    header, *body = truth.rows
    if (heading := header[0].casefold()) in ("category", "series"):
        return heading == "category"
    down, across = [row[0] for row in body], header[truth.labelled :]
    if truth.labelled and len(across) > 1 and len(down) > 1 and _are_times(down) != _are_times(across):
        return _are_times(down)
    return len(down) > len(across)


def _are_times(labels: list[str]) -> bool:
    return all(parse_number(label) or month_number(label) for label in labels) or None not in parse_dates(labels)


def _has_sudden_change(lines: list[list[float]]) -> bool:
    span = max(map(max, lines), default=0) - min(map(min, lines), default=0)
    for line in lines:
        steps = sorted(abs(after - before) for before, after in pairwise(line))
        if len(steps) > 1 and steps[-1] > max(SUDDEN_SHARE * span, SUDDEN_TIMES * median_low(steps[:-1])):
            return True
    return False
