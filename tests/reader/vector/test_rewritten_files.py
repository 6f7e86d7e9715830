"""A figure gives the same table after a typesetter or a PDF tool has placed it, turned it or written it anew."""

import pytest

import exchart
from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X, drawing, near, numbers, points, xy
from tests.made_papers import PROSE, changed, image, typeset


def drawn(form):
    with drawing(form, (7, 3), ncols=2) as made:
        made.axes[0].bar(TREES, NORTH, yerr=ERRORS, capsize=3, color="w", edgecolor="k", hatch="//", label="North")
        made.axes[0].bar(TREES, SOUTH, bottom=NORTH, color="0.6", edgecolor="k", label="South")
        made.axes[1].plot(X, RISING, "k^-", label="Treated")
        made.axes[1].plot(X, FALLING, "ko--", markerfacecolor="w", label="Control")
        for axes in made.axes:
            axes.set_ylim(0, 130)
            axes.legend(ncols=2)
    return made.file


def page(content):
    return typeset(f"{PROSE}#figure({content}, caption: [Growth.])\n\n{PROSE}")


REWRITTEN = {
    "small": lambda: page(image(drawn("truetype"), 230)),
    "stretched": lambda: page(f"scale(y: 140%, reflow: true, {image(drawn('type 3'), 400)})"),
    "sideways": lambda: typeset(
        f"#rotate(-90deg, reflow: true, figure({image(drawn('truetype'), 600)}, caption: [Growth.]))"
    ),
    "from an SVG": lambda: page(image(drawn("outlines"), 440)),
    "in a grey box": lambda: page(f"box(fill: luma(235), stroke: 1pt, inset: 8pt, {image(drawn('truetype'), 420)})"),
    "a turned page": lambda: changed(page(image(drawn("truetype"), 440)), lambda one: one.set_rotation(90)),
    "a cropped page": lambda: changed(
        page(image(drawn("truetype"), 440)), lambda one: one.set_cropbox(40, 300, 560, 800)
    ),
}


@pytest.mark.parametrize("name", REWRITTEN)
def test_the_table_is_the_same(name):
    bars, lines = exchart.extract_all(REWRITTEN[name](), threads=1)
    assert (bars.status, lines.status, bars.categories) == ("ok", "ok", tuple(TREES))
    read = numbers(bars.table_with_error_bars, "North", "North high", "South")
    assert read == near([NORTH, NORTH + ERRORS, SOUTH], 130)
    assert points(lines) == {"Treated": xy(X, RISING, 10, 130), "Control": xy(X, FALLING, 10, 130)}


def test_a_panel_that_the_page_crops_away_is_not_given():
    cropped = (
        f"box(width: 215pt, height: 185pt, clip: true, align(left, box(width: 430pt, {image(drawn('truetype'), 430)})))"
    )
    [bars] = exchart.extract_all(page(cropped), threads=1)
    assert (bars.status, numbers(bars.table, "North", "South")) == ("ok", near([NORTH, SOUTH], 130))


def test_a_chart_that_another_is_pasted_over_is_not_given():
    with drawing() as old, drawing() as new:
        old.axes.plot(X, FALLING * 3, "o")
        new.axes.plot(X, RISING, "o")
    [chart] = exchart.extract_all(page(f"box[#place({image(old.file, 300)})#{image(new.file, 300)}]"), threads=1)
    assert (chart.status, points(chart)) == ("ok", {"value": xy(X, RISING)})


def test_labels_that_were_painted_over_and_set_anew_are_the_new_ones():
    with drawing() as made:
        made.axes.bar(TREES, NORTH)
        for tick in range(0, 51, 10):
            patch = {"facecolor": "w", "edgecolor": "w", "pad": 2}
            made.axes.text(-0.7, tick, f"{tick / 10:.1f}", ha="right", va="center", bbox=patch, zorder=9)
    assert numbers(made.read().table, "value") == near(NORTH / 10, 5.5)
