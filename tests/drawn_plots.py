"""Small plots whose points lie where `made_charts.at` says, for the tests of pointing."""

import numpy as np
from matplotlib.figure import Figure

from exchart import Chart
from exchart.core.chart import Source
from tests.made_charts import SIZE, X, Y

XS = np.arange(1, 10)
RISING, FALLING = 10 + 4.0 * XS, 95 - 3.0 * XS


def wave(x):
    return 50 + 30 * np.sin(x * 0.7)


def plot():
    axes = Figure(figsize=np.divide(SIZE, 100), dpi=100).add_axes((50 / 600, 50 / 500, 500 / 600, 400 / 500))
    axes.set(xlim=(0, 10), ylim=(0, 100))
    return axes


def markers():
    axes = plot()
    axes.plot(XS, RISING, "ko", label="Rising")
    axes.plot(XS, FALLING, "k^", fillstyle="none", markersize=8, label="Falling")
    axes.legend(loc="lower right")
    return axes


def curves():
    axes, x = plot(), np.linspace(0.5, 9.5, 100)
    axes.plot(x, wave(x), "k")
    axes.plot(x, 10 + 8 * x, "tab:red")
    return axes


def bars():
    axes = plot()
    for shift, heights, colour in ((-0.5, (30, 50, 70), "tab:blue"), (0.5, (60, 20, 40), "tab:orange")):
        axes.bar(np.add((2, 5, 8), shift), heights, width=1, color=colour)
    axes.set_xticks((2, 5, 8), ("North", "South", "West"))
    return axes


def labelled_curves():
    axes = curves()
    axes.text(7, 60, "warm", size=14)
    axes.text(5, 5, "Fed mice (group 2), and others", size=14)
    return axes


def capped_bars():
    axes = plot()
    axes.bar((2, 5, 8), (30, 50, 70), yerr=(5, 8, 11), capsize=8, width=1.6, color="lightblue")
    axes.set_xticks((2, 5, 8), ("North", "South", "West"))
    return axes


def bare(axes, path, kind):
    """Saves the plot, and gives a chart of it that has its axes and no marks."""
    axes.figure.savefig(path)
    return Chart(kind=kind, x=None if kind == "bar" else X, y=Y, source=Source(file=str(path), size=SIZE))
