"""A workbook's charts, as LibreOffice prints them."""

import shutil
import subprocess

import pytest
import xlsxwriter

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X

# A series' name, the columns of its places and its values, and its last row.
COLUMNS = {"North": "AB4", "South": "AC4", "Treated": "EF8", "Control": "EG8"}
SITES, GROUPS = ("North", "South"), ("Treated", "Control")
ERROR_BARS = {"type": "custom", "plus_values": "=Data!$D$1:$D$4", "minus_values": "=Data!$D$1:$D$4"}
CHARTS = {
    "columns": ("sites", "column", SITES, {}),
    "bars": ("sites", "bar", SITES, {}),
    "stacks": ("sites", "column stacked", SITES, {}),
    "error bars": ("site errors", "column", SITES, {"y_error_bars": ERROR_BARS}),
    "upper error bars": ("upper", "column", SITES[:1], {"y_error_bars": ERROR_BARS | {"direction": "plus"}}),
    "labels": ("north", "column", SITES[:1], {"data_labels": {"value": True}}),
    "lines": ("sites", "line", SITES, {"marker": {"type": "automatic"}}),
    "areas": ("sites", "area stacked", SITES, {}),
    "points": ("groups", "scatter", GROUPS, {}),
    "smooth lines": ("groups", "scatter smooth_with_markers", GROUPS, {}),
    "a trend": ("rising", "scatter", GROUPS[:1], {"trendline": {"type": "linear", "display_equation": True}}),
    "pie": ("shares", "pie", SITES[:1], {}),
    "doughnut": ("shares", "doughnut", SITES[:1], {}),
    "radar": ("sites", "radar", SITES, {}),
}


def write(path, kind, names, options):
    with xlsxwriter.Workbook(path) as book:
        shown, data = book.add_worksheet(), book.add_worksheet("Data")
        for index, column in enumerate((TREES, NORTH, SOUTH, ERRORS, X, RISING, FALLING)):
            data.write_column(0, index, column)
        data.hide()
        chart = book.add_chart(dict(zip(("type", "subtype"), kind.split(), strict=False)))
        for name in names:
            places, values = (f"=Data!${letter}$1:${letter}${COLUMNS[name][2]}" for letter in COLUMNS[name][:2])
            chart.add_series({"name": name, "categories": places, "values": values} | options)
        chart.set_title({"none": True})
        chart.set_legend({"none": len(names) == 1 and kind not in ("pie", "doughnut")})
        shown.insert_chart("A1", chart)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("workbooks")
    for name, (_, *chart) in CHARTS.items():
        write(folder / f"{name}.xlsx", *chart)
    command = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to", "pdf"]
    subprocess.run([*command, *folder.glob("*.xlsx")], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("name", CHARTS)
def test_the_data_comes_back(name, folder, check):
    # Coordinates are rounded to 0.05 points, and the radar's radius is short.
    check(folder / f"{name}.pdf", CHARTS[name][0], 0.2 if name == "radar" else 0.1)
