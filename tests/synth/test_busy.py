"""The figures and finishes that only training draws."""

import numpy as np
import pytest

from exchart.core.faults import faults_of
from exchart.synth import finishes, generate
from exchart.synth.decoys import draw_decoy
from exchart.synth.journal import draw_busy_figure
from exchart.synth.journal.busy import within
from exchart.synth.journal.plan import BUSY_GENRES, GENRES


def places_of(drawing):
    return np.array([mark.at for series in drawing.chart.series for mark in series.marks])


@pytest.mark.parametrize("genre", BUSY_GENRES)
def test_a_busy_genre_has_its_marks_on_ink_and_its_series_counted(genre):
    like, _, (least, most) = BUSY_GENRES[genre]
    shares = []
    for drawing in (draw_busy_figure(seed, genre) for seed in range(5)):
        assert drawing.chart.kind == GENRES[like][0] and least <= len(drawing.chart.series) <= most
        assert not list(faults_of(drawing.chart))
        grey = drawing.image.min(axis=2).astype(int)
        patches = (grey[max(y - 3, 0) : y + 4, max(x - 3, 0) : x + 4] for x, y in np.int_(places_of(drawing)))
        shares.append(np.mean([np.ptp(patch) > 15 or patch.max() < 200 for patch in patches]))
    # The middle of a large hollow marker is blank.
    assert np.median(shares) > 0.9


def test_stacks_of_shares_end_level():
    for drawing in (draw_busy_figure(seed, "shares") for seed in range(4)):
        ends = np.array([mark.at for mark in drawing.chart.series[-1].marks])
        assert np.ptp(ends[:, int(not drawing.chart.horizontal)]) < 0.01


def test_a_curve_that_leaves_the_plot_keeps_its_longest_stretch():
    xs, ys = within(np.arange(6.0), np.array([0.1, -0.1, 0.2, 0.3, 0.1, -0.2]))
    assert (xs.tolist(), ys.tolist()) == ([2, 3, 4], [0.2, 0.3, 0.1])


@pytest.mark.parametrize("finish", [finishes.shaded, finishes.screened, finishes.shadowed])
def test_a_shadow_falls_beside_the_fills_and_other_finishes_stay_on_them(finish):
    drawing = generate(3, "pie")
    changed = abs(finish(drawing, np.random.default_rng(0)).astype(int) - drawing.image).max(axis=2) > 1
    inside = np.isfinite(finishes.bodies(drawing))
    assert changed.any() and not (changed & (inside if finish is finishes.shadowed else ~inside)).any()


def test_decoys_have_ink_and_no_series():
    rng = np.random.default_rng(0)
    for drawing in (draw_decoy(rng) for _ in range(20)):
        assert np.ptp(drawing.image) > 50 and not drawing.chart.series
