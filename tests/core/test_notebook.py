import numpy as np

from exchart.core.issues import noted


def test_a_chart_shows_its_overlay_and_its_table_with_text_escaped(bars):
    chart = bars.but(categories=("<script>", "b", "c"), status="check", issues=noted("marks", "<i>hidden"))
    page = chart.with_picture(np.full((500, 600, 3), 255, np.uint8))._repr_html_()
    assert "data:image/png;base64" in page
    assert "<td>&lt;script&gt;</td><td>30.00</td>" in page
    assert "&lt;i&gt;hidden" in page


def test_a_failed_chart_without_a_picture_still_says_why(bars):
    page = bars.but(status="failed", issues=noted("axis", "No ticks"))._repr_html_()
    assert "No ticks." in page
    assert "<table" not in page
