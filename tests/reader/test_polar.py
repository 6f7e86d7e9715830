from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from exchart import extract
from exchart.core.words import Role
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.locate import locate
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.polar.discs import find_disc
from exchart.reader.raster.polar.pie import is_drawn
from exchart.reader.read import read_located

SHARES = {"Rent": 56, "Food": 21, "Travel": 14, "Books": 9}


def by_name(table, column):
    return dict(zip(table.column("category"), table.column(column), strict=True))


@pytest.mark.parametrize(
    ("options", "within"),
    [({}, 0.2), ({"wedgeprops": {"width": 0.4}}, 0.2), ({"startangle": 140}, 0.2), ({"explode": [0, 0.1, 0, 0]}, 0.8)],
    ids=["pie", "donut", "turned", "exploded"],
)
def test_wedges_are_percentages(drawn, options, within):
    table = extract(drawn(lambda axes: axes.pie(SHARES.values(), labels=list(SHARES), **options))).table
    assert by_name(table, "value") == approx(SHARES, abs=within)


def test_a_legend_names_wedges_by_their_colour(drawn):
    def paint(axes):
        axes.pie(SHARES.values())
        axes.figure.legend(axes.patches[::-1], list(SHARES)[::-1], loc="outside right upper")

    assert by_name(extract(drawn(paint)).table, "value") == approx(SHARES, abs=0.2)


def test_a_share_in_a_label_is_no_part_of_the_name(drawn):
    labels = [f"{name} ({share}%)" for name, share in SHARES.items()]
    assert by_name(extract(drawn(lambda axes: axes.pie(SHARES.values(), labels=labels))).table, "value") == SHARES


@pytest.mark.parametrize("floor", [0, 20])
def test_a_radar_is_measured_from_its_rings(drawn, floor):
    scores = {"Speed": 82, "Range": 45, "Price": 67, "Safety": 91, "Comfort": 58}
    angles = np.linspace(0, 2 * np.pi, 6)

    def paint(axes):
        axes.plot(angles, [*scores.values(), 82], "o-")
        axes.set_xticks(angles[:-1], scores)
        axes.tick_params(axis="x", pad=12)
        axes.set(ylim=(floor, 100), yticks=[40, 60, 80, 100])

    assert by_name(extract(drawn(paint, polar=True)).table, "value") == approx(scores, abs=0.8)


def test_printed_values_along_a_spoke_are_not_taken_for_ring_labels(drawn):
    angles, series = np.linspace(0, 2 * np.pi, 6), {"Old": [41, 35, 62, 48, 30], "New": [83, 66, 91, 77, 58]}

    def paint(axes):
        for name, values in series.items():
            axes.plot(angles, values + values[:1], "o-", label=name)
            for angle, value in zip(angles, values, strict=False):
                axes.text(angle, value + 7, f"{value}.0", ha="center", va="center")
        axes.set(theta_offset=np.pi / 2, theta_direction=-1, ylim=(0, 108), yticklabels=[])
        axes.set_xticks(angles[:5], ["Speed", "Range", "Cost", "Safety", "Comfort"])
        axes.legend(loc="upper left", bbox_to_anchor=(1.1, 1))

    table = extract(drawn(paint, polar=True)).table
    assert [table.column(name) for name in series] == [pytest.approx(values, abs=1.5) for values in series.values()]


def test_a_radar_with_one_label_is_measured_from_zero_and_doubted(drawn):
    angles, values = np.linspace(0, 2 * np.pi, 6), [41, 75, 62, 88, 30]

    def paint(axes):
        axes.plot(angles, values + values[:1])
        axes.set(theta_offset=np.pi / 2, theta_direction=-1, ylim=(0, 100))
        axes.set_yticks([20, 40, 60, 80], ["", "", "", "80"])
        axes.set_xticks(angles[:5], ["Speed", "Range", "Cost", "Safety", "Comfort"])

    chart = extract(drawn(paint, polar=True))
    assert chart.table.column("value") == approx(values, abs=0.6)
    assert "taken as 0" in chart.reasons[0]


def test_names_and_shares_are_used_whatever_they_were_taken_for(drawn):
    layout = locate(drawn(lambda axes: axes.pie(SHARES.values(), labels=list(SHARES), autopct="%.0f%%")), 1)
    shares = [
        replace(word, role=Role.RIM) for word in layout.words if sample(layout.heat[Heat.BODY], word.centre) > 0.5
    ]
    names = [word for word in layout.words if replace(word, role=Role.RIM) not in shares]
    words = (*names[:2], replace(names[2], role=Role.OTHER), replace(names[3], role=Role.LEGEND), *shares)
    assert by_name(read_located(replace(layout, words=words)).table, "value") == SHARES


def test_a_line_of_text_on_a_wedge_is_no_edge(drawn):
    def paint(axes):
        axes.pie(SHARES.values(), labels=list(SHARES), startangle=90)
        axes.text(-0.7, 0, "most", weight="bold", size=14, ha="center", va="center")

    layout = locate(drawn(paint), 1)
    disc = find_disc(layout)
    assert [is_drawn(layout, disc, bearing) for bearing in (np.pi, -np.pi / 2)] == [False, True]


@pytest.mark.parametrize("pulled", [(0.15, 0, 0, 0), (0.08,) * 4])
def test_the_gaps_of_a_pulled_pie_belong_to_no_wedge(drawn, pulled):
    shares = {"Oak": 38, "Ash": 27, "Elm": 21, "Pine": 14}
    table = extract(drawn(lambda axes: axes.pie(shares.values(), explode=pulled, labels=list(shares)))).table
    assert dict(zip(table.column("category"), table.column("value"), strict=True)) == approx(shares, abs=0.5)
