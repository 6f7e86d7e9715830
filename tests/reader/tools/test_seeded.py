"""Seeded charts of real tools whose marks look like something else."""

import pytest

import exchart
from exchart.synth.tools import draw_with
from exchart.training.real_tools.agreement import same_table
from tests.synth.test_tools import skip_if_absent

CHARTS = {
    "a last marker with its caps, before the line's name, is no key": ("base-r", 1002910013),
    "three series with their error bars are no dots round a mean": ("altair", 1002890036),
}


@pytest.mark.parametrize(("tool", "seed"), CHARTS.values(), ids=CHARTS)
def test_the_table_is_the_one_that_was_drawn(tool, seed, tmp_path):
    skip_if_absent(tool)
    [drawn] = draw_with(tool, [seed], tmp_path)
    chart = exchart.extract(drawn.file, threads=1)
    assert chart.status == "ok" and same_table(chart.table_with_error_bars, drawn.table_with_error_bars)
