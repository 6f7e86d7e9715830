import numpy as np
import pytest

from exchart.hub.sources import UnusableSourceError, draw_source, scripts

PYPLOT = "import matplotlib.pyplot as plt\n"


def draw(folder, code, vary=False):
    (folder / "chart.py").write_text(code)
    return draw_source(folder / "chart.py", np.random.default_rng(0), vary)


def test_a_script_finds_its_files_and_leaves_none(tmp_path, table):
    (tmp_path / "sales.csv").write_text("shop,sales\nNorth,3\nSouth,5\n")
    (tmp_path / "house_style.py").write_text("COLOUR = 'teal'\n")
    code = """
import matplotlib
matplotlib.use("TkAgg")
import matplotlib.pyplot as plt
import pandas as pd
from house_style import COLOUR

if __name__ == "__main__":
    plt.figure(figsize=(4, 3))
    pd.read_csv("sales.csv").plot.bar(x="shop", color=COLOUR)
    plt.tight_layout()
    plt.savefig("sales.png", dpi=600, bbox_inches="tight")
    plt.clf()
"""
    data, drawing = draw(tmp_path, code)
    assert table(data, drawing) == {"sales": {"North": 3, "South": 5}}
    assert max(drawing.image.shape) < 1700
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chart.py", "house_style.py", "sales.csv"]


def test_made_up_data_is_the_same_every_time(tmp_path):
    code = PYPLOT + "import numpy as np\nplt.scatter(np.random.rand(5), np.random.default_rng().random(5))\nexit()"
    (first, one), (second, other) = (draw(tmp_path, code, vary=True) for _ in range(2))
    assert np.array_equal(first.values, second.values)
    assert np.array_equal(one.image, other.image)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("plt.bar(['a'], [1])\n1 / 0", "fails in line 3: ZeroDivisionError"),
        ("import sys\nsys.exit('no data')", "exits before it draws its chart: no data"),
        ("import os\nos._exit(3)", "ended with status 3"),
        ("plt.plot([1, 2]); plt.figure(); plt.plot([2, 1]); plt.show()", "2 figures"),
    ],
)
def test_a_script_that_goes_wrong_is_skipped_with_its_reason(code, reason, tmp_path):
    with pytest.raises(UnusableSourceError, match=reason):
        draw(tmp_path, PYPLOT + code)


def test_a_script_that_hangs_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(scripts, "TIME_LIMIT", 2)
    with pytest.raises(UnusableSourceError, match="within 2 seconds"):
        draw(tmp_path, PYPLOT + "import time\ntime.sleep(600)")


def test_a_script_that_plots_nothing_is_not_run(tmp_path):
    with pytest.raises(UnusableSourceError, match="not run"):
        draw(tmp_path, "open('downloaded.csv', 'w')")
    assert not (tmp_path / "downloaded.csv").exists()


ALTAIR = """import altair as alt
import pandas as pd
sales = pd.DataFrame({"shop": ["North", "South"] * 3000, "sold": [1, 2] * 3000})
base = alt.Chart(sales).encode(x="shop", y="sum(sold)")
bars = base.mark_bar()
"""


@pytest.mark.parametrize(
    "ending",
    ["bars + base.mark_text().encode(text='sum(sold)')", "chart = bars.interactive()", "bars.save('a.html')\n1 / 0"],
)
def test_an_altair_script_gives_the_chart_that_it_ends_with_or_saves(ending, tmp_path, table):
    assert table(*draw(tmp_path, ALTAIR + ending)) == {"": {"North": 3000, "South": 6000}}
    assert [path.name for path in tmp_path.iterdir()] == ["chart.py"]


def test_an_altair_script_that_leaves_the_choice_open_is_skipped(tmp_path):
    with pytest.raises(UnusableSourceError, match="2 Altair charts"):
        draw(tmp_path, ALTAIR + "print('done')")
