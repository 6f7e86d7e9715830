"""Whether a chart explains its plot: every shape and text in it is data, or has another known part."""

import re
from collections import Counter
from collections.abc import Iterator

from exchart.core.chart import Chart
from exchart.core.issues import Issue, noted
from exchart.reader.interpret.doubts import mark_doubts, name_doubts, place_name
from exchart.reader.interpret.keys import Key
from exchart.reader.interpret.labels import quoted
from exchart.reader.interpret.panels import LETTER
from exchart.reader.interpret.plot import Plot
from exchart.reader.scene import SURE, Part, Shape, Text

# So many of the shapes that are left over are kept with the chart.
MOST_KEPT = 200
_FIGURE = re.compile(r"\(?([nN] ?= ?\d+|[-−]?\d+\.\d\d+|\*+)\)?")
_FACTOR = re.compile(r"(^|[\s(])[×x] ?\d+(\.\d+)?\)?$|^\d+(\.\d+)? ?×$")


def leftovers(plot: Plot) -> list[Shape]:
    def shows(shape: Shape) -> bool:
        blank = plot.figure.scene.is_blank(shape.style)
        return not blank and shape.size > 0.12 * plot.em and shape.odds.get(Part.NOTE, 0) < 0.5

    inner = plot.area.grown(-0.1 * plot.em)
    return [one for one in plot.free if shows(one) and one.shown.gap(inner) <= 0 and not one.box.holds(inner)]


def checked(plot: Plot, chart: Chart) -> Chart:
    left = sorted(leftovers(plot), key=lambda shape: -shape.size)
    issues = [*plot.issues, *chart.issues, *_text_doubts(plot, chart), *_category_doubts(plot, chart)]
    issues += (*name_doubts(chart), *mark_doubts(chart))
    unexplained = tuple((shape.shown[:2], shape.shown[2:]) for shape in left[:MOST_KEPT])
    if left:
        what = "a shape" if len(left) == 1 else f"{len(left):,} shapes"
        text = f"{what} in the plot could not be explained, the largest {place_name(chart, left[0].shown.centre)}."
        issues.insert(0, Issue(code="unexplained ink", text=text, region=unexplained[0]))
    return chart.but(issues=(), unexplained=unexplained).doubted(*issues)


def _category_doubts(plot: Plot, chart: Chart) -> Iterator[Issue]:
    """Text among or under the labels may be one of them, or a heading for several."""
    along = int(chart.horizontal)
    if chart.form == "forest" or not (chart.categories and plot.sides and (row := plot.sides[along].row)):
        return
    if twice := [name for name, count in Counter(chart.categories).items() if name and count > 1]:
        yield from noted("categories", f"{quoted(twice)} was read twice: check the names")
    area, room = plot.area, row.box.grown(1.2 * row.em)
    strip = (
        room._replace(top=area.top, bottom=area.bottom) if along else room._replace(left=area.left, right=area.right)
    )
    stray = [one for one in plot.figure.texts if strip.gap(one.box) < 0 < area.gap(one.box)]
    # One of several headings may have been taken for the axis's title.
    for title in plot.sides[along].texts[len(row.labels) :]:
        in_line = (
            one for one in plot.figure.texts if abs(one.centre[1 - along] - title.centre[1 - along]) < 0.3 * row.em
        )
        stray += [one for one in in_line if area[along] < one.centre[along] < area[along + 2] and one not in stray]
    stray = [one for one in stray if all(one.box.gap(label.box) > 0 for label in row.labels)]
    if stray := [one for one in stray if _may_be_a_name(one) and 0.6 < one.size / row.em < 1.6]:
        yield from noted(
            "unused text",
            f"{quoted([one.text for one in stray])} stands by the labels of the categories, and is in no name",
        )


def _may_be_a_name(text: Text) -> bool:
    """And no panel's letter, printed value or count."""
    return text.chance > 0.5 and not (LETTER.fullmatch(text.text) or _FIGURE.fullmatch(text.text))


def _text_doubts(plot: Plot, chart: Chart) -> Iterator[Issue]:
    names = [*(one.name for one in chart.series), *(one.name for one in chart.guides), *chart.categories]
    if plot.has_own_legend and not chart.sizes:
        unused = [
            key.name for key in plot.keys if key not in plot.used_keys and not any(key.name in one for one in names)
        ]
        if unused:
            yield from noted("unused text", f"no marks were found for {quoted(unused)}")
    if cut := [key.name for key in plot.keys if key in plot.used_keys and _is_cut(plot, key)]:
        yield from noted("names", f"{quoted(cut)} in the legend may lack a part, such as an index")
    inside = plot.texts_within(0)
    if factors := [text.text for text in inside if _FACTOR.search(text.text)]:
        yield from noted(
            "unused text", f"the note {quoted(factors)} in the plot may scale some of its values, and was not applied"
        )
    letters = Counter(text.text for text in inside if len(text.text) == 1 and text.text in "+×xo\ufffd")
    if letters and letters.most_common(1)[0][1] > 3:
        yield from noted(
            "unexplained ink", f'the letter "{letters.most_common(1)[0][0]}" may be a marker, and was not read as one'
        )
    labels = [label for side in plot.sides if side.row and not side.axis for label in side.row.labels]
    lines = (*labels, *(line for key in plot.keys for line in key.lines))
    if unsure := [one.text for one in lines if one.chance < SURE or _has_lost_glyph(plot, one)]:
        outlined = " is drawn as outlines, and" * (plot.figure.scene.origin == "vector")
        yield from noted("names", f"{quoted(unsure)}{outlined} may have been misread")


def _is_cut(plot: Plot, key: Key) -> bool:
    """Whether a text that is in no name touches the end of this one, and was written with it."""
    last, names = key.lines[-1], {line for other in plot.keys for line in other.lines}
    end = last.box._replace(left=last.box.right - last.size).grown(0.3 * last.size)
    near = (one for one in plot.figure.scene.texts if one not in names and one.box.gap(end) < 0)
    return any(0 < one.order - last.order < 5 for one in near)


def _has_lost_glyph(plot: Plot, text: Text) -> bool:
    """A shape at a label may be one of its letters: an l, a dash, or a sign that its font lacked."""
    room = text.box.grown(0.4 * text.size)
    near = plot.figure.free(plot.figure.scene.shapes_in(room)) if not text.is_slanted else []
    near = [one for one in near if not one.is_offered]
    return any(room.holds(one.box) and one.style.colour == text.colour and one.size < 1.2 * text.size for one in near)
