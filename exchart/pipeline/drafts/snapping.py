"""From a model's estimates and the reader's marks to the marks of the result."""

from collections.abc import Sequence

import numpy as np

from exchart.core.chart import Chart, Mark, Stated
from exchart.pipeline.drafts.estimates import Estimate
from exchart.pipeline.drafts.evidence import Comparison, believed
from exchart.pipeline.drafts.pairing import Pairing
from exchart.pipeline.drafts.placing import CORNER

NO_MARK = "no mark was found for the model's value"
ELSEWHERE = "the model's value was kept, as its mark was not read with certainty"
FAR_OFF = "the measured value is far from the model's"
OTHER_SERIES = "its marker looks like one of another series"
LEFT_BLANK = "the model gave no value, so this one is only measured"


def snapped(estimates: Sequence[Estimate], pairing: Pairing, reading: Chart, doubtful: bool) -> list[Mark | None]:
    """A mark for each estimate that has a value. `doubtful` says that the reading as a whole may be wrong."""
    marks = [
        kept(one, found and found[1], ELSEWHERE if found else NO_MARK)
        for one, found in zip(estimates, pairing.marks, strict=True)
    ]
    pairs = {i: (reading.series[found[0]], found[1]) for i, found in enumerate(pairing.marks) if found}
    for i in [i for i in pairs if estimates[i].value is None]:
        mark = pairs.pop(i)[1]
        # A line is also drawn across a category where it has no value.
        if not doubtful and reading.kind != "line":
            marks[i] = _for(estimates[i], mark).but(doubt=mark.doubt or LEFT_BLANK)
    if not pairs:
        return marks
    # Which points of a curve are its data is the reader's guess.
    guessed = reading.kind == "line" and any(one.x_cell for one in estimates)
    doubted = np.array([doubtful or guessed or bool(mark.doubt) for _, mark in pairs.values()])
    values = Comparison(
        np.array([estimates[i].value for i in pairs], float),
        np.array([reading.value(*both) for both in pairs.values()], float),
        np.array([reading.uncertainty(one, mark.but(stated=None)) for one, mark in pairs.values()], float),
        reading.value_axis(reading.series[0]),
        printed=sum(bool(mark.stated) for _, mark in pairs.values()) > len(pairs) / 2,
    )
    xs = _xs([estimates[i] for i in pairs], [mark for _, mark in pairs.values()], reading)
    series = np.array([estimates[i].series for i in pairs])
    taken = believed(values, doubted, series) & (believed(xs, doubted, series) if xs else True)
    confirmed, x_confirmed = values.confirmed, xs.confirmed if xs else np.ones(len(pairs), bool)
    wild = values.wild | (xs.wild if xs else False)
    for k, (i, (_, mark)) in enumerate(pairs.items()):
        if taken[k]:
            measured = _measured(estimates[i], mark, confirmed[k], x_confirmed[k], wild[k])
            marks[i] = measured.but(doubt=OTHER_SERIES) if i in pairing.strays else measured
    return marks


def kept(estimate: Estimate, mark: Mark | None, doubt: str) -> Mark | None:
    """The model's own value, which has yet to be moved to its place."""
    if estimate.value is None:
        return None
    x = None if estimate.x is None else Stated(value=estimate.x, source="model")
    stated = Stated(value=estimate.value, source="model")
    # Error bars belong to the mark that was measured, and would not lie around the model's value.
    bare = (mark or Mark(at=CORNER)).but(x_error=None, y_error=None)
    return _for(estimate, bare).but(stated=stated, x_stated=x, doubt=doubt)


def _xs(estimates: Sequence[Estimate], marks: Sequence[Mark], reading: Chart) -> Comparison | None:
    if not (axis := reading.position_axis) or not any(one.x_cell for one in estimates):
        return None
    measured = np.array([axis.value_at(mark.at) for mark in marks])
    uncertainty = [mark.uncertainty * axis.per_pixel(x) for mark, x in zip(marks, measured, strict=True)]
    return Comparison(np.array([one.x for one in estimates], float), measured, np.array(uncertainty), axis)


def _measured(estimate: Estimate, mark: Mark, confirmed: bool, x_confirmed: bool, wild: bool) -> Mark:
    """A number that is printed on the chart is better than any estimate."""
    mark = _for(estimate, mark)
    if confirmed and not mark.stated and estimate.value is not None:
        mark = mark.but(stated=Stated(value=estimate.value, source="confirmed"))
    if estimate.x is not None and (x_confirmed or not estimate.x_cell):
        mark = mark.but(x_stated=Stated(value=estimate.x, source="confirmed"))
    return mark.but(doubt="" if confirmed and x_confirmed else FAR_OFF if wild else mark.doubt)


def _for(estimate: Estimate, mark: Mark) -> Mark:
    return mark.but(category=estimate.category, cell=estimate.cell, x_cell=estimate.x_cell)
