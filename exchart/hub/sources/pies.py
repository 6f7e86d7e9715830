"""The interpreter's pie, checked against the wedges that were drawn, and their names without values."""

import math
import re
from itertools import zip_longest

import numpy as np

from exchart.core.chart import Chart
from exchart.core.numbers import parse_number
from exchart.core.record import Floats
from exchart.hub.sources.scales import SAME_PLACE
from exchart.hub.sources.scene import interpreted
from exchart.hub.sources.sketch import Label, Sketch, Wedge, key_of, one_line
from exchart.hub.sources.skipping import NOT_EXACT, UnusableSourceError
from exchart.synth.spec import Data

NUMBER = re.compile(r"(?<![\w.,])[$€£¥]?\d(?:[\d,]*\d)?(?:\.\d+)?(?: ?%|[kKMB]\b|bn\b)?")
LETTER = re.compile(r"[^\W\d]")
# Of the radius. Text nearer to the middle than this is about the whole pie.
HUB = 0.25


def take_pie(sketch: Sketch) -> tuple[Data, Chart, dict[str, str]]:
    """Also what is left of each label and legend entry that names a wedge."""
    wedges = sketch.wedges
    shares = np.array([100 * (wedge.last - wedge.first) / math.tau for wedge in wedges]).round(4)
    if np.ptp([wedge.radius for wedge in wedges]) > SAME_PLACE or abs(shares.sum() - 100) > 0.01 or len(wedges) < 2:
        raise UnusableSourceError("its wedges do not make one whole pie")
    if not shares.all():
        raise UnusableSourceError("a wedge has no size; leave out the zero")
    legend = tuple(key.text if (key := key_of(wedge.look, sketch.keys)) else "" for wedge in wedges)
    rings = zip_longest(*([one.text for one in sketch.labels if is_at(one, wedge)] for wedge in wedges), fillvalue="")
    stripped = [(ring, without_values(ring, shares)) for ring in (legend, *rings)]
    naming = [(ring, left) for ring, left in stripped if len(set(filter(None, left))) == len(wedges)]
    if not naming:
        raise UnusableSourceError("neither labels nor a legend give each wedge a name of its own")
    categories = tuple(map(one_line, naming[0][1]))
    staying = [stripped[0], *(pair for pair in naming if pair[1] == naming[0][1] or LETTER.search("".join(pair[1])))]
    kept = {old: new for ring, left in staying for old, new in zip(ring, left, strict=True)}

    chart = interpreted(sketch)
    read = [chart.measured(series, mark) for series in chart.series for mark in series.marks]
    if chart.kind != "pie" or len(read) != len(shares) or not np.allclose(np.array(read), shares, rtol=0, atol=1e-4):
        raise UnusableSourceError(NOT_EXACT)
    chart = Chart(kind="pie", polar=chart.polar, categories=categories, series=chart.series)
    return Data("pie", ("",), (shares,), categories), chart, kept


def is_at(label: Label, wedge: Wedge) -> bool:
    x, y = np.subtract(label.at, wedge.apex)
    return (
        math.hypot(x, y) > HUB * wedge.radius and (math.atan2(y, x) - wedge.first) % math.tau < wedge.last - wedge.first
    )


def without_values(labels: tuple[str, ...], shares: Floats) -> tuple[str, ...]:
    """Numbers go where they give the wedges' sizes, and stay in names such as `Windows 10` or `18-24`."""
    found = [list(NUMBER.finditer(label)) for label in labels]
    doomed = [
        next((match for match in own if _is_share(match[0], share)), None)
        for own, share in zip(found, shares, strict=True)
    ]
    for place in (-1, 0) if all(found) and not any(doomed) else ():
        if _are_sizes([own[place][0] for own in found], shares):
            doomed = [own[place] for own in found]
    if not any(doomed):
        return labels
    return without_values(tuple(_cut(m) if m else label for label, m in zip(labels, doomed, strict=True)), shares)


def _is_share(text: str, share: float) -> bool:
    number = parse_number(text)
    return bool(number and number.unit == "%" and abs(number.value - share) <= max(number.step, 0.01))


def _are_sizes(texts: list[str], shares: Floats) -> bool:
    numbers = [number for text in texts if (number := parse_number(text))]
    sizes = np.array([number.value for number in numbers])
    # `Group 1, Group 2` and `2020, 2021` only count.
    if len(numbers) < len(texts) or not sizes.any() or (np.diff(sizes) == 1).all():
        return False
    slack = np.clip(100 * max(number.step for number in numbers) / sizes.sum(), 0.01, 2)
    return bool(np.abs(100 * sizes / sizes.sum() - shares).max() <= slack)


def _cut(number: re.Match[str]) -> str:
    """The label without this number, the brackets around it, or the unit after it."""
    before, after = number.string[: number.start()], number.string[number.end() :]
    opening, closing = re.search(r"[(\[][^()\[\]]*\Z", before), re.match(r"[^()\[\]]*[)\]]", after)
    if opening and closing:
        before, after = before[: opening.start()], after[closing.end() :]
    elif before.strip():
        after = re.sub(r"\A[^\n(\[\d]*", "", after)
    return (before.rstrip(" ") + after).strip(" \n:;,=|-–—·")
