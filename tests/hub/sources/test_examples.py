from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import exchart
from exchart.hub.sources import draw_source, find_sources, real_chart

EXAMPLES = Path(__file__).parents[3] / "examples" / "sources"
TABLES = {
    "harvest.py": {
        "Apples": {"North": 41200, "East": 29700, "South": 53800, "West": 17300},
        "Pears": {"North": 18800, "East": 34100, "South": 26400, "West": 22600},
    },
    "skills.py": {
        "Roadster": {"Speed": 9, "Range": 5, "Comfort": 4, "Safety": 6, "Price": 3},
        "Estate": {"Speed": 5, "Range": 8, "Comfort": 7, "Safety": 9, "Price": 6},
    },
    "visitors.vl.json": {
        "Castle": {"2021": 12, "2022": 31, "2023": 44, "2024": 39},
        "Museum": {"2021": 25, "2022": 18, "2023": 22, "2024": 30},
    },
}


def test_the_examples_are_found_without_their_data_files():
    assert [path.name for path in find_sources(EXAMPLES)] == [
        "harvest.py",
        "commute.png",
        "skills.py",
        "visitors.vl.json",
    ]
    assert real_chart(EXAMPLES / "pie" / "commute.png").data.kind == "pie"


@pytest.mark.parametrize("vary", [False, True])
@pytest.mark.parametrize("name", TABLES)
def test_the_reader_finds_the_same_table_in_the_picture(name, vary, table):
    data, drawing = draw_source(EXAMPLES / name, np.random.default_rng(1), vary)
    taken, chart = table(data, drawing), exchart.extract(drawing.image)
    assert (taken == TABLES[name]) != vary
    read = {one.name: {chart.categories[m.category]: chart.value(one, m) for m in one.marks} for one in chart.series}
    assert read == {series: approx(row, abs=0.015 * np.max(data.values)) for series, row in taken.items()}


def test_a_variation_follows_from_the_generators_state():
    rng = np.random.default_rng(5)
    first, second, again = (
        draw_source(EXAMPLES / "visitors.vl.json", one, vary=True)[1] for one in (rng, rng, np.random.default_rng(5))
    )
    assert np.array_equal(first.image, again.image) and first.chart == again.chart
    assert not np.array_equal(first.image, second.image)
