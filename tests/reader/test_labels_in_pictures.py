"""Panels, legends and labels that the network sees only in part."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pytest import approx

from exchart.core.words import Role, Word
from exchart.reader import read_chart
from exchart.reader.interpret.labels import labels_of, with_their_digits
from exchart.reader.panels.gutters import cut_at_gutters
from exchart.reader.panels.lettering import lone_letter
from exchart.reader.raster.axes.second_lines import with_second_lines
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.ocr.text import read_text
from exchart.reader.read import candidate_of
from tests.made_drawings import NORTH, RISING, X, points


@pytest.mark.parametrize(("rows", "columns"), [(1, 1), (1, 3), (2, 2)])
@pytest.mark.parametrize("boxed", [True, False])
def test_one_area_over_several_panels_is_cut_where_their_axes_end(rows, columns, boxed):
    figure = Figure((7, 4.5))
    figure.subplots_adjust(wspace=0.06, hspace=0.08)
    for axes in np.ravel(figure.subplots(rows, columns, sharex=True, sharey=True)):
        axes.plot(X, RISING, "o-", mfc="white")
        axes.spines[["top", "right"]].set_visible(boxed)
        axes.grid(True)
    (canvas := FigureCanvasAgg(figure)).draw()
    layout = locate(np.array(canvas.buffer_rgba())[..., :3], 1)
    # Top left and bottom right corners.
    true = [layout.move.many(axes.bbox.corners()[[1, 2]] * (1, -1) + (0, 450)) for axes in figure.axes]
    found = cut_at_gutters(layout, [np.array([true[0][0], true[-1][1]])])
    assert np.array(sorted(found, key=lambda plot: (round(plot[0, 1], -1), plot[0, 0]))) == approx(
        np.array(true), abs=8
    )


@pytest.mark.parametrize("turn", [0, 90])
def test_the_lines_of_a_wrapped_label_are_one_name(drawn, turn):
    names = ["Control", "Nitrogen\nonly", "Potash and\nnitrogen", "Compost\nand lime"]

    def paint(axes):
        axes.bar(names, NORTH)
        axes.tick_params("x", rotation=turn)

    labels = labels_of(read_text(locate(drawn(paint), 1), 1), Role.X_TICK)
    assert {label.text for label in labels} == {name.replace("\n", " ") for name in names}


@pytest.mark.parametrize(("labels", "turn"), [("EHIC", 0), ("EHNC", 90), (["0", "7", "14", "adult"], 0)])
def test_short_labels(drawn, labels, turn):
    def paint(axes):
        axes.bar(list(labels), NORTH)
        axes.tick_params("x", rotation=turn)

    assert read_chart(drawn(paint), threads=1).categories == tuple(labels)


@pytest.mark.parametrize("place", ["right", "inside"])
def test_negative_labels_at_the_right_or_inside_the_plot(drawn, place):
    def paint(axes):
        axes.plot(X, -RISING, "o")
        axes.set(xlim=(-2, 10), ylim=(-95, -5))
        axes.tick_params("y", direction="in", **{"pad": -26} if place == "inside" else {})
        if place == "right":
            axes.yaxis.tick_right()

    assert points(read_chart(drawn(paint), threads=1))["value"][1] == approx(-RISING, abs=0.5)


@pytest.mark.parametrize(("heading", "letter"), [("(b)", "b"), ("B", "B"), ("Yield", "")])
def test_a_lone_chart_keeps_its_letter(drawn, heading, letter):
    def paint(axes):
        axes.plot(X, RISING, "o")
        axes.set_title(heading, x=-0.04, weight="bold")
        axes.set_ylabel("n", rotation=0)

    assert lone_letter(locate(drawn(paint), 1), 1) == letter


def test_a_letter_is_a_digit_where_the_other_names_have_one():
    assert with_their_digits(["CTO", "CT1", "CT2", "Tl", "Control", "O"]) == ["CT0", "CT1", "CT2", "Tl", "Control", "O"]
    assert with_their_digits(["0ak", "Ash", "Elm"]) == ["Oak", "Ash", "Elm"]
    assert with_their_digits(["0min", "5min", "Sham", "Control"])[0] == "0min"


def test_a_line_under_one_label_is_its_own_unless_it_may_be_the_title():
    def word(text, role, x, y):
        return Word(text, role, (x, y), 6 * len(text), 12, 0, (x, 290))

    labels = [word(name, Role.X_TICK, x, 300) for name, x in (("Seed extract", 100), ("Oil", 250), ("Water", 400))]
    under = [word("(positive", Role.X_TITLE, 100, 315), word("control)", Role.X_TITLE, 100, 330)]
    title = word("Treatment", Role.X_TITLE, 250, 316)
    assert [one.text for one in with_second_lines([*labels, *under]) if one.role == Role.X_TITLE] == []
    assert with_second_lines([*labels, title])[-1] == title


def test_a_multiplier_that_the_network_takes_for_a_note_is_applied(drawn):
    xs = np.array([7.4, 7.9, 8.6, 9.1, 9.5]) * 1e-6
    layout = locate(drawn(lambda axes: axes.plot(xs, [3, 9, 5, 7, 2], "o")), 1)
    assert sum(word.role == Role.MULTIPLIER for word in layout.words) == 1
    words = tuple(replace(one, role=Role.OTHER) if one.role == Role.MULTIPLIER else one for one in layout.words)
    chart = candidate_of(replace(layout, words=words), None, None).chart
    assert chart.table.column("x") == approx(xs, rel=0.005)
