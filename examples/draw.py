"""Draw the example charts from their tables, with plain matplotlib, and the README's picture from their reading."""

import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import exchart

HERE = Path(__file__).parent


def bars(axes: Axes, table: pd.DataFrame) -> None:
    table.set_index("category").plot.bar(ax=axes, rot=0, width=0.75, xlabel="", ylabel="Harvest (t)")
    axes.set_title("Harvest by orchard")


def lines(axes: Axes, table: pd.DataFrame) -> None:
    for name in table.columns[1:]:
        axes.plot(table["category"], table[name], marker="o", label=name)
    axes.set(title="Mean temperature", ylabel="Temperature (°C)")
    axes.grid(alpha=0.3)
    axes.legend()


def scatter(axes: Axes, table: pd.DataFrame) -> None:
    for (name, points), shape in zip(table.groupby("series", sort=False), "o^", strict=True):
        axes.scatter(points["x"], points["y"], marker=shape, label=name)
    axes.set(title="Growth against dose", xlabel="Dose (mg)", ylabel="Growth (mm)")
    axes.legend()


def pie(axes: Axes, table: pd.DataFrame) -> None:
    axes.pie(table["value"], labels=table["category"], startangle=90, counterclock=False)
    axes.set_title("Journeys to work")


def radar(axes: Axes, table: pd.DataFrame) -> None:
    angles = np.linspace(0, 2 * np.pi, len(table) + 1)
    for name in table.columns[1:]:
        values = [*table[name], table[name][0]]
        axes.plot(angles, values, label=name)
        axes.fill(angles, values, alpha=0.15)
    axes.set(theta_offset=np.pi / 2, theta_direction=-1, ylim=(0, 10), rlabel_position=30)
    axes.set_xticks(angles[:-1], table["category"])
    axes.tick_params(axis="x", pad=14)
    axes.legend(loc="upper left", bbox_to_anchor=(1.15, 1))


def overview() -> None:
    chart = exchart.extract(HERE / "bars.png")
    figure, panels = plt.subplots(1, 3, figsize=(13, 3.9), width_ratios=[3, 3, 2], layout="constrained")
    panels[0].imshow(plt.imread(HERE / "bars.png"))
    panels[1].imshow(chart.overlay())
    cells = pd.read_csv(io.StringIO(chart.table.to_csv()), dtype=str)
    panels[2].table(cells.values, colLabels=cells.columns, loc="center", edges="horizontal").scale(1, 2)
    for panel, title in zip(panels, ["chart", "overlay", "table"], strict=True):
        panel.set_title(title)
        panel.set_axis_off()
    figure.savefig(HERE.parent / "docs" / "overview.png", dpi=110)


if __name__ == "__main__":
    for draw in (bars, lines, scatter, pie, radar):
        figure, axes = plt.subplots(figsize=(6.4, 4.4), subplot_kw={"polar": draw is radar}, layout="constrained")
        draw(axes, pd.read_csv(HERE / f"{draw.__name__}.csv"))
        figure.savefig(HERE / f"{draw.__name__}.png", dpi=110)
    overview()
