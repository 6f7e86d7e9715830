import hashlib

import numpy as np
import pytest
from PIL import Image

from exchart.core.axes import Axis
from exchart.core.chart import Chart, Mark, Series, Source
from exchart.core.errors import InputError
from exchart.core.record import Move


def chart_with(mark):
    y = Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=100)
    return Chart(kind="scatter", y=y, series=(Series(marks=(mark,)),))


def centre_of(overlay, channel):
    """Of the pixels in which this channel stands out, above the key, as a share of the width."""
    pixels = np.asarray(overlay, int)[: overlay.width * 500 // 600]
    rows, columns = np.nonzero(pixels[..., channel] - np.delete(pixels, channel, axis=2).max(axis=2) > 80)
    return (np.array([columns.mean(), rows.mean()]) + 0.5) / overlay.width if len(rows) else None


@pytest.mark.parametrize("zoom", [0.25, 1, 4])
def test_a_mark_is_drawn_on_its_pixel_at_any_size(zoom):
    paper = np.full((int(500 * zoom), int(600 * zoom), 3), 255, np.uint8)
    overlay = chart_with(Mark(at=(300, 200))).moved(Move.of(zoom=zoom)).with_picture(paper).overlay()
    assert 1000 <= overlay.width <= 2000
    assert centre_of(overlay, channel=2) * 600 == pytest.approx([300, 200], abs=0.4)


@pytest.mark.parametrize("doubt", ["", "hidden"])
def test_only_a_doubtful_mark_is_ringed_in_red(doubt):
    overlay = chart_with(Mark(at=(300, 200), doubt=doubt)).with_picture(np.full((500, 600, 3), 255, np.uint8)).overlay()
    assert (centre_of(overlay, channel=0) is not None) == bool(doubt)


def test_a_loaded_chart_draws_on_its_file_unless_that_has_changed(tmp_path):
    Image.new("RGB", (600, 500), "white").save(path := tmp_path / "figure.png")
    source = Source(file=str(path), sha256=hashlib.sha256(path.read_bytes()).hexdigest())
    chart_with(Mark(at=(300, 200))).but(source=source).save(tmp_path / "chart.json")
    assert Chart.load(tmp_path / "chart.json").overlay().width == 1000
    Image.new("RGB", (600, 500), "black").save(path)
    with pytest.raises(InputError, match="has changed"):
        Chart.load(tmp_path / "chart.json").overlay()


def test_a_tag_steps_aside_from_print():
    paper = np.full((500, 600, 3), 255, np.uint8)
    paper[40:60, 52:90][::2] = 0
    chart = chart_with(Mark(at=(300, 200)))
    overlay = np.asarray(chart.with_picture(paper).overlay().resize((600, 530)))
    plates = (abs(overlay.astype(int) - (40, 50, 70)).max(axis=2) < 12)[20:80, 57:140]
    assert plates.any()
    assert not plates[22:38, :30].any()
