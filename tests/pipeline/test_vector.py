"""A vector chart through the whole product: the command, digits, templates, steps, saving and exports."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from typer.testing import CliRunner

import exchart
from exchart.cli.app import app
from tests.made_drawings import FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, near, numbers


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module", params=["truetype", "svg"])
def bars(request):
    with drawing(request.param) as made:
        made.axes.bar(np.arange(4) - 0.2, NORTH, 0.4, color="#0000ff", label="North")
        made.axes.bar(np.arange(4) + 0.2, SOUTH, 0.4, label="South")
        made.axes.set_xticks(range(4), TREES)
        made.axes.legend()
    return made


@pytest.fixture(scope="module")
def lines():
    with drawing("svg") as made:
        made.axes.plot(X, RISING, label="Treated")
        made.axes.plot(X, FALLING, label="Control")
        made.axes.axhline(50, color="k", linestyle=":")
        made.axes.legend(loc="upper center")
    return made


def written(made):
    (path := Path("figure.pdf" if made.file.startswith(b"%PDF") else "figure.svg")).write_bytes(made.file)
    return path


def run(line):
    done = CliRunner().invoke(app, line, catch_exceptions=False)
    assert done.exit_code == 0, done.stderr
    return done


def rows_of(text):
    return list(csv.DictReader(text.splitlines()))


def test_the_command_gives_the_values_as_they_were_drawn_and_names_their_source(bars):
    done = run(f"extract {written(bars)} --format long --jobs 1")
    rows = rows_of(done.stdout)
    assert [float(row["value"]) for row in rows] == [*NORTH, *SOUTH]
    assert ({(row["source"], row["status"]) for row in rows}, done.stderr) == ({("vector", "ok")}, "")


def rounded_to(decimals, values):
    """Bars on an axis of 200 units for 100, whose ends are written with so many decimals."""
    ticks = "".join(
        f'<path d="M45 {220 - 2 * tick}h5" stroke="#000"/>'
        f'<text x="42" y="{223.5 - 2 * tick}" text-anchor="end">{tick}</text>'
        for tick in range(0, 101, 20)
    )
    marks = "".join(
        f'<path d="M{65 + 60 * place} 220V{220 - 2 * value:.{decimals}f}h30V220z" fill="#37a"/>'
        f'<text x="{80 + 60 * place}" y="235" text-anchor="middle">{tree}</text>'
        for place, (tree, value) in enumerate(zip(TREES, values, strict=True))
    )
    frame = '<path d="M50 20V220H290" fill="none" stroke="#000"/>'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="320" height="260" font-size="10">{marks}{frame}{ticks}</svg>'
    )


@pytest.mark.parametrize("decimals", [0, 1, 2, 5])
def test_digits_and_uncertainty_follow_from_the_files_rounding(decimals):
    values = np.array([31.271828, 52.831415, 18.461803, 84.094142])
    table = exchart.extract(rounded_to(decimals, values).encode(), threads=1).long_table
    rounding, uncertainty = 0.25 * 10.0**-decimals, numbers(table, "uncertainty")
    last_digits = np.array([10.0 ** -len(str(value).partition(".")[2]) for value in table.column("value")])
    assert (abs(numbers(table, "value") - values) <= uncertainty + last_digits / 2).all()
    assert (uncertainty <= max(5 * rounding, 0.001)).all()
    assert (last_digits <= np.maximum(2 * uncertainty, 0.00011)).all() and (last_digits >= uncertainty / 50).all()


def test_a_saved_chart_is_of_version_4_and_opens_whole(lines):
    chart = exchart.extract(written(lines), threads=1)
    chart.save("saved.json")
    saved, loaded = json.loads(Path("saved.json").read_bytes()), exchart.Chart.load("saved.json")
    assert (saved["version"], [guide["role"] for guide in saved["guides"]]) == (4, ["reference"])
    assert (loaded, loaded.long_table.to_csv()) == (chart, chart.long_table.to_csv())
    assert loaded.overlay() == chart.overlay()


def test_the_overlay_is_drawn_where_the_marks_are(bars):
    run(f"extract {(path := written(bars))} --out out --overlay --debug stages --jobs 1")
    [saved], [overlay] = Path("out").glob("figure*.json"), Path("out").glob("*.overlay.png")
    chart, blank = exchart.Chart.load(saved), exchart.extract(path, threads=1).but(series=()).overlay().convert("RGB")
    marked = Image.open(overlay).convert("RGB")
    for x, y in (map(round, mark.at) for mark in chart.series[0].marks):
        assert (blank.getpixel((x, y + 3))[0] < 128, blank.getpixel((x, y - 3))) == (True, (255, 255, 255))
        assert marked.crop(near_it := (x - 9, y - 9, x + 9, y + 9)) != blank.crop(near_it)
    assert list(Path("stages").rglob("*.png"))


def test_an_export_keeps_the_values_and_says_how_they_were_got(bars):
    run(f"extract {written(bars)} --out out --jobs 1")
    done = run("export out --format long")
    assert [(float(row["value"]), row["source"]) for row in rows_of(done.stdout)] == [
        (value, "vector") for value in (*NORTH, *SOUTH)
    ]
    assert "8 taken from the paths of a vector figure" in done.stderr
    assert "1 unchanged" in run(f"extract {written(bars)} --out out --jobs 1").stderr


def test_a_template_is_filled_in_its_own_order(bars):
    table = bars.read([["Site", "Pine", "Oak"], ["South", "", ""], ["North", "", ""]]).table
    assert table.column("Site") == ["South", "North"]
    assert numbers(table, "Pine", "Oak") == near([[SOUTH[3], NORTH[3]], [SOUTH[0], NORTH[0]]], 55)


def test_a_template_that_asks_for_what_is_not_drawn_needs_a_check(bars):
    chart = bars.read([["Tree", "North"], ["Oak", ""], ["Willow", ""]], status="check")
    assert "no mark was found for 1 of" in chart.reasons[0]
    assert numbers(chart.table, "North") == near([NORTH[0], np.nan], 55)


def test_a_template_gives_curves_at_its_own_x(lines):
    Path("wanted.csv").write_text("Day,Control,Treated\n1,,\n2.5,,\n9,,\n")
    rows = rows_of(run(f"extract {written(lines)} --template wanted.csv --jobs 1").stdout)
    for name, values in (("Treated", RISING), ("Control", FALLING)):
        assert np.array([row[name] for row in rows], float) == near(np.interp([1, 2.5, 9], X, values))


def test_an_x_step_gives_exact_values_between_the_vertices(lines):
    rows = rows_of(run(f"extract {written(lines)} --x-step 2 --format long --jobs 1").stdout)
    steps = [2, 4, 6, 8]
    assert [(row["series"], float(row["x"]), row["source"]) for row in rows] == [
        (name, x, "vector") for name in ("Treated", "Control") for x in steps
    ]
    assert np.array([row["value"] for row in rows], float) == near(
        [*np.interp(steps, X, RISING), *np.interp(steps, X, FALLING)]
    )
