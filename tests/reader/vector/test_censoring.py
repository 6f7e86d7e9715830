"""Censoring ticks that R sets as letters."""

import subprocess

import pytest
from pytest import approx

import exchart
from tests.synth.test_tools import skip_if_absent

TIMES = [2.06, 2.08, 14, 14.1, 18, 33, 33, 37, 52]
CURVE = f"""
ends <- c(0, 10, 20, 30, 40, 60); alive <- c(1, 0.85, 0.7, 0.5, 0.4, 0.4); lost <- c{tuple(TIMES)}
plot(ends, alive, type = "s", ylim = c(0, 1), xlab = "Months", ylab = "Survival")
points(lost, alive[findInterval(lost, ends)], pch = sign)
"""


@pytest.mark.parametrize(("device", "sign"), [("cairo_pdf", "+"), ("cairo_pdf", "|"), ("pdf", "|")])
def test_ticks_that_lie_on_each_other_or_by_the_frame_all_count(tmp_path, device, sign):
    skip_if_absent("r")
    script = f'{device}("curve.pdf", 6, 4.3); sign <- "{sign}"{CURVE}'
    subprocess.run(["Rscript", "-"], input=script, text=True, cwd=tmp_path, check=True)
    chart = exchart.extract(tmp_path / "curve.pdf", threads=1)
    assert [chart.x.value_at(tick) for tick in chart.series[0].censored] == approx(TIMES, abs=0.05)
