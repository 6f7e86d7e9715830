"""Draft, then measure, on real pictures with the real reader."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pytest import approx

from exchart import Chart, InputError, extract
from exchart.core.chart import ErrorBar
from exchart.core.faults import faults_of
from exchart.core.template import Template
from exchart.formats.answers import csv_rows, csv_text
from exchart.formats.images import load_image
from exchart.models.draft import draft_of
from exchart.models.tables import table_in
from exchart.pipeline.drafts.fallback import OWN_TABLE
from exchart.pipeline.drafts.fusion import measured_draft, on_chart
from exchart.pipeline.drafts.measurers import on_layout
from exchart.reader import read
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text

EXAMPLES = Path(__file__).parents[2] / "examples"
NAMES = ["bars", "lines", "pie", "radar", "scatter"]
BLANK_PAGE = np.full((300, 400, 3), 255, np.uint8)


@cache
def seen(name):
    layout = locate(BLANK_PAGE if name == "blank" else load_image(EXAMPLES / f"{name}.png"), 1)
    return layout, read_text(layout, 1)


def snap(name, answer, template=None, measure=True):
    layout, words = seen(name)
    rows = table_in(answer if isinstance(answer, str) else csv_text(answer))
    return on_chart(draft_of(rows, template and Template.of(template), layout.kind), on_layout(layout, words), measure)


def truth(name):
    header, *body = csv_rows((EXAMPLES / f"{name}.csv").read_text(encoding="utf-8"))
    return [header, *([row[0], *map(float, row[1:])] for row in body)]


def numbers(rows):
    return np.array([row[1:] for row in rows], float)


def with_numbers(rows, values):
    return [rows[0], *([row[0], *own] for row, own in zip(rows[1:], values.round(2).tolist(), strict=True))]


def rough(rows):
    values = numbers(rows[1:])
    return with_numbers(rows, values + 0.05 * values.max(axis=0) * np.random.default_rng(0).normal(size=values.shape))


def sources(chart):
    return chart.long_table.column("source")


def bars(values, paint=lambda axes: None):
    figure = Figure(figsize=(6.4, 4.4), dpi=110, layout="constrained")
    axes = figure.add_subplot()
    axes.bar(["Oak", "Elm", "Ash", "Fir", "Yew"], values)
    paint(axes)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return np.array(canvas.buffer_rgba())[..., :3]


def trees(values):
    return csv_text([["Oak", "Elm", "Ash", "Fir", "Yew"], values])


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("templated", [False, True])
def test_a_rough_draft_becomes_precise(name, templated):
    rows = truth(name)
    template = [rows[0], *([row[0]] + ["____"] * len(row[1:]) for row in rows[1:])] if templated else None
    chart, true = snap(name, rough(rows), template), numbers(rows[1:])
    assert (list(chart.table.header), chart.status) == (rows[0], "ok")
    assert [row[0] for row in chart.table.rows] == [row[0] for row in rows[1:]]
    assert numbers(chart.table.rows) == approx(true, abs=0.008 * true.max())


@pytest.mark.parametrize("name", NAMES)
def test_a_right_draft_is_confirmed_digit_for_digit_and_saved_so(name, tmp_path):
    snap(name, truth(name)).save(tmp_path / "chart.json")
    chart = Chart.load(tmp_path / "chart.json")
    got, true = numbers(chart.table.rows), numbers(truth(name)[1:])
    assert (chart.status, got) == ("ok", approx(true, abs=0.005 * true.max()))
    # A mark is now and then further off than its uncertainty.
    assert sources(chart).count("confirmed") >= 0.5 * len(sources(chart))
    assert (got == true).mean() >= 0.5


def test_one_blunder_in_a_right_draft_is_corrected_and_a_great_one_is_shown():
    rows = truth("lines")
    rows[2][1], rows[5][3] = 11.5, 2.1
    chart = snap("lines", rows)
    assert numbers(chart.table.rows) == approx(numbers(truth("lines")[1:]), abs=0.15)
    assert chart.reasons == ('"Plain, May": the measured value is far from the model\'s.',)


def test_a_value_without_a_mark_stays_the_models_and_sets_check():
    chart = snap("bars", [*rough(truth("bars")), ["Islands", 77, 88]])
    assert chart.table.rows[-1] == ("Islands", 77, 88)
    assert [source == "model" for source in sources(chart)] == ([False] * 5 + [True]) * 2
    assert chart.status == "check"
    assert "Islands" in chart.reasons[-1]
    assert chart.table.rows[0][1] == approx(412, abs=2)


def test_a_made_up_marker_takes_no_other_markers_place():
    rows = truth("scatter")
    rows.insert(3, ["Control", 3.0, 13.0])
    chart = snap("scatter", rows)
    assert list(map(list, chart.table.rows)) == rows[1:]
    assert sources(chart).count("model") == 1
    stray = next(mark for mark in chart.series[0].marks if mark.source == "model")
    assert (chart.x.value_at(stray.at), chart.y.value_at(stray.at)) == approx((3, 13))


def test_marks_that_the_model_left_out_set_check():
    chart = snap("bars", truth("bars")[:-1])
    assert len(chart.table.rows) == 4
    assert chart.reasons == ("the model's table seems to leave out 2 of the chart's marks.",)


def test_names_are_the_models_and_series_are_found_by_their_values():
    chart = snap(
        "lines", [["category", "Sea", "Up", "Flat"], *([row[0], *row[1:]] for row in rough(truth("lines"))[1:])]
    )
    assert (chart.table.header, chart.status) == (("category", "Sea", "Up", "Flat"), "check")
    swapped = snap("lines", [["category", "Hills", "Coast", "Plain"], *truth("lines")[1:]])
    assert swapped.table.column("Hills") == [row[1] for row in truth("lines")[1:]]
    assert "check the names" in swapped.reasons[0]


@pytest.mark.parametrize(("right", "wrong"), [("Valley", "Galley"), ("Apples", "Apple")])
def test_a_name_that_is_nearly_the_charts_sets_check_and_is_still_measured(right, wrong):
    chart = snap("bars", csv_text(rough(truth("bars"))).replace(right, wrong))
    assert chart.status == "check"
    assert f'"{wrong}" against "{right}"' in chart.reasons[0]
    assert numbers(chart.table.rows) == approx(numbers(truth("bars")[1:]), abs=4)
    assert snap("bars", csv_text(truth("bars")).replace(right, f"{right.upper()}.")).status == "ok"


@pytest.mark.parametrize(("name", "status"), [("Planted", "ok"), ("Felled", "check")])
def test_a_lone_series_must_have_its_keys_name(name, status):
    picture = bars([31, 12, 45, 20, 38], lambda axes: axes.legend(["Planted"], loc="upper left"))
    answer = f"class,Oak,Elm,Ash,Fir,Yew\n{name},31,12,45,20,38"
    assert measured_draft(picture, answer, threads=1).status == status


def test_points_under_another_series_name_set_check():
    header, *body = truth("scatter")
    other = {"Control": "Treated", "Treated": "Control"}
    chart = snap("scatter", [header, *([other[name], x, y] for name, x, y in body)])
    assert chart.status == "check"
    assert "another series" in chart.reasons[-1]


def test_a_grid_may_lie_either_way_round_under_any_heading():
    turned = [
        ["Fruit", *row[1:]] if row[0] == "category" else row for row in map(list, zip(*truth("bars"), strict=True))
    ]
    assert snap("bars", turned).table == snap("bars", truth("bars")).table


def test_a_pie_in_fractions_comes_out_in_percent():
    rows = truth("pie")
    chart = snap("pie", with_numbers(rows, numbers(rows[1:]) / 100))
    assert numbers(chart.table.rows) == approx(numbers(rows[1:]), abs=0.3)


def test_a_zero_bar_that_the_model_skipped_is_put_back():
    chart = measured_draft(bars([30, 0, 45, 20, 38]), "category,value\nOak,31\nElm,44\nAsh,21\nFir,37\nYew,", threads=1)
    assert chart.table.column("value") == approx([30, 0, 45, 20, 38], abs=0.3)


def test_miscounted_digits_are_mended():
    true = np.array([310_000, 120_000, 455_000, 205_000, 380_000])
    assert measured_draft(bars(true), trees(true * 10), threads=1).table.column("value") == approx(true, abs=3000)


def test_a_tick_of_20k_is_20000_but_20_in_the_papers_template():
    true = np.array([31, 12, 45, 20, 38])
    picture = bars(true * 1000, lambda axes: axes.yaxis.set_major_formatter(lambda value, _: f"{value / 1000:g}K"))
    for written in (true, true * 1000, [f"{value}K" for value in true]):
        assert measured_draft(picture, trees(written), threads=1).table.column("value") == approx(true * 1000, abs=300)
    assert measured_draft(picture, trees(true), csv_rows(trees(["____"] * 5)), threads=1).table.rows[0] == approx(
        true, abs=0.3
    )


def test_an_axis_that_the_reader_takes_otherwise_spoils_no_right_draft():
    def paint(axes):
        axes.set_ylabel("Trees in thousands")
        axes.set_xticks(range(5), ["Oak", "Elm", "", "Fir", "Yew"])

    picture, true = bars([31, 12, 45, 20, 38], paint), [31000, 12000, 45000, 20000, 38000]
    assert extract(picture, threads=1).status == "check"
    chart = measured_draft(picture, trees(true), threads=1)
    assert (chart.table.column("value"), chart.status, set(sources(chart))) == (true, "check", {"model"})


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("bars", "Sorry, I cannot read charts."),
        ("bars", "class,North,East,South,West,Valley\nApples,1,2,3,4,5\nPears,1,2,3,4,5"),
        ("bars", "class,2019,2020\nSales,10,20"),
        ("scatter", "series,x,y\nControl,100,200\nTreated,300,400"),
        ("pie", "Cats,Dogs\n50,50"),
    ],
)
@pytest.mark.parametrize("templated", [False, True])
def test_a_useless_answer_gives_the_readers_table_with_a_note(name, answer, templated):
    header, *body = truth(name)
    template = [header, *([row[0]] + ["____"] * len(row[1:]) for row in body)] if templated else None
    chart = measured_draft(EXAMPLES / f"{name}.png", answer, template, threads=1)
    assert list(chart.table.header) == header
    assert numbers(chart.table.rows) == approx(numbers(body), abs=0.008 * numbers(body).max())
    assert (chart.status, chart.reasons[0], set(sources(chart))) == ("check", OWN_TABLE, {"measured"})


def test_an_answer_that_leaves_out_measured_values_gives_the_readers_table():
    chart = measured_draft(EXAMPLES / "bars.png", csv_text(truth("bars")[:3]), threads=1)
    assert (len(chart.table.rows), chart.reasons[0]) == (5, OWN_TABLE)


def test_a_useful_answer_keeps_its_names_and_a_useless_one_fails_where_the_reader_does():
    answer = csv_text([["category", "Sea", "Up", "Flat"], *rough(truth("lines"))[1:]])
    assert measured_draft(EXAMPLES / "lines.png", answer, threads=1).table.header == ("category", "Sea", "Up", "Flat")
    assert measured_draft(BLANK_PAGE, "Sorry.", threads=1).status == "failed"


@pytest.mark.parametrize("name", ["bars", "scatter"])
def test_the_table_is_whole_when_the_reader_sees_no_chart(name, tmp_path):
    rows = truth(name)
    measured_draft(BLANK_PAGE, csv_text(rows), threads=1).save(tmp_path / "chart.json")
    chart = Chart.load(tmp_path / "chart.json")
    assert [list(chart.table.header), *map(list, chart.table.rows)] == rows
    assert (chart.status, set(sources(chart))) == ("check", {"model"})
    assert "no chart was found" in chart.reasons[0]
    assert chart.with_picture(BLANK_PAGE).overlay().width >= 400


@pytest.mark.parametrize("name", NAMES)
def test_unmeasured_values_are_the_models_and_are_drawn_where_they_would_lie(name):
    rows = rough(truth(name))
    chart = snap(name, rows, measure=False)
    assert sorted(map(list, chart.table.rows)) == sorted(rows[1:])
    for series in chart.series:
        assert [chart.measured(series, mark) for mark in series.marks] == approx([m.stated.value for m in series.marks])


CELLS = st.sampled_from(
    ["", "0", "1", "-2.5", "400", "1e300", "3k", "x", "y", "class", "North", "Apples", "Jan", "Car"]
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([*NAMES, "blank"]), st.integers(1, 4), st.lists(CELLS, min_size=4, max_size=20), st.booleans())
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_table_gives_a_sound_chart_or_a_reason(name, width, cells, as_points):
    width = 2 if as_points else width
    rows = [["x", "y"]] * as_points + [cells[i : i + width] for i in range(0, len(cells), width)]
    try:
        chart = snap(name, rows)
    except InputError as error:
        assert "the model's" in str(error)
    else:
        assert not list(faults_of(Chart.model_validate(chart.model_dump(warnings=False))))
        assert chart.long_table.rows
        assert chart.status == "check"


def test_a_series_on_the_second_axis_keeps_it_and_a_models_value_has_no_error_bar(monkeypatch):
    rows, own = truth("bars"), read.interpreted(*seen("bars"), None)
    second = own.y.but(start_value=10 * own.y.start_value, end_value=10 * own.y.end_value)

    def with_second_axis(*arguments, measure=read.interpreted):
        chart = measure(*arguments)
        marks = tuple(mark.but(y_error=ErrorBar(high=(mark.at[0], mark.at[1] - 9))) for mark in chart.series[1].marks)
        return chart.but(y2=second, series=(chart.series[0], chart.series[1].but(on_second_axis=True, marks=marks)))

    monkeypatch.setattr(read, "interpreted", with_second_axis)
    true = numbers(rows[1:]) * [1, 10]
    for measure in (True, False):
        chart = snap("bars", with_numbers(rows, true), measure=measure)
        assert (numbers(chart.table.rows), chart.status) == (approx(true, rel=0.02), "check")
        marks = chart.series[1].marks
        assert [chart.measured(chart.series[1], mark) for mark in marks] == approx(true[:, 1], rel=0.02)
        assert all((mark.y_error is None) == (mark.source == "model") for mark in marks)


@pytest.mark.parametrize("kind", ["box", "histogram"])
def test_a_draft_is_never_snapped_to_boxes_or_bins(kind):
    layout, words = seen("bars")
    draft = draft_of(table_in(csv_text(rough(truth("bars")))), None, kind)
    measurer = on_layout(replace(layout, kind=kind), words)
    measured, raw = (on_chart(draft, measurer, measure) for measure in (True, False))
    assert measured.status == "check"
    assert set(sources(measured)) == ({"measured"} if "the reader's own" in measured.reasons[0] else {"model"})
    assert numbers(raw.table.rows) == approx(numbers(rough(truth("bars"))[1:]))
    assert not [*faults_of(measured), *faults_of(raw)]
