"""All that speaks for a chart or against it: as issues that point at their places, and as numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from exchart.core.chart import Chart
from exchart.core.issues import Issue
from exchart.core.record import Point
from exchart.core.rects import Rect
from exchart.reader.interpret.doubts import place_name
from exchart.reader.interpret.labels import SAME_NAME, likeness, quoted
from exchart.reader.interpret.notes.guides import FIT
from exchart.reader.verify.agreement import Agreement
from exchart.reader.verify.colours import colours_of, miscoloured, misnamed
from exchart.reader.verify.ink import Blot, under_legend, undrawn, unexplained
from exchart.reader.verify.laws import broken_laws, lost_signs, misfit_of, off_scale, pointing, straight_axes
from exchart.reader.verify.omissions import omissions
from exchart.reader.verify.overlaps import overlaps
from exchart.reader.verify.reference import Reference
from exchart.reader.verify.spelling import misspellings

# Strokes that are left over are worth a word from this share of the ink.
NOTABLE = 0.01
# From this likeness two readings of a name differ only in a letter or so.
MISREAD = 0.8


@dataclass(frozen=True)
class Evidence:
    # Those that the verifier has found, besides the chart's own.
    issues: tuple[Issue, ...]
    # What the confidence is worked out from. One that is missing is 0.
    features: dict[str, float]
    unexplained: tuple[tuple[Point, Point], ...] = field(default=())

    def among(self, others: Sequence[Agreement]) -> "Evidence":
        """With what other readings of the picture say."""
        if not others:
            return self
        whole, best = [one.is_whole for one in others], max(others, key=lambda one: one.marks)
        features = {
            "read again": 1.0,
            "some agree": float(any(whole)),
            "share that agree": float(np.mean(whole)),
            "marks that differ": math.sqrt(1 - best.marks),
            "names differ": float(np.mean([not one.names for one in others])),
            "wording differs": float(np.mean([1 - one.wording for one in others])),
        }
        issues = []
        if not any(whole):
            place, text = best.place, "a second reading of the picture gives another table."
            issues.append(Issue(code="disagreement", text=text, region=place and (place, place), score=1 - best.marks))
        elif max(one.wording for one in others) < MISREAD:
            issues.append(Issue(code="names", text="a second reading of the picture gives other names."))
        elif not any(one.names for one in others):
            issues.append(Issue(code="disagreement", text="a second reading of the picture spells a name otherwise."))
        return Evidence((*self.issues, *issues), self.features | features, self.unexplained)


def evidence_of(chart: Chart, reference: Reference | None) -> Evidence:
    """Without a reference, as for a chart that is its file's own paths, the chart alone is judged."""
    issues, features = [*broken_laws(chart), *off_scale(chart)], _traits(chart)
    features["broken law"] = float(bool(issues))
    if reference is None:
        return Evidence(tuple(issues), features, chart.unexplained)
    blots, missing, colours = unexplained(reference, chart), undrawn(reference, chart), colours_of(reference, chart)
    strays, swapped = list(miscoloured(reference, chart, colours)), list(misnamed(reference, chart, colours))
    unused, count = list(_unused_keys(chart, reference)), max(sum(len(one.marks) for one in chart.series), 1)
    issues += (*lost_signs(chart, reference.area), *_ink_issues(chart, blots, missing, count))
    issues += (*overlaps(reference, chart), *omissions(reference, chart), *misspellings(reference, chart))
    if hidden := under_legend(reference, chart):
        issues.append(pointing("marks", "a line ends at the legend, which may hide the rest of it.", hidden[0]))
    if strays:
        text = f"the mark {place_name(chart, strays[0])} has the colour of another series."
        issues.append(pointing("series", text, strays[0], score=len(strays) / count))
    for keys, text in ((swapped, "the keys of {} fit each other's marks better."), (unused, "{} names no series.")):
        if keys:
            corners = [corner for _, key in keys for corner in (key[:2], key[2:])]
            code = "names" if keys is swapped else "unused text"
            issues.append(pointing(code, text.format(quoted([name for name, _ in keys])), *corners))  # type: ignore[arg-type]
    usual = np.array([np.nanmedian(own, axis=0) for own in colours.values()]).reshape(-1, 3)
    features |= {
        "ink left": math.log1p(20 * min(sum(blot.share for blot in blots), 2)),
        "coloured ink left": math.log1p(20 * min(sum(blot.share for blot in blots if blot.is_tinted), 2)),
        "any ink left": float(bool(blots)),
        "solid ink left": float(any(blot.is_solid for blot in blots)),
        "any mark undrawn": float(bool(missing)),
        "marks undrawn": math.sqrt(min(len(missing) / count, 1)),
        "miscoloured": float(bool(strays)),
        "misnamed": float(bool(swapped)),
        "key unused": float(bool(unused)),
        "series in greys": float(len(usual) > 1 and np.ptp(usual, axis=1).max() < 30),
    }
    return Evidence(tuple(issues), features, tuple(blot.region for blot in blots))


def _ink_issues(chart: Chart, blots: list[Blot], missing: list[Point], count: int) -> Iterator[Issue]:
    share = sum(blot.share for blot in blots)
    if shown := [blot for blot in blots if blot.is_solid or blot.is_tinted or share > NOTABLE] or blots[:1]:
        place = place_name(chart, Rect(*shown[0].region[0], *shown[0].region[1]).centre)
        text = f"something that is drawn {place} is not in the table."
        yield Issue(code="unexplained ink", text=text, region=shown[0].region, score=min(share, 1))
    if missing:
        more = f", nor for {len(missing) - 1} more" * (len(missing) > 1)
        text = f"nothing is drawn for the value {place_name(chart, missing[0])}{more}."
        yield pointing("missing ink", text, missing[0], score=min(len(missing) / count, 1))


def _unused_keys(chart: Chart, reference: Reference) -> Iterator[tuple[str, Rect]]:
    names = [*(one.name for one in chart.series if one.marks), *(one.name for one in chart.guides), *chart.categories]
    # A legend may only class the bars of one series, and a template may call the series otherwise.
    if (
        reference.keys
        and any(one.name for one in chart.series)
        and not (chart.sizes or chart.colours or chart.template)
    ):
        alike = likeness([name for name, _ in reference.keys], names).max(axis=1)
        unused = (key for key, own in zip(reference.keys, alike, strict=True) if own < SAME_NAME)
        yield from (key for key in unused if not FIT.search(key[0]))


def _traits(chart: Chart) -> dict[str, float]:
    """The reader's own doubts, and what makes a chart hard or easy."""
    marks = [mark for series in chart.series for mark in series.marks]
    misses = [miss for axis in straight_axes(chart).values() for miss in misfit_of(axis)]
    return {f"issue: {issue.code}": 1.0 for issue in chart.issues} | {
        "issues": math.log1p(len(chart.issues)),
        "marks in doubt": math.sqrt(sum(bool(mark.doubt) for mark in marks) / max(len(marks), 1)),
        "values printed": sum(bool(mark.stated) for mark in marks) / max(len(marks), 1),
        "ticks off their scale": min(100 * max(misses, default=0), 2),
        "marks": math.log10(min(len(marks), 300) + 1) - 1,
        "series": math.log(max(len(chart.series), 1)),
        "error bars": float(chart.has_error_bars),
        "samples": float(any(mark.samples for mark in marks)),
        f"kind: {chart.kind}": 1.0,
    }
