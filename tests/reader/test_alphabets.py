"""Names in scripts that the general recogniser does not have."""

import pytest

from exchart.reader import read_chart
from exchart.reader.raster.ocr.alphabets import in_one_script, spelled


def read_names(drawn, names):
    return read_chart(drawn(lambda axes: axes.bar(names, range(3, 3 + len(names)))), threads=1)


@pytest.mark.parametrize(
    "names",
    [
        ("Пшеница", "Ячмень", "Сахар", "Группа 2"),
        ("Αθήνα", "Κύπρος", "Πάτρα"),
        ("München", "São Paulo", "Kraków", "TNF-α"),
    ],
)
def test_names_are_read_in_their_own_script(drawn, names):
    chart = read_names(drawn, names)
    assert (chart.categories, chart.status) == (names, "ok")


def test_a_script_that_is_not_read_is_doubted(drawn):
    chart = read_names(drawn, ("თბილისი", "ბათუმი", "Երևան"))
    assert chart.status == "check" and any("script" in reason for reason in chart.reasons)


def test_units_and_symbols_stay_latin_beside_cyrillic():
    assert spelled("Macca, kg (A)", 0) == "Масса, kg (A)"
    assert in_one_script(["Рожь", "Mope", "OPEC", "Total"]) == ["Рожь", "Море", "OPEC", "Total"]
