"""On a vector figure the page snaps to the paths themselves, also to those that were not read as data."""

from pathlib import Path

import numpy as np
import pytest

import exchart
from tests.made_drawings import FALLING, NORTH, RISING, TREES, X, drawing
from tests.review.clients import client_of, view


def vertices(made, name, number=0):
    """In the units of the chart's axes, once its marks are gone, so that only the file can give them."""
    Path(name).write_bytes(made.file)
    chart = exchart.extract_all(name, threads=1)[number]
    chart.but(series=()).save("saved.json")
    client = client_of("saved.json")
    view(client)
    pixels = client.get("/api/charts/0/vertices").json()["points"]
    return np.array([(chart.x.value_at(pixel), chart.y.value_at(pixel)) for pixel in pixels])


def has(found, x, y):
    return (abs(found[:, None] - np.column_stack([x, y])) < (0.001, 0.01)).all(axis=2).any(axis=0).all()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("form", "name"), [("truetype", "figure.pdf"), ("svg", "figure.svg")])
def test_they_are_the_centres_of_markers_and_the_corners_of_lines_and_no_ticks(form, name):
    with drawing(form) as made:
        made.axes.plot(X, RISING, "o", X, FALLING, "-")
    found = vertices(made, name)
    assert has(found, X, RISING) and has(found, X, FALLING)
    assert len(found) == 2 * len(X)


def test_a_panel_has_the_ends_of_its_own_bars_and_nothing_of_its_neighbours():
    with drawing(size=(7, 3), ncols=2) as made:
        made.axes[0].plot(X, RISING, "o")
        made.axes[1].bar(TREES, NORTH)
    found = vertices(made, "figure.pdf", 1)
    assert has(found, range(4), NORTH)
    assert found[:, 0].min() > -1
