"""What authors add to a plot that is not data: fits, reference lines, brackets, arrows, periods and labels."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from exchart.core.record import Floats
from exchart.synth.chance import between, often, pick
from exchart.synth.journal.bars import SIGNIFICANCE
from exchart.synth.spec import Ruler
from exchart.synth.tools.plan import LETTER_WIDTH, Label, Plan, Series, Stroke, Style
from exchart.synth.vocabulary import Vocabulary


def share_at(ruler: Ruler, value: float) -> float:
    first, last, own = (
        np.log([ruler.first, ruler.last, value]) if ruler.scale == "log" else (ruler.first, ruler.last, value)
    )
    return float((own - first) / (last - first))


def value_at(ruler: Ruler, share: float) -> float:
    if ruler.scale == "log":
        return float(ruler.first * (ruler.last / ruler.first) ** share)
    return ruler.first + share * (ruler.last - ruler.first)


def headroom(style: Style, tags: set[str]) -> float:
    """The share of the value axis that notes and a legend need beyond the data."""
    if "horizontal" in tags:
        return 4 * style.font_size / style.width * ("printed" in tags)
    lines = 1.8 * ("printed" in tags) + 3.6 * (not tags.isdisjoint({"bracket", "arrow"}))
    lines += (style.legend_height / style.font_size + 0.8) * (style.legend == "inside")
    return lines * style.font_size / style.height


def peaks(series: Series) -> Floats:
    """How high each mark reaches, with its error bar or its outliers."""
    if series.samples is not None:
        return np.asarray(series.samples.max(axis=1))
    return series.tops if series.ends is None else series.ends[1]


def with_notes(rng: Generator, plan: Plan, words: Vocabulary) -> Plan:
    series, style, tags, along, axis = plan.series, plan.style, plan.tags, plan.along, plan.value_axis
    if plan.kind in ("pie", "radar"):
        return plan

    def above(value: float, lines: float) -> float:
        return value_at(axis, share_at(axis, value) + lines * style.font_size / plan.xy(style.width, style.height)[1])

    strokes, labels, period = [], [], None
    top = max(max(peaks(one).max(), 0 if one.shape == "bar" else -np.inf) for one in series)
    if "bubbles" in tags or style.legend == "direct":
        letters = max(len(one.name) for one in series) if style.legend == "direct" else 0
        room = (letters * LETTER_WIDTH + 2) * style.font_size / style.width
        along = replace(along, first=value_at(along, -room * (not letters)), last=value_at(along, 1 / (1 - room)))
    for one in series:
        if style.legend == "direct":
            place = value_at(along, share_at(along, one.places[-1]) + 0.02)
            labels.append(Label(place, one.values[-1], one.name, True, one.colour))
        if "printed" in tags:
            marks = zip(one.centres, peaks(one), one.values, strict=True)
            labels += [Label(place, above(peak, 0.4), f"{value:g}", plan.horizontal) for place, peak, value in marks]
        if "fit-line" in tags:
            places = np.linspace(one.places.min(), one.places.max(), pick(rng, [12, 80]))
            values = np.polynomial.Polynomial.fit(one.places, one.values, pick(rng, [1, 1, 2]))(places)
            inside = np.array([0 < share_at(axis, value) < 1 for value in values])
            if inside.all():
                strokes.append(Stroke(tuple(places), tuple(values), one.colour, pick(rng, [0, 0, 1])))
    if "rule" in tags:
        level = float(np.mean(series[0].values))
        strokes.append(Stroke((along.first, along.last), (level, level), dash=between(rng, 1, 2)))
    if "bracket" in tags:
        left, right = np.sort(rng.choice(np.concatenate([one.centres for one in series]), 2, replace=False))
        foot, bar = above(top, 0.7), above(top, 1.3)
        strokes.append(Stroke((left, left, right, right), (foot, bar, bar, foot), "#000000"))
        labels.append(Label((left + right) / 2, above(top, 1.5), pick(rng, SIGNIFICANCE[-1][:-1])))
    if "arrow" in tags:
        index, start = int(series[0].values.argmax()), value_at(along, rng.uniform(0.35, 0.65))
        tip = above(series[0].values[index], 0.5)
        strokes.append(Stroke((start, series[0].places[index]), (above(top, 1.9), tip), is_arrow=True))
        labels.append(Label(start, above(top, 2.1), words.names(1)[0], colour=pick(rng, ["#000000", "#b02020"])))
    if "period" in tags:
        start = rng.uniform(0.1, 0.6)
        period = value_at(along, start), value_at(along, start + rng.uniform(0.06, 0.25) * (1 + often(rng, 0.2) / 2))
    return replace(plan, along=along, strokes=tuple(strokes), labels=tuple(labels), period=period)
