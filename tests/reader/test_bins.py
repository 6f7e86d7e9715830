import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.reader.raster.bars.bins import even_sides

COUNTS, SIDES = [3, 9, 17, 17, 24, 12, 6, 0, 2], np.arange(10, 56, 5)


def histogram(**style):
    return lambda axes: axes.hist(SIDES[:-1], SIDES, weights=COUNTS, **style)


@pytest.mark.parametrize("outline", ["k", "none"])
def test_a_histogram_keeps_its_equal_and_its_empty_bins(drawn, outline):
    table = extract(drawn(histogram(edgecolor=outline))).table
    assert [table.column("from"), table.column("to")] == [approx(SIDES[:-1], abs=0.15), approx(SIDES[1:], abs=0.15)]
    assert table.column("value") == approx(COUNTS, abs=0.15)


@pytest.mark.parametrize("names", [list("ABCDEFGH"), [str(year) for year in range(2011, 2019)]])
def test_touching_bars_with_a_label_each_are_no_histogram(drawn, names):
    values = [3, 9, 17, 21, 24, 12, 6, 2]
    image = drawn(lambda axes: axes.bar(names, values, width=1, edgecolor="k"))
    for template in (None, [["category", "value"], *([name, ""] for name in names)]):
        chart = extract(image, template)
        assert (chart.kind, list(chart.categories)) == ("bar", names)
        assert chart.table.column("value") == approx(values, abs=0.15)


def test_a_template_with_from_and_to_makes_bins_of_bars(drawn):
    image = drawn(lambda axes: axes.bar(range(1, 6), [3, 9, 17, 12, 6], width=1, edgecolor="k"))
    table = extract(image, [["from", "to", "value"], ["2.5", "3.5", ""], ["0.5", "1.5", ""]]).table
    assert table.column("value") == approx([17, 3], abs=0.15)


@pytest.mark.parametrize("seed", range(30))
def test_the_bins_are_found_from_sides_that_are_known_to_a_cell(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(8, 36)
    sides = rng.uniform(40, 80) + rng.uniform(400, 520) / count * np.arange(count + 1)
    # Some neighbours are one body, and some bins are empty.
    kept = sides[np.r_[True, rng.random(count - 1) > 0.15, True]]
    columns = np.column_stack([kept[:-1], kept[1:]])[np.r_[True, rng.random(len(kept) - 3) > 0.15, True]]
    columns = 2 * np.round((columns + np.array([2, -2])) / 2) + np.array([-2, 2])
    assert even_sides(columns, columns[1:, 0] - columns[:-1, 1], np.empty(0)) == approx(sides, abs=1)


def test_columns_that_lie_on_each_other_make_no_lattice():
    columns = np.array([(10.0, 80), (60, 68), (80, 150), (130, 138)])
    assert even_sides(columns, np.array([-8.0, -8, -8]), np.array([10.0, 80])) is None
