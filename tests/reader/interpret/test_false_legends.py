"""Texts that stand beside a mark by chance, and legends that are another panel's."""

import numpy as np
import pytest

from tests.made_drawings import FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, grid, near, points, xy

PLACES = np.arange(4)


@pytest.mark.parametrize("sign", ["*", "**", "ns", "†"])
def test_a_sign_of_significance_after_a_bar_is_no_name(sign):
    with drawing() as made:
        made.axes.barh(PLACES + 0.2, NORTH / 6, 0.35, label="North")
        made.axes.barh(PLACES - 0.2, SOUTH / 6, 0.35, label="South")
        made.axes.text(NORTH[0] / 6 + 2, 0.2, sign, va="center")
        made.axes.set(yticks=PLACES, yticklabels=TREES, xlim=(0, 50))
        made.axes.legend(loc="upper right")
    assert grid(made.read()) == {"North": near(NORTH[::-1] / 6), "South": near(SOUTH[::-1] / 6)}


def test_notes_outside_the_plot_beside_its_last_markers():
    with drawing(size=(5, 3)) as made:
        for level, marker, note in ((44.5, "o", "left"), (55.5, "s", "right")):
            made.axes.plot(np.linspace(0.2, 9.8, 50), level + 9 * np.sin(np.linspace(-np.pi, 0, 50)), marker, ms=3)
            made.figure.text(0.895, 0.217 + 0.65 * level / 100, note, va="center")
        made.axes.plot(np.linspace(0.2, 9.8, 50), np.linspace(3, 21, 50), "^", ms=3)
        made.axes.set(xlim=(0, 10), ylim=(0, 100))
    assert [len(series.marks) for series in made.read(status=None).series] == [50] * 3


def test_black_lines_in_the_legend_of_another_plot_do_not_name_markers():
    with drawing(size=(7, 3), ncols=2) as made:
        made.axes[0].plot(X, RISING, "k-", X, FALLING, "k--")
        made.axes[0].legend(["Rain", "Wind"], loc="upper center")
        made.axes[1].plot(X, RISING, "k-", X[:5] + 0.5, FALLING[:5] + 9, "ko")
    lines, other = made.read_all()
    assert points(lines) == {"Rain": xy(X, RISING), "Wind": xy(X, FALLING)}
    assert not any(series.name for series in other.series)


def test_a_lone_key_after_its_name_is_no_point():
    with drawing() as made:
        made.axes.plot(X, RISING, "o", label="Children")
        made.axes.legend(markerfirst=False, frameon=False, loc="upper right")
        made.axes.set_ylim(0, 140)
    assert points(made.read()) == {"Children": xy(X, RISING)}
