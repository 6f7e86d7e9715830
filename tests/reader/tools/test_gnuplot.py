"""Charts as gnuplot draws them when left to its defaults."""

import subprocess

import pytest

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X
from tests.synth.test_tools import skip_if_absent

BARS = "set style data histogram; set yrange [0:*]; set style fill"
SITES = "plot $sites u 2:xtic(1) t 'North', '' u 3 t 'South'"
GROUPS = "set key top center; plot $groups u 1:2 t 'Treated', '' u 1:3 t 'Control'"
CHARTS = {
    "points": ("groups", GROUPS),
    "lines": ("groups", f"set grid; set style data lines; {GROUPS}"),
    "lines with points": ("groups", f"set style data linespoints; {GROUPS}"),
    "log": ("rising", "set logscale y; plot $groups u 1:2 pt 9 notitle"),
    "a fit": ("rising", "plot $groups u 1:2 pt 7 notitle, 8 + 7.7 * x notitle"),
    "error bars": ("band", "plot $groups u 1:2:($2 - 5):($2 + 7) w yerrorbars notitle"),
    "empty bars": ("sites", f"{BARS} empty; {SITES}"),
    "patterned bars": ("sites", f"{BARS} pattern 1 border -1; {SITES}"),
    "stacked bars": ("sites", f"{BARS} solid; set style histogram rowstacked; set boxwidth 0.7; set key out; {SITES}"),
    "bars with errors": (
        "site errors",
        f"{BARS} empty; set style histogram errorbars lw 1; plot $sites u 2:4:xtic(1) t 'North', '' u 3:4 t 'South'",
    ),
    "boxes that touch": ("north", "set yrange [0:60]; plot [-0.7:3.7] $sites u 0:2:xtic(1) w boxes notitle"),
}
TERMINALS = {"pdf": "pdfcairo", "svg": "svg"}


def block(name, *columns):
    return f"${name} << END\n" + "".join(f"{' '.join(map(str, row))}\n" for row in zip(*columns, strict=True)) + "END\n"


@pytest.mark.parametrize("ending", TERMINALS)
@pytest.mark.parametrize("name", CHARTS)
def test_the_data_comes_back(name, ending, tmp_path, check):
    skip_if_absent("gnuplot")
    table, code = CHARTS[name]
    script = block("sites", TREES, NORTH, SOUTH, ERRORS) + block("groups", X, RISING, FALLING)
    script += f"set terminal {TERMINALS[ending]}; set output 'chart.{ending}'; {code}\n"
    subprocess.run(["gnuplot"], input=script, text=True, cwd=tmp_path, check=True)
    check(tmp_path / f"chart.{ending}", table, 0.05)
