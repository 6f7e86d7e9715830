"""The truth of journal figures, held against their pixels and their own tick labels."""

from functools import cache

import cv2
import numpy as np
import pytest

from exchart.core.faults import faults_of
from exchart.core.numbers import parse_numbers
from exchart.core.words import Role
from exchart.reader.polylines import distances
from exchart.reader.raster.network.channels import KINDS, UNREAD, Heat
from exchart.reader.raster.network.maps import peaks
from exchart.synth.journal import draw_figure
from exchart.synth.journal.plan import GENRES
from exchart.synth.journal.rulers import broken_ruler, log_ruler
from exchart.synth.journal.unread import draw_unread
from exchart.synth.mpl.frame import axis_of
from exchart.synth.scans import scanned, stretched
from exchart.training.targets import targets_of

figure = cache(draw_figure)


def inked(drawing, places, reach=2):
    """The share of the places that have an edge of ink within reach."""
    grey = drawing.image.min(axis=2).astype(int)
    patches = (grey[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1] for x, y in np.int_(places))
    return np.mean([np.ptp(patch) > 15 for patch in patches])


def marks_of(drawing):
    return [mark for series in drawing.chart.series for mark in series.marks]


@pytest.mark.parametrize("genre", GENRES)
def test_every_genre_is_a_sound_chart_with_a_table(genre):
    drawing = figure(1, genre)
    assert drawing.chart.kind == GENRES[genre][0]
    assert not list(faults_of(drawing.chart))
    assert drawing.chart.table.rows
    assert np.array_equal(drawing.image, draw_figure(1, genre).image)


@pytest.mark.parametrize("genre", ["course", "bars"])
def test_error_bars_end_on_ink_on_either_side_of_their_value(genre):
    shares = []
    for drawing in (figure(seed, genre) for seed in range(24)):
        chart = drawing.chart
        axis = chart.value_axis(chart.series[0])
        bars = [
            (mark, bar) for mark in marks_of(drawing) if (bar := mark.x_error if chart.horizontal else mark.y_error)
        ]
        for mark, bar in bars:
            values = [axis.value_at(at) for at in (bar.low, mark.at, bar.high) if at]
            assert values == sorted(values)
        if bars:
            shares.append(inked(drawing, [end for _, bar in bars for end in (bar.low, bar.high) if end]))
    assert len(shares) > 1
    assert np.mean(shares) > 0.9


def test_a_box_has_its_statistics_in_order_and_on_ink():
    for drawing in (figure(seed, "boxes") for seed in range(4)):
        axis = drawing.chart.value_axis(drawing.chart.series[0])
        for mark in marks_of(drawing):
            places = [at for at in (mark.box.low, mark.box.q1, mark.at, mark.box.q3, mark.box.high) if at]
            assert (np.diff([axis.value_at(at) for at in places]) > 0).all()
            assert inked(drawing, places) >= 0.8


@pytest.mark.parametrize("ruler_of", [log_ruler, broken_ruler])
def test_a_tick_lies_at_the_value_that_its_label_says(ruler_of):
    rng = np.random.default_rng(0)
    for _ in range(40):
        axis = axis_of(ruler_of(rng), (0, 0), (500, 0))
        said = [number.value for number in parse_numbers([tick.text for tick in axis.ticks])]
        assert [axis.value_at(tick.at) for tick in axis.ticks] == pytest.approx(said, rel=1e-6)
        assert all(-0.01 < tick.at[0] < 500.01 for tick in axis.ticks)


def test_a_series_has_a_name_only_if_the_figure_shows_it():
    named = 0
    for drawing in (figure(seed, "course") for seed in range(6)):
        shown = {word.text for word in drawing.words if word.role in (Role.LEGEND, Role.SERIES)}
        assert {series.name for series in drawing.chart.series} - {""} == shown
        named += bool(shown)
    assert 0 < named < 6


def test_the_panels_of_a_figure_have_plot_areas_of_their_own():
    drawing = figure(3, "bars", 4)
    plots = targets_of(drawing, np.random.default_rng(0)).heat[Heat.PLOT] > 0.5
    assert len(drawing.others) == 3
    assert cv2.connectedComponents(plots.astype(np.uint8))[0] == 1 + 4


def test_the_network_is_taught_markers_and_not_the_keys_that_look_like_them():
    drawing = next(one for one in (figure(seed, "fitted") for seed in range(20)) if one.chart.series[0].name)
    found, _ = peaks(targets_of(drawing, np.random.default_rng(0)).heat[Heat.MARKER], 0.5)
    assert distances(found, [mark.at for mark in marks_of(drawing)]).min(axis=1).max() < 1.5


def test_the_truth_moves_with_a_scan():
    drawing = figure(1, "bars")
    for aged in (stretched(drawing, 1.3), *(scanned(drawing, np.random.default_rng(seed)) for seed in range(6))):
        assert inked(aged, [mark.at for mark in marks_of(aged)]) > 0.8
        assert [aged.chart.measured(one, one.marks[0]) for one in aged.chart.series] == pytest.approx(
            [drawing.chart.measured(one, one.marks[0]) for one in drawing.chart.series]
        )


@pytest.mark.parametrize("kind", UNREAD)
def test_an_unread_kind_is_taught_by_its_name(kind):
    rng = np.random.default_rng(0)
    targets = targets_of(draw_unread(rng, kind), rng)
    assert UNREAD[targets.kind - len(KINDS)] == kind
    assert targets.heat[Heat.PLOT].mean() > 0.1
    assert not targets.heat[Heat.MARKER].any()
