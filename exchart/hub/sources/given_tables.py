"""The table that comes with a real image, in our layouts or the paper's."""

import math
import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Kind
from exchart.core.numbers import parse_numbers
from exchart.core.record import Floats
from exchart.core.template import LABEL_HEADINGS, SERIES_HEADINGS
from exchart.formats.answers import Rows
from exchart.formats.true_tables import as_on_ticks, numbers_in, rectangle
from exchart.hub.sources.sketch import one_line
from exchart.hub.sources.skipping import UnusableSourceError
from exchart.synth.spec import Data

OVER_LABELS = ("", *LABEL_HEADINGS)
# Percentages that were rounded, or measured by hand, add up to 100 within so much.
PERCENT_SLACK = 3


def data_of(rows: Rows, kind: Kind) -> Data:
    header, *body = (list(map(one_line, row)) for row in rectangle(rows))
    if kind == "scatter":
        return _scatter(header, body)
    names, categories, cells = _grid(header, body)
    _check_labels(names)
    _check_labels(categories, totals=kind != "pie")
    values = _numbers([text for row in cells for text in row]).reshape(len(names), -1)
    if kind != "pie":
        return Data(kind, ("",) if names == ["value"] else tuple(names), tuple(values), tuple(categories))
    if len(names) > 1 or not (values >= 0).all() or not values.any():
        raise UnusableSourceError("a pie's table needs one value for each wedge, and none below zero")
    # A pie shows shares alone, so amounts could not be read from it.
    shares = values[0] if abs(values.sum() - 100) <= PERCENT_SLACK else (100 * values[0] / values.sum()).round(4)
    return Data("pie", ("",), (shares,), tuple(categories))


def _check_labels(labels: list[str], totals: bool = True) -> None:
    """A bar or a line may well show a total, but a wedge or a cloud of points cannot."""
    seen = set()
    for label in labels:
        plain = unicodedata.normalize("NFKC", label).casefold().rstrip(".")
        if not label and len(labels) > 1:
            raise UnusableSourceError("its table has a row or a column without a label")
        if plain in seen:
            raise UnusableSourceError(f'its table has the label "{label}" twice, or in two spellings')
        if plain == "total" and not totals:
            raise UnusableSourceError(f'its table has a "{label}" that such a chart does not show; take it out')
        seen.add(plain)


def _grid(header: list[str], body: Rows) -> tuple[list[str], list[str], Rows]:
    """The names, the categories, and a row of cells for each name."""
    headings, labels = [text.casefold() for text in header], [row[0] for row in body]
    if headings[0] in SERIES_HEADINGS and headings[1:] == ["x", "y"]:
        cells = {(name, x): y for name, x, y in body}
        if len(cells) < len(body):
            raise UnusableSourceError("its table gives a series two values at one x")
        names, xs = list(dict.fromkeys(labels)), list(dict.fromkeys(row[1] for row in body))
        if None not in (numbers := parse_numbers(xs)):
            xs = [x for _, x in sorted(zip([n.value for n in numbers if n], xs, strict=True))]
        return names, xs, [[cells.get((name, x), "") for x in xs] for name in names]
    if len(body) == 1 and headings[0] not in OVER_LABELS and None not in parse_numbers(labels):
        return [""], header, body
    if headings[0] in SERIES_HEADINGS and (len(header) > 2 or len(body) == 1):
        return labels, header[1:], [row[1:] for row in body]
    return header[1:], labels, [[row[column] for row in body] for column in range(1, len(header))]


def _scatter(header: list[str], body: Rows) -> Data:
    headings = [text.casefold() for text in header]
    axes = [re.split(r"[\s_-]", text)[-1] for text in headings]
    if len(header) > 2 and axes == ["x", "y"] * (len(header) // 2):
        pairs = range(0, len(header), 2)
        body = [[header[j][:-1].strip(" _-"), *row[j : j + 2]] for j in pairs for row in body if any(row[j : j + 2])]
    elif len(header) == 2:
        body = [["", *(row[::-1] if headings == ["y", "x"] else row)] for row in body]
    elif len(header) == 3 and {"x", "y"} < set(headings):
        x, y = headings.index("x"), headings.index("y")
        body = [[row[3 - x - y], row[x], row[y]] for row in body]
    elif len(header) != 3 or (headings[0] not in OVER_LABELS and None not in parse_numbers([r[0] for r in body])):
        raise UnusableSourceError("a scatter chart's table needs the columns `x,y` or `series,x,y`")
    labels = np.array([row[0] for row in body])
    xs, ys = (_numbers([row[column] for row in body]) for column in (1, 2))
    if np.isnan(xs + ys).any():
        raise UnusableSourceError("a point in its table lacks its x or its y")
    names = list(dict.fromkeys(row[0] for row in body))
    _check_labels(names, totals=False)
    values, positions = (tuple(column[labels == name] for name in names) for column in (ys, xs))
    return Data("scatter", ("",) if names == ["value"] else tuple(names), values, xs=positions)


def _numbers(texts: Sequence[str]) -> Floats:
    """An absent mark is nan."""
    numbers = numbers_in(texts)
    if not any(numbers):
        raise UnusableSourceError("its table has no values")
    if len({number.factor for number in numbers if number and number.value}) > 1:
        raise UnusableSourceError("its table mixes suffixes such as K and M; write every value in the ticks' unit")
    return np.array([as_on_ticks(number) if number else math.nan for number in numbers])
