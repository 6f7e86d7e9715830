import numpy as np
import pytest
from pytest import approx

from exchart.hub.sources.variation import varied_data
from exchart.synth.data import random_data


@pytest.mark.parametrize("kind", ["bar", "line", "scatter", "radar"])
def test_new_values_fit_their_new_axis_and_keep_their_gaps(kind):
    for seed in range(150):
        rng = np.random.default_rng(seed)
        data = random_data(rng, kind)
        if kind == "line" and data.xs:
            continue
        varied = varied_data(rng, data)
        old, new = np.concatenate(data.values), np.concatenate(varied.values)
        assert np.array_equal(np.isnan(old), np.isnan(new))
        assert np.nanmin(new) >= 0 or np.nanmin(old) < 0
        if varied.stacked:
            new = np.sum([np.clip(varied.values, 0, None), np.clip(varied.values, None, 0)], axis=1)
        ruler = varied.value_ruler
        slack = 1e-9 * (ruler.last - ruler.first)
        assert ruler.first - slack <= np.nanmin(new) and np.nanmax(new) <= ruler.last + slack, seed
        assert ruler.unit in ("", data.value_ruler.unit)


def test_a_varied_pie_is_still_whole():
    for seed in range(150):
        rng = np.random.default_rng(seed)
        (shares,) = varied_data(rng, random_data(rng, "pie")).values
        assert shares.sum() == approx(100) and shares.min() > 0
