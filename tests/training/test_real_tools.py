from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import torch

from exchart.core.table import Table
from exchart.core.words import Role
from exchart.reader.raster.network.weights import FIRST
from exchart.synth import BENCHMARK_SEEDS
from exchart.synth.tools import TOOLS, draw_with
from exchart.training import batches, weights
from exchart.training.losses import losses
from exchart.training.network import Network
from exchart.training.reader import ReaderConfig, train
from exchart.training.real_tools import store
from exchart.training.real_tools.agreement import same_table
from exchart.training.real_tools.labelled import labelled
from exchart.training.real_tools.shapes import UnlabelledError

# Areas that overlap, bars with a line on a second axis, a radar chart and a pie, each with a legend.
AREAS, COMBINED, RADAR, PIE = 0, 2, 9, 14


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    seeds = (AREAS, COMBINED, RADAR, PIE)
    return dict(zip(seeds, draw_with("pyplot", seeds, tmp_path_factory.mktemp("drawn")), strict=True))


@pytest.fixture(scope="module")
def charts(drawn):
    return {seed: labelled(one) for seed, one in drawn.items()}


@pytest.mark.parametrize("text_size", [12, 30])
@pytest.mark.parametrize(("seed", "kind"), [(COMBINED, "bar"), (PIE, "wedge")])
def test_a_shape_lies_on_its_series_colour_at_any_size(drawn, charts, seed, kind, text_size):
    drawing, series = charts[seed].rendered(text_size), drawn[seed].plan.series
    shapes = [shape for shape in drawing.shapes if shape.kind == kind]
    assert drawing.text_size == pytest.approx(text_size, rel=0.01)
    assert len(shapes) == sum(len(one.values) for one in series if one.shape == kind)
    for shape in shapes:
        xs, ys = (0.7 * shape.points + 0.3 * shape.points.mean(axis=0)).astype(int).T
        colour = list(bytes.fromhex(series[shape.group].colour[1:]))
        assert np.median(drawing.image[ys, xs], axis=0) == pytest.approx(colour, abs=6)


def test_words_have_their_roles_and_point_at_what_they_name(drawn, charts):
    truth, plan = charts[RADAR].truth, drawn[RADAR].plan
    keys = {plan.series[key.group].name: tuple(key.points[0]) for key in truth.shapes if key.kind == "key"}
    assert {word.text: word.anchor for word in truth.words if word.role == Role.LEGEND} == keys
    spokes = dict(zip(plan.categories, truth.chart.polar.spokes, strict=True))
    assert {word.text: word.anchor for word in truth.words if word.role == Role.RIM} == spokes
    truth, plan = charts[COMBINED].truth, drawn[COMBINED].plan
    ticks = [word for word in truth.words if word.role == Role.X_TICK]
    assert tuple(word.text for word in ticks) == plan.categories
    assert [word.anchor[0] for word in ticks] == pytest.approx([word.centre[0] for word in ticks], abs=3)


def test_areas_that_are_not_stacked_are_taught_as_lines(drawn, charts):
    truth, count = charts[AREAS].truth, len(drawn[AREAS].plan.series)
    assert (drawn[AREAS].kind, truth.chart.kind) == ("area", "line")
    marks = sorted((shape.kind, shape.group) for shape in truth.shapes if shape.kind != "key")
    assert marks == [("stroke", group) for group in range(count)]


def test_the_shipped_weights_agree_with_these_targets_far_better_than_new_ones(charts):
    batch = next(batches.batches(np.random.default_rng(0), 2, list(charts.values()), real_share=1))
    with torch.no_grad():
        trained, new = (losses(network.eval(), batch) for network in (weights.load(FIRST.reader), Network()))
    assert all(trained[name] < 0.5 * new[name] for name in new)


def test_a_chart_that_is_not_read_as_it_was_drawn_is_left_out(drawn):
    true = drawn[PIE].table
    wrong = replace(true, rows=((true.rows[0][0], true.rows[0][1] + 2), *true.rows[1:]))
    with pytest.raises(UnlabelledError, match="not the one that was drawn"):
        labelled(replace(drawn[PIE], table_with_error_bars=wrong))


def test_tables_are_the_same_in_any_order_but_not_with_a_value_moved_or_lost():
    true = Table(("category", "A", "B"), (("x", 1.0, 5.0), ("y", 2.0, None)))
    assert same_table(Table(("category", "B", "A", "A low"), (("y", None, 2.001, None), ("x", 5.0, 1.0, None))), true)
    for rows in [true.rows[:1], (("y", 1.0, 5.0), ("x", 2.0, None)), (("x", 1.0, 5.0), ("y", 2.0, 0.0))]:
        assert not same_table(replace(true, rows=rows), true)


def test_a_thinned_curve_is_the_same_unless_a_stretch_is_missing():
    true = Table(("series", "x", "y"), tuple(("a", float(x), float(x)) for x in range(100)))
    assert same_table(replace(true, rows=true.rows[::3]), true, thinned=True)
    assert not same_table(replace(true, rows=true.rows[:70]), true, thinned=True)


def test_each_tool_has_training_seeds_of_its_own():
    ranges = [*map(store.seeds_of, TOOLS), BENCHMARK_SEEDS]
    assert all(one.stop <= later.start for one, later in pairwise(ranges))


def test_a_recipe_collects_charts_once_and_trains_on_them(tmp_path, monkeypatch):
    real = {"real_share": 1, "real_folder": tmp_path / "real", "real_tools": ("pyplot",), "real_count": 3}
    config = ReaderConfig(out=tmp_path, start=FIRST.reader, steps=1, batch_size=1, **real)
    monkeypatch.delattr(batches, "any_drawing")
    first = train(config).read_bytes()
    monkeypatch.delattr(store, "draw_with")
    assert train(replace(config, steps=2)).read_bytes() != first
