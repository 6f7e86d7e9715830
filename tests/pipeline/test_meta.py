"""From papers to the table for a meta-analysis, and on to an effect size."""

import csv
import re
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from pytest import approx
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from tests.made_papers import MEANS, PROSE, drawn, figure, image, typeset

DOCS = Path(__file__).parents[2] / "docs"
ARMS = [3, 4, 2, 5]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lettered(axes):
    axes.bar(list(MEANS), list(MEANS.values()), yerr=ARMS, capsize=3, color="0.6")
    axes.set_ylabel("Biomass (g)")
    if len(axes.figure.axes) > 1:
        axes.set_title(f"({'ab'[axes.figure.axes.index(axes)]})", loc="left", weight="bold")


def one_chart(caption):
    return figure(caption, drawn(lettered))


def two_panels(caption):
    return figure(caption, drawn(lettered, panels=2), 432)


def run(line):
    return CliRunner().invoke(app, line, catch_exceptions=False)


def groups(body):
    charts = exchart.extract_all(typeset(body), threads=1)
    return exchart.to_pandas(charts, "meta")


def test_each_panel_gets_its_own_part_of_the_caption():
    Path("paper.pdf").write_bytes(
        typeset(two_panels("(a) Wet, mean ± SD (n = 5). (b) Dry, mean ± SE (n = 9).") + PROSE)
    )
    rows = list(csv.DictReader(run("extract paper.pdf --format meta").stdout.splitlines()))
    assert [(row["figure"], row["panel"], row["n"], row["name"]) for row in rows[::4]] == [
        ("1", "a", "5", "paper-1"),
        ("1", "b", "9", "paper-2"),
    ]
    assert [float(row["sd"]) for row in rows] == approx([*ARMS, *(3 * arm for arm in ARMS)], rel=1e-3)
    assert run("extract paper.pdf --format meta --out out").exit_code == 0
    assert list(csv.DictReader(Path("out/paper-2.csv").read_text().splitlines())) == rows[4:]
    assert list(csv.DictReader(run("export out --format meta").stdout.splitlines())) == rows
    assert [run(f"export out --format meta --out means.{ending}").exit_code for ending in ("xlsx", "tar")] == [0, 2]
    assert openpyxl.load_workbook("means.xlsx")["Means"]["J2"].value == approx(31)


SAID = "All data are presented as mean ± SEM."
STATISTICS = "== Statistical analysis\nGroups were compared by ANOVA. {}\n\n" + PROSE + "#pagebreak()\n"


@pytest.mark.parametrize(
    ("methods", "caption", "meaning", "quoted"),
    [
        (SAID, "Biomass.", "SE", SAID),
        (SAID, "Biomass, mean ± SD.", "SD", ""),
        (SAID, "Biomass. Error bars show the range.", "", ""),
        (f"{SAID} Error bars are SD throughout.", "Biomass.", "", ""),
        ("Values in the tables are mean ± SD.", "Biomass.", "", ""),
        (f"#text(fill: white)[{SAID}]", "Biomass.", "", ""),
    ],
)
def test_where_the_caption_is_silent_the_methods_are_quoted(methods, caption, meaning, quoted):
    frame = groups(STATISTICS.format(methods) + one_chart(caption) + PROSE).astype(object).fillna("")
    assert (frame["error_bars"][0], frame["methods"][0]) == (meaning, quoted)


BARE = PROSE + f"#{image(drawn(lettered), 400)}\n"
CAPTION = "Figure 3. Biomass of four trees that were grown for a year in pots"


@pytest.mark.parametrize(
    ("here", "overleaf", "n"),
    [
        ("", f"{CAPTION} (mean ± SD, n = 7).", 7),
        ("Fig. 3 (See legend on next page.)", f"(See figure on previous page.) \\ {CAPTION} (n = 7).", 7),
        (
            f"{CAPTION}. \\ Figure 3 continued on next page",
            "Figure 3 continued \\ Bars are means of the pots (n = 7).",
            7,
        ),
        ("", one_chart("Another experiment (n = 7)."), 0),
    ],
    ids=["pushed over", "announced", "continued", "another figure's"],
)
def test_a_caption_may_be_on_the_next_page(here, overleaf, n):
    frame = groups(f"{BARE}\n{here}\n#pagebreak()\n{overleaf}\n#v(20pt)\n{PROSE}")
    assert frame["n"][frame["page"] == 1].fillna(0).tolist() == [n] * 4


def test_a_figure_or_a_panel_is_picked_and_the_folders_other_charts_stay():
    def names(line):
        run(f"extract paper.pdf --out out --jobs 1 {line}")
        return [(row["name"], row["panel"]) for row in csv.DictReader(Path("out/summary.csv").read_text().splitlines())]

    Path("paper.pdf").write_bytes(typeset(one_chart("One.") + PROSE + two_panels("(a) Wet. (b) Dry.")))
    assert [(one.source.figure, one.source.letter) for one in exchart.extract_all("paper.pdf", figure="2B,1")] == [
        ("1", ""),
        ("2", "b"),
    ]
    assert exchart.extract("paper.pdf", figure="1b").status == "check"
    assert run("extract paper.pdf --figure 2b").stdout.startswith("category,value\nOak,31")
    missing = run("extract paper.pdf --figure 7")
    assert (missing.exit_code, "no chart was found in figure 7" in missing.stderr) == (1, True)
    assert run("extract paper.pdf --figure two").exit_code == 2
    assert names("--figure 2b") == [("paper-1", "b")]
    whole = [("paper-1", ""), ("paper-2", "a"), ("paper-3", "b")]
    assert names("") == names("--figure 2a") == whole
    assert names("--figure 7")[1:] == whole


def test_the_guide_leads_from_its_paper_to_an_effect_size():
    guide = (DOCS / "meta-analysis.md").read_text(encoding="utf-8")
    Path("docs").mkdir()
    shutil.copy(DOCS / "paper.pdf", "docs")
    for line in re.findall(r"^exchart ((?:extract|export) [^>#\n]*)", guide, re.MULTILINE):
        assert run(line).exit_code == 0
    rows = list(csv.DictReader(Path("means.csv").read_text(encoding="utf-8").splitlines()))
    assert [float(row["mean"]) for row in rows[:6]] == approx([21, 34, 27, 33, 41, 45], abs=0.01)
    assert [float(row["sd"]) / 6**0.5 for row in rows[:6]] == approx([2.5, 3, 2, 3, 4, 3.5], abs=0.01)
    [code] = re.findall(r"```r\n(.*?)```", guide, re.DOTALL)
    Path("effect.R").write_text(code + '\ncat("\\n", effects$yi, coef(model))', encoding="utf-8")
    printed = subprocess.run(["Rscript", "effect.R"], capture_output=True, text=True, check=True).stdout
    *effects, pooled = map(float, printed.splitlines()[-1].split())
    # Hedges' g of ash, elm and oak: the difference over the pooled SD, times 0.9227 for two groups of six.
    drawn_groups = [(41 - 34, 3, 4), (45 - 27, 2, 3.5), (33 - 21, 2.5, 3)]
    assert effects == approx([0.9227 * gain / (3 * (a**2 + b**2)) ** 0.5 for gain, a, b in drawn_groups], rel=1e-3)
    assert f"{pooled:.2f}" in guide
