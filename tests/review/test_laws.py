"""What holds for any run of edits on any kind of chart.

The laws are checked on what the page shows, without the code that follows marks through an edit.
"""

import random
from collections import Counter

import pytest

from exchart import Chart, InputError
from exchart.core.axes import Axis, Polar
from exchart.core.chart import ErrorBar, Mark, Series, Stated
from exchart.core.issues import noted
from exchart.formats.exports import exported, obstacle
from exchart.formats.wpd import read_project
from exchart.review.edits import EDITS, VERDICTS, applied, edited
from exchart.review.edits.spots import with_marks
from exchart.review.view import chart_view
from tests.made_charts import CHARTS, X, Y, at, grid, points
from tests.review.random_edits import SLIPS, any_step

ALONG_X = ("x", "x_low", "x_high", "from", "to")
NAMES = [*CHARTS, "stack", "pie", "radar", "lying", "log", "dates", "doubted", "skewed"]


@pytest.fixture
def charts(stack, pie):
    radial = Axis(start=(300, 250), end=(300, 50), start_value=0, end_value=100)
    polar = Polar(centre=(300, 250), radius=200, radial=radial, spokes=((300, 50), (500, 250)))
    printed = stack.series[1].marks[0].but(stated=Stated(value=30.2, source="printed"), doubt="it floats")
    lying = (Mark(at=at(3, 20), x_error=ErrorBar(high=at(4, 20))), Mark(at=at(7, 60), origin="vector"))
    curve = points("line", *(Mark(at=at(x, 9 * x + 0.123), origin="imported") for x in (1, 4, 8)))
    return CHARTS | {
        "stack": stack,
        "pie": pie,
        "radar": grid("radar", Mark(at=(300, 150)), Mark(at=(450, 250)), y=None, polar=polar),
        "lying": grid("bar", *lying, x=X, y=None, horizontal=True),
        "log": CHARTS["crosses"].but(y=Y.but(scale="log", start_value=1)),
        "dates": curve.but(x=X.but(scale="date", start_value=18_000, end_value=18_500)),
        "doubted": with_marks(stack, {(1, 0): printed}).but(status="check", issues=noted("axis", "it is odd")),
        "skewed": CHARTS["bins"].but(x=X.but(end=at(10, 8)), y=Y.but(end=at(0.3, 100))),
    }


def number(text):
    try:
        return float(text)
    except ValueError:
        return text.removesuffix("T00:00")


def cells(chart):
    """Each number that the page shows, by its series, key and column."""
    view, found = chart_view(chart), {}
    for i, series in enumerate(view["series"]):
        for mark in series["marks"]:
            parts = {name.replace("sample", "samples"): part["text"] for name, part in mark.get("parts", {}).items()}
            parts |= mark.get("cells", {})
            texts = {"value": mark["text"], "x": "" if view["categories"] or "from" in parts else mark["x"], **parts}
            found |= {(i, mark["key"], name): number(text) for name, text in texts.items() if text}
    return found


def is_named(chart, edit, arguments, series, key, column):
    if spots := arguments.get("spots") or [arguments.get("spot")] * (edit != "add_part" and "spot" in arguments):
        columns = {
            "move": ["value", "x"],
            "use_measurement": ["value", "x"],
            "type_value": ["value"],
            "type_x": ["x"],
            "delete": [column],
            "enter_value": ["value" if arguments.get("text") else column],
            "make_bubble": ["size"],
            "add_sample": ["samples"],
            "drop_error_bars": ["x_low", "x_high"] if arguments.get("along_x") else ["low", "high"],
        }.get(edit, [arguments.get("part", "")])
        return (series, key) in spots and any(column[:7] == one[:7] for one in columns)
    if "name" in arguments and edit != "rename_series":
        along = arguments["name"] == ("y" if chart.horizontal else "x")
        return column != "size" and along == (column in ALONG_X)
    return {
        "delete_series": series == arguments.get("series"),
        **dict.fromkeys(("choose_axis", "make_fit", "sample_evenly"), series == arguments.get("series")),
        "keep_only": series != arguments.get("series"),
        "drop_ends": (series, column) == (arguments.get("series"), arguments.get("end")),
        "drop_samples": (series, column[:7]) == (arguments.get("series"), "samples"),
        "delete_category": key == arguments.get("category"),
        "drop_second_axis": chart.series[series].on_second_axis,
        "drop_sizes": column == "size",
    }.get(edit, edit in ("clear", "stack", "set_rim", "move_centre"))


def walk(chart, seed, steps):
    """Each edit that was made, with the chart before it."""
    chance = random.Random(seed)
    for _ in range(steps):
        step = any_step(chance, chart)
        try:
            result = applied(chart, [step])
        except InputError:
            continue
        yield chart, step, result
        chart = result.chart


def walks(chart, name):
    return (made for seed in range(12) for made in walk(chart, f"{name} {seed}", 25))


@pytest.mark.parametrize("name", NAMES)
def test_only_the_named_values_change_or_the_others_are_told(charts, name):
    for chart, (edit, arguments), result in walks(charts[name], name):
        before, after = cells(chart), cells(result.chart)
        told = {(*effect.spot, effect.field[:7]) for effect in result.effects if effect.field != "place"}
        # An n may be a count of dots, which follows them.
        own = {cell: value for cell, value in before.items() if cell[2] != "n"}
        unnamed = {cell: value for cell, value in own.items() if not is_named(chart, edit, arguments, *cell)}
        kept = {cell: value for cell, value in unnamed.items() if (*cell[:2], cell[2][:7]) not in told}
        # Marks may shift to other keys, so their numbers are counted wherever they are.
        wanted, found = (Counter((cell[2][:7], value) for cell, value in one.items()) for one in (kept, after))
        assert not wanted - found, (edit, arguments)
        # Where they cannot shift, each cell is as it was, and each that is told of is not.
        if edit in ("move", "type_value", "type_x", "type_part", "move_part", "add_part", "set_axis", "stack"):
            fixed = {cell: value for cell, value in kept.items() if not cell[2].startswith(("outlier", "samples"))}
            assert fixed.items() <= after.items(), (edit, arguments)
            assert told <= {(*cell[:2], cell[2][:7]) for cell, _ in before.items() ^ after.items()}
        assert bool(result.also) == bool(result.effects) and len(result.also) <= 5


@pytest.mark.parametrize("name", NAMES)
def test_a_typed_value_is_the_one_that_is_stored_or_it_is_refused(charts, name, tmp_path):
    typed = 0
    for _, (edit, arguments), result in walks(charts[name], name):
        if text := arguments.get("text"):
            assert text not in SLIPS
            result.chart.save(tmp_path / "chart.json")
            column, typed = arguments.get("part", "x" if edit == "type_x" else "value"), typed + 1
            stored = cells(Chart.load(tmp_path / "chart.json")).items()
            own = [value for cell, value in stored if (cell[:2], cell[2][:7]) == (arguments["spot"], column[:7])]
            # A bin has no cell for its x.
            assert number(text) in own or (column == "x" and not own), (edit, arguments)
    assert typed > 15


@pytest.mark.parametrize("name", NAMES)
def test_any_run_of_edits_leaves_a_chart_that_can_be_shown_saved_accepted_and_exported(charts, name, tmp_path):
    for _, _, result in walk(charts[name], name, 150):
        chart, shown = result.chart, chart_view(result.chart)
        assert all(len({mark["key"] for mark in one["marks"]}) == len(one["marks"]) for one in shown["series"])
        chart.save(tmp_path / "chart.json")
        assert Chart.load(tmp_path / "chart.json").long_table == chart.long_table
        if chart.status != "failed" and not chart.reviewed:
            reopened = edited(accepted := edited(chart, "accept"), "reopen")
            assert (cells(accepted), cells(reopened), reopened.issues) == (cells(chart), cells(chart), chart.issues)
        if not obstacle(chart, project := tmp_path / "chart.wpd.json"):
            project.write_bytes(exported([chart], project))
            marks = [
                sum(len(one.marks) for part in charts for one in part.series)
                for charts in ([chart], read_project(project))
            ]
            # A project has samples as points of their own.
            assert marks[0] == marks[1] or any(mark.samples for one in chart.series for mark in one.marks)


def test_the_walks_try_every_edit():
    chance, chart = random.Random(0), Chart(series=(Series(),))
    assert {any_step(chance, chart).edit for _ in range(5000)} == {*EDITS, *VERDICTS}
