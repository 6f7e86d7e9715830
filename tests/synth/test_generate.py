import numpy as np
import pytest

from exchart.synth import BENCHMARK_SEEDS, generate
from exchart.synth.augment import STEPS, augment, turned
from exchart.synth.data import random_data
from exchart.synth.vocabulary import TOPICS, topic


def values(chart):
    return [chart.value(series, mark) for series in chart.series for mark in series.marks]


@pytest.mark.parametrize("seed", range(6))
def test_a_seed_always_draws_the_same_chart(seed):
    first, second = generate(seed), generate(seed)
    assert np.array_equal(first.image, second.image) and first.chart == second.chart


def test_training_and_the_benchmark_share_no_names():
    known = {word for words in TOPICS.values() for word in words.split(",")}
    used = {
        reserved: known.intersection(
            name
            for seed in range(300)
            for name in random_data(np.random.default_rng(seed), reserved=reserved).categories
        )
        for reserved in (False, True)
    }
    assert len(used[True]) > 20 and len(used[False]) > 80
    assert not used[True] & used[False]


def test_benchmark_seeds_draw_with_the_reserved_names():
    open_names = {word for name in TOPICS for word in topic(name, reserved=False)}
    assert not any(open_names & set(generate(seed, "radar").chart.categories) for seed in BENCHMARK_SEEDS[:5])
    assert any(open_names & set(generate(seed, "radar").chart.categories) for seed in range(5))


@pytest.mark.parametrize("kind", ["bar", "line", "scatter", "pie", "radar"])
def test_augmenting_keeps_the_values(kind):
    drawing = generate(3, kind)
    changed = augment(turned(drawing, 0.07), np.random.default_rng(0), strength=10)
    scale = max(map(abs, values(drawing.chart)))
    assert values(changed.chart) == pytest.approx(values(drawing.chart), abs=scale * 1e-9)


def test_turning_moves_the_truth_with_the_pixels():
    drawing = generate(3, "scatter")
    x, y = (int(v) for v in drawing.chart.series[0].marks[0].at)
    drawing.image[:] = 255
    drawing.image[y - 1 : y + 2, x - 1 : x + 2] = 0
    expected = np.subtract(drawing.chart.series[0].marks[0].at, (x + 0.5, y + 0.5))
    moved = turned(drawing, 0.08)
    ink = 255.0 - moved.image[..., 0]
    centre = [np.average(index + 0.5, weights=ink) for index in np.indices(ink.shape)[::-1]]
    assert moved.chart.series[0].marks[0].at == pytest.approx(centre + expected, abs=0.15)


@pytest.mark.parametrize("step", [step for step, _ in STEPS], ids=lambda step: step.__name__)
def test_each_step_changes_the_picture_but_not_its_size(step):
    image = np.random.default_rng(0).integers(0, 256, (60, 80, 3), np.uint8)
    changed = step(image, np.random.default_rng(1))
    assert changed.shape == image.shape and changed.dtype == np.uint8 and (changed != image).mean() > 0.3
