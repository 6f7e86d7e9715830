from dataclasses import replace

import numpy as np
import pytest
from datasets import load_dataset

from exchart.core.axes import Axis, Tick
from exchart.core.chart import Chart, ErrorBar, Mark, Series
from exchart.core.errors import InputError
from exchart.core.parts import parts_of
from exchart.hub.artifacts import staged_artifact
from exchart.hub.composite.charts import VARIANTS, at_ticks
from exchart.hub.composite.legibility import ink_flaw, parts_flaw
from exchart.hub.composite.marks import lone_mark
from exchart.hub.composite.rows import build_composite, pair_row
from exchart.hub.cspe import build_cspe
from exchart.models.prompts import PARTS
from exchart.scoring import adaptive_mape, point_mape
from exchart.synth.drawing import NO_GROUP, Drawing, Shape

Y = Axis(start=(10, 190), end=(10, 10), start_value=0, end_value=90)


@pytest.mark.parametrize("variant", PARTS)
def test_a_lone_mark_lies_at_its_answer_in_the_augmented_picture(variant):
    drawing, numbers = lone_mark(np.random.default_rng(0), variant)
    chart, (series,) = drawing.chart, drawing.chart.series
    (mark,) = series.marks
    assert (chart.value_axis(series) is chart.y2) == (variant == "second axis")
    for name, number in zip(PARTS[variant], map(float, numbers), strict=True):
        if name == "size":
            radius, size = chart.sizes[-1]
            assert number == pytest.approx(size * (mark.radius / radius) ** 2, abs=0.03 * size)
        else:
            axis = chart.position_axis if name in ("x", "from", "to") else chart.value_axis(series)
            pixel = parts_of(chart, series, mark).get(name, mark.at)
            assert axis.share_of(number) == pytest.approx(axis.share_at(pixel), abs=0.002)


@pytest.mark.parametrize(("index", "variant"), list(enumerate(VARIANTS)))
def test_each_kind_has_its_layout_and_scores_nothing_against_itself(index, variant):
    row = pair_row(0, "validation", index)["composite"]
    header = row["table"].partition("\n")[0]
    starts = {"box": "series,category,low,q1", "histogram": "series,from,to,value", "bubbles": "series,x,y,size"}
    usual = "series,x,y," if variant.startswith("points") else "category,"
    assert header.startswith(starts.get(row["chart_type"]) or starts.get(variant, usual))
    assert "low" in header or "error bars" not in variant
    assert row["variant"] == variant and row["template"] in row["prompt"][0]["content"]
    assert adaptive_mape([row["completion"][0]["content"]], [row["table"]], [row["chart_type"]])["adaptive_mape"] == 0


def test_a_band_is_given_at_every_tick_that_it_reaches_its_ends_too():
    ticks = tuple(Tick(at=(10 + 50 * i, 190), text=f"{i}") for i in range(4))
    x = Axis(start=(10, 190), end=(160, 190), start_value=0, end_value=3, ticks=ticks)
    band = Series(marks=(Mark(at=(10, 150), base=(10, 170)), Mark(at=(110, 110), base=(110, 170))))
    assert at_ticks(Chart(kind="area", x=x, y=Y, series=(band,))).table.rows == (("0", 10), ("1", 20), ("2", 30))


def error_bars(*xs):
    image = np.full((200, 200, 3), 255, np.uint8)
    image[60:100, list(xs)] = 0
    marks = tuple(Mark(at=(x + 0.5, 100), y_error=ErrorBar(high=(x + 0.5, 60))) for x in xs)
    shapes = tuple(Shape("whisker", NO_GROUP, np.array([mark.at, mark.y_error.high])) for mark in marks)
    return Drawing(image, Chart(kind="scatter", y=Y, series=(Series(marks=marks),)), (), shapes)


def test_error_bars_that_cannot_be_told_apart_or_from_their_ground_are_dropped():
    clear = error_bars(50, 90)
    assert not parts_flaw(clear) and not ink_flaw(clear)
    assert "run into each other" in parts_flaw(error_bars(50, 52))
    gridded, dark = clear.image.copy(), clear.image.copy()
    gridded[:, 50], dark[60:100, 40:60] = 90, 0
    assert "gridline" in ink_flaw(replace(clear, image=gridded))
    assert "lost in its ground" in ink_flaw(replace(clear, image=dark))


def test_it_is_added_to_a_build_whose_own_files_and_default_stay(tmp_path):
    folder = tmp_path / "cspe"
    with pytest.raises(InputError, match="Build it first"):
        build_composite("cspe", folder, 2, 1, workers=1)
    build_cspe(folder, 1, 1, workers=1)
    before = {path: path.read_bytes() for path in folder.rglob("*.*") if path.name != "README.md"}
    build_composite("cspe", folder, 2, 1, workers=1)
    assert before == {path: path.read_bytes() for path in before}
    assert " with composite-" in staged_artifact(folder).version

    build_cspe(folder, 2, 1, workers=1)
    assert "| `composite` | `train` | 2 |" in (folder / "README.md").read_text()
    default, rows = (
        load_dataset(str(folder), name, split="train", cache_dir=str(tmp_path / "cache"))
        for name in (None, "composite")
    )
    assert (default["coordinates"][:], rows["variant"][:]) == (["cartesian", "polar"], ["error bar", "box"])
    assert point_mape([turns[0]["content"] for turns in rows["completion"]], rows["values"][:]) == 0
