"""The rows of the long layout that a drawn chart should give, and the first way in which a table differs from them."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from exchart.core.table import Entry, Table

COLOURS = ("#1b6ca8", "#d1495b", "#2e933c", "#e09f3e", "#7b4b94")


class Row(NamedTuple):
    value: float
    # Each is its series or its category.
    labels: tuple[str, ...] = ()
    statistic: str | None = None
    low: float | None = None
    high: float | None = None
    x: float | None = None
    n: int | None = None


@dataclass(frozen=True)
class Truth:
    rows: list[Row]
    # A tool may add vertices along a curve, so that its plain rows are not counted.
    is_curve: bool = False

    def fault(self, long: Table, tolerance: float = 0.005) -> str:
        """Empty if there is none. The tolerance is a share of the range of each statistic's true values and of x."""
        left = [dict(zip(long.header, row, strict=True)) for row in long.rows]
        for statistic, count in Counter(row.statistic for row in self.rows).items():
            own = [row for row in self.rows if row.statistic == statistic]
            like = own if statistic in ("at risk", "weight", "colour") else self.rows
            like = [row for row in like if like is own or row.statistic not in ("at risk", "weight", "colour")]
            slack = tolerance * _range([end for row in like for end in (row.value, row.low, row.high)])
            x_slack = tolerance * _range([row.x for row in self.rows])
            given = [row for row in left if row["statistic"] == statistic]
            if len(given) != count and not (self.is_curve and statistic is None):
                return f"{len(given)} rows of {statistic or 'values'} for {count}"
            for row in own:
                if not any(_fits(row, one, slack, x_slack) for one in given):
                    return f"no row for {row}"
            for one in given if not (self.is_curve and statistic is None) else ():
                if not any(_fits(row, one, slack, x_slack) for row in own):
                    return f"a {statistic or 'value'} of {one['value']} that is not drawn"
        surplus = {row["statistic"] for row in left} - {row.statistic for row in self.rows} - {"outlier"}
        return f"rows of {surplus.pop() or 'values'}, of which there are none" if surplus else ""


def _range(numbers: list[float | None]) -> float:
    known = [number for number in numbers if number is not None]
    return max(known, default=0) - min(known, default=0)


def _fits(row: Row, given: dict[str, Entry], slack: float, x_slack: float) -> bool:
    def near(true: float | None, entry: Entry, slack: float) -> bool:
        return entry is None if true is None else entry is not None and abs(float(entry) - true) <= slack + 1e-9

    return (
        set(row.labels) <= {given["series"], given["category"]}
        and all(near(getattr(row, name), given[name], slack) for name in ("value", "low", "high"))
        and (row.x is None or near(row.x, given["category"] if given["x"] is None else given["x"], x_slack))
        and row.n in (None, given["n"])
    )
