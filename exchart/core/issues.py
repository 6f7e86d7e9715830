"""An issue is one reason to doubt a chart. Programs go by its code, and people by its text."""

from collections.abc import Iterable
from typing import Literal, Self

from exchart.core.record import Move, Point, Record

Code = Literal[
    # There is no table.
    "no chart",
    "not read",
    "unreadable",
    # A step of the reading was unsure.
    "kind",
    "axis",
    "second axis",
    "categories",
    "names",
    "series",
    "error bars",
    # It sums up the `doubt` of single marks.
    "marks",
    # The table does not explain the figure.
    "unexplained ink",
    "missing ink",
    "unused text",
    "law",
    "disagreement",
    "low confidence",
    # It comes from elsewhere than the figure.
    "template",
    "blanks",
    "file",
    "model",
    "edited",
    "other",
]


class Issue(Record):
    code: Code
    # A sentence.
    text: str
    # The top left and bottom right corners of what it points at, if that is one place in the picture.
    region: tuple[Point, Point] | None = None
    # How much of the chart it puts in doubt, from 0 to 1.
    score: float = 1

    def moved(self, move: Move) -> Self:
        return self.but(region=self.region and (move(self.region[0]), move(self.region[1])))


def sentence(reason: str) -> str:
    return reason.removesuffix(".") + "."


def noted(code: Code, *reasons: str) -> tuple[Issue, ...]:
    """An issue for each reason that is not empty, as a sentence."""
    return tuple(Issue(code=code, text=sentence(reason)) for reason in reasons if reason)


def each_once(issues: Iterable[Issue]) -> tuple[Issue, ...]:
    return tuple(dict.fromkeys(issues))
