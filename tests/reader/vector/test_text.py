"""Text from the text layer, and from outlines."""

import pytest

from tests.made_drawings import FALLING, FORMS, NORTH, RISING, X, drawing, points, xy


@pytest.mark.parametrize("form", FORMS)
def test_raised_powers_and_subscripts(form):
    with drawing(form) as made:
        made.axes.plot(X, RISING, label="CO$_2$")
        made.axes.plot(X, FALLING, label="Ca$^{2+}$")
        made.axes.set(xlabel="Area (m$^2$)", ylabel="Flux (g m$^{-2}$)")
        made.axes.legend(loc="upper center")
    chart = made.read()
    assert [series.name for series in chart.series] == ["CO₂", "Ca²⁺"]
    assert (chart.x.title, chart.y.title) == ("Area (m²)", "Flux (g m⁻²)")


@pytest.mark.parametrize("form", ["truetype", "type 3", "svg"])
def test_names_keep_their_letters(form):
    names = ["IL-1β", "Straße", "Illinois", "≥ 5 °C"]
    with drawing(form) as made:
        made.axes.bar(names, NORTH)
    assert made.read().categories == tuple(names)


@pytest.mark.parametrize("form", FORMS)
def test_an_axis_of_negative_numbers_keeps_its_signs(form):
    with drawing(form) as made:
        made.axes.plot(X - 20, RISING / 100 - 2, "o")
    assert points(made.read()) == {"value": xy(X - 20, RISING / 100 - 2, 10, 1)}


@pytest.mark.parametrize("font", ["cmr10", "STIXGeneral", "DejaVu Sans Mono"])
@pytest.mark.parametrize("form", ["type 3", "outlines"])
def test_other_fonts(font, form):
    settings = {"font.family": font, "axes.formatter.use_mathtext": True, "mathtext.fontset": "cm"}
    with drawing(form, settings=settings) as made:
        made.axes.plot(X, RISING - 50, label="First trial")
        made.axes.plot(X, FALLING - 50, label="Second trial")
        made.axes.legend(loc="upper center")
    assert points(made.read()) == {"First trial": xy(X, RISING - 50), "Second trial": xy(X, FALLING - 50)}


@pytest.mark.parametrize("form", ["truetype", "svg"])
def test_a_pdfs_standard_fonts_and_a_font_that_the_machine_lacks(form):
    with drawing(form, settings={"pdf.use14corefonts": True, "axes.unicode_minus": False}) as made:
        made.axes.plot(X, RISING - 50, "o")
    made.file = made.file.replace(b"DejaVu Sans", b"No Such Fnt")
    assert points(made.read()) == {"value": xy(X, RISING - 50)}


@pytest.mark.parametrize("form", ["truetype", "type 3", "svg"])
def test_ligatures_do_not_break_a_name(form):
    names = ["Efficiency", "Gross profit", "Inflow", "Staff"]
    with drawing(form) as made:
        made.axes.bar(names, NORTH)
    assert made.read().categories == tuple(names)
