import json

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from exchart.hub.sources import draw_source
from exchart.hub.sources.mpl.figures import draw_figure


@pytest.fixture
def plot():
    """Draw some lines of matplotlib, without the second that a script's own process takes to start."""

    def draw(code, seed=None):
        plt.switch_backend("agg")
        with plt.rc_context():
            exec(code, {"plt": plt, "np": np, "pd": pd})
            try:
                return draw_figure(plt.gcf(), {}, seed)
            finally:
                plt.close("all")

    return draw


@pytest.fixture
def render(tmp_path):
    def draw(spec, seed=None):
        path = tmp_path / "chart.vl.json"
        path.write_text(json.dumps(spec))
        return draw_source(path, np.random.default_rng(seed), vary=seed is not None)

    return draw


@pytest.fixture
def table():
    """{series: {category or x: value}}, once the marks are seen to be on ink and to measure the same."""

    def checked(data, drawing):
        chart, found = drawing.chart, {}
        assert (chart.kind, chart.categories, chart.horizontal) == (data.kind, data.categories, data.horizontal)
        for index, (name, values, series) in enumerate(zip(data.names, data.values, chart.series, strict=True)):
            present = np.flatnonzero(np.isfinite(values))
            assert series.name == name
            measured = [chart.measured(series, mark) for mark in series.marks]
            assert measured == approx(values[present], abs=1e-5 * np.nanmax(np.abs(np.concatenate(data.values))))
            if data.xs:
                assert [chart.x.value_at(mark.at) for mark in series.marks] == approx(data.xs[index], abs=1e-6)
            else:
                assert [mark.category for mark in series.marks] == list(present)
            for mark, value in zip(series.marks, values[present], strict=True):
                x, y = map(round, mark.at)
                assert not value or np.ptp(drawing.image[y - 5 : y + 5, x - 5 : x + 5].reshape(-1, 3), axis=0).any()
            labels = data.xs[index] if data.xs else data.categories
            found[name] = {labels[i]: float(values[i]) for i in present}
        return found

    return checked
