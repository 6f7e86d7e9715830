"""What each gesture does to a chart."""

from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from pydantic import Field, NonNegativeInt, ValidationError

from exchart.core.areas import MOST_POINTS, Area
from exchart.core.axes import Polar
from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.record import Floats, Record, first_fault
from exchart.core.rects import Rect
from exchart.review.edits import finished
from exchart.review.edits.calibration import missing_axes
from exchart.review.edits.categories import evenly_labelled, one_mark_a_cell
from exchart.review.edits.dots import gathered
from exchart.review.edits.names import rename_series
from exchart.review.edits.spots import Pixel
from exchart.review.pointing.bands import with_band
from exchart.review.pointing.courses import completed, has_curves_alone, is_course, misses_categories
from exchart.review.pointing.crossbars import with_cap, with_mean_lines, with_tip
from exchart.review.pointing.ends import with_ends_along
from exchart.review.pointing.legends import tethered, with_keys
from exchart.review.pointing.naming import may_be_marks, named, named_by_words, series_beside
from exchart.review.pointing.overlaps import has_mark_near
from exchart.review.pointing.renaming import named_as_before
from exchart.review.pointing.rereading import reread
from exchart.review.pointing.round import with_outline, with_wedge
from exchart.review.pointing.runs import with_run
from exchart.review.pointing.taking import Outcome, taken, with_name
from exchart.review.pointing.trimming import trimmed

if TYPE_CHECKING:
    from exchart.reader.pointing.found import Label
    from exchart.reader.pointing.sight import Sight

# Pixels by which the hand may miss, which the page knows from its zoom.
Reach = Annotated[float, Field(gt=0, lt=1e4)]


class _Pointing(Record):
    reach: Reach
    # The series that is to get what is found, besides its own marks.
    into: NonNegativeInt | None = None
    # Whose name a text is: a series', or a category's.
    series: NonNegativeInt | None = None
    category: NonNegativeInt | None = None

    def _means_marks(self, chart: Chart, label: "Label") -> bool:
        return may_be_marks(chart, label, is_wanted=self.series is not None or self.category is not None)


class Click(_Pointing):
    at: Pixel
    # It is on leftover ink, so that what the chart has is to stay as it is.
    only_new: bool = False
    # The page chose the series, as the next without a name, so a text that stands at another is that one's.
    offered: bool = False

    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        label = sight.label_at(self.at, self.reach, thorough=self.category is not None)
        if label and self._means_marks(chart, label):
            label = None
        if label and not self.only_new and self._is_name(chart, label):
            if label.key and self.series is not None and self.series < len(chart.series):
                # The series that had this entry's name gets the selected one's.
                chart = with_name(chart, self.series, label.text, True, [])
            beside = series_beside(chart, label.box) if self.offered and not label.key else None
            return named(chart, label.text, label.box, self.series if beside is None else beside, self.category)
        return self._on_ink(chart, sight, label if label and label.key else None)

    def _on_ink(self, chart: Chart, sight: "Sight", key: "Label | None") -> Outcome:
        if chart.polar and not missing_axes(chart):
            return self._on_round(chart, chart.polar, sight, key)
        if not key and (outcome := self._on_crossbar(_pointable(chart), sight)):
            return outcome
        if not key and (shading := sight.shading_at(self.at)) and (outcome := with_band(chart, shading, self.at)):
            return outcome
        if not (found := sight.like(_pointable(chart), self.at, self.reach)):
            unnamed = [index for index, one in enumerate(chart.series) if not one.name]
            if key and len(unnamed) == 1:
                return named(chart, key.text, key.box, unnamed[0], None)
            what = f'has the look of "{key.text}"' if key else "there looks like a marker, a curve or a bar"
            raise InputError(f"nothing {what}. Draw along a curve, or right-click to add one mark.")
        # A marker that the chart lacks says nothing against those that it has.
        is_new = found.series.kind == "scatter" and not has_mark_near(chart, self.at, self.reach)
        return taken(gathered(chart), found, self.into, (self.only_new or is_new) and not found.by_key)

    def _on_round(self, chart: Chart, polar: Polar, sight: "Sight", key: "Label | None") -> Outcome:
        if chart.kind == "pie":
            return with_wedge(chart, polar, sight.rays(polar), self.at)
        at = key.key.centre if key and key.key else self.at
        found = with_outline(chart, polar, sight.rays(polar), at, self.reach / 2, self.into)
        return found._replace(chart=rename_series(found.chart, found.series or 0, key.text)) if key else found

    def _on_crossbar(self, chart: Chart, sight: "Sight") -> Outcome | None:
        crossbars, reach = sight.crossbars(chart), self.reach / 2
        if has_mark_near(chart, self.at, reach):
            return None
        if bar := crossbars.at(self.at, reach):
            return with_cap(chart, crossbars, bar, self.series) or with_mean_lines(gathered(chart), crossbars, bar)
        tip = crossbars.tip_at(self.at, reach)
        return with_tip(chart, crossbars, tip, self.series) if tip else None

    def _is_name(self, chart: Chart, label: "Label") -> bool:
        """A legend's name stands for its key, unless a name is being looked for."""
        if not label.key or self.category is not None:
            return True
        is_selected = self.series is not None and self.series < len(chart.series)
        return is_selected and not label.box.gap(Rect(*self.at, *self.at))


class Stroke(_Pointing):
    points: Annotated[tuple[Pixel, ...], Field(min_length=2, max_length=MOST_POINTS)]
    # Whether markers that it runs through are meant, and not the line.
    markers: bool = True

    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        words = sight.words_along(stroke := np.array(self.points))
        if outcome := self._from_name(chart, sight, stroke, is_over_words=bool(words)):
            return outcome
        if not all(self._means_marks(chart, word) for word in words):
            return named_by_words(chart, words, self.series, self.category)
        chart = gathered(_pointable(chart))
        found = sight.stems(chart, stroke, self.reach) if self.markers else None
        found = found or sight.along(chart, stroke, self.reach, self.markers and not has_curves_alone(chart))
        if found and found.series.kind == "scatter" and misses_categories(chart, found, stroke):
            found = sight.along(chart, stroke, self.reach, markers=False) or found
        if not found:
            raise InputError("no curve runs along that stroke. A loop leaves out what is inside it.")
        if found.series.kind == "scatter" and is_course(chart, found.series):
            found = completed(chart, found, stroke, self.reach, sight.under(chart, stroke, self.reach))
        return taken(chart, found, self.into, only_new=False, drawn=True)

    def _from_name(self, chart: Chart, sight: "Sight", stroke: Floats, is_over_words: bool) -> Outcome | None:
        if chart.kind in (None, "heatmap") or chart.polar or missing_axes(chart):
            return None
        if self.category is None and (keys := sight.keys_along(stroke, self.reach / 2)):
            return with_keys(gathered(chart), sight, keys)
        is_wanted = is_over_words and (self.series is not None or self.category is not None)
        return None if is_wanted else tethered(gathered(chart), sight, stroke, self.reach)


class Run(Record):
    points: Annotated[tuple[Pixel, ...], Field(min_length=2, max_length=MOST_POINTS)]
    reach: Reach
    series: NonNegativeInt | None = None

    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        chart, stroke = gathered(_pointable(chart)), np.array(self.points)
        return with_run(chart, sight.under(chart, stroke, self.reach), stroke, self.reach, self.series)


class Ends(Record):
    points: Annotated[tuple[Pixel, ...], Field(min_length=2, max_length=MOST_POINTS)]
    reach: Reach
    series: NonNegativeInt | None = None

    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        crossbars = sight.crossbars(_pointable(chart))
        return with_ends_along(chart, crossbars, np.array(self.points), self.reach, self.series)


class Exclusion(Record):
    area: Area

    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        """Tracing a picture takes about a second, so that is done only if the area has nothing to take out."""
        if chart.kind == "pie":
            raise InputError("a pie's wedges share their edges. Select one and delete it.")
        rest = trimmed(whole := gathered(chart), [self.area])
        after = rest.but(excluded=(*chart.excluded, self.area))
        if rest == whole or sight.source is not sight.pictured:
            after = reread(whole.but(excluded=after.excluded), sight, chart.excluded)
        return Outcome(after, f"left that area out: {_change(chart, after)}")


class Rereading(Record):
    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        """Without the areas that are left out, which may have misled the reader elsewhere too."""
        after = reread(gathered(chart), sight, ())
        return Outcome(after, f"read again without those areas: {_change(chart, after)}")


class Tracing(Record):
    def made(self, chart: Chart, sight: "Sight") -> Outcome:
        """The reader's marks in place of the chart's own, on the chart's axes."""
        from exchart.reader.pointing.pictured import frame_of

        if chart.kind is None:
            raise InputError("choose the type of chart first.")
        frame = frame_of(chart := gathered(chart)).but(template=chart.template)
        if evenly_labelled(chart):
            frame = frame.but(categories=chart.categories, **{"y" if chart.horizontal else "x": chart.position_axis})
        if (found := sight.pictured.reading(frame, chart.excluded)).status == "failed":
            raise InputError(f"the reader could not trace the marks: {' '.join(found.reasons)}")
        kept = {name: getattr(chart, name) for name in ("source", "bounds", "error_bars", "excluded")}
        found = named_as_before(found, chart).but(**kept)
        return Outcome(found, "traced with these axes. Ctrl+Z brings back the marks from before")


GESTURES: dict[str, type[Click | Stroke | Run | Ends | Exclusion | Rereading | Tracing]] = {
    "point": Click,
    "stroke": Stroke,
    "run": Run,
    "ends": Ends,
    "exclude": Exclusion,
    "reread": Rereading,
    "trace": Tracing,
}


def gestured(chart: Chart, sight: "Sight", name: str, arguments: dict[str, Any]) -> Outcome:
    try:
        gesture = GESTURES[name].model_validate(arguments)
    except ValidationError as error:
        raise InputError(first_fault(error)) from error
    outcome = gesture.made(chart, sight)
    return outcome._replace(chart=finished(chart, one_mark_a_cell(outcome.chart)))


def _change(before: Chart, after: Chart) -> str:
    had, has = (sum(len(series.marks) for series in one.series) for one in (before, after))
    return f"{had:,} values are now {has:,}" if had != has else f"it still has {has:,} values"


def _pointable(chart: Chart) -> Chart:
    if chart.kind is None or missing_axes(chart):
        raise InputError("choose the type and calibrate the axes first.")
    if chart.polar:
        raise InputError("on a round chart, click the wedge or the outline.")
    if chart.kind == "heatmap":
        raise InputError("a heat map's cells are all in its table. Select one to correct it.")
    return chart
