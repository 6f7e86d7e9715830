"""Samples, violins, survival curves, forest plots, heat maps and the other kinds, as the reader gives them."""

import exchart
from exchart import Chart
from exchart.review.edits import edited
from exchart.review.view import chart_view
from exchart.synth.tools.statistical import PROGRAMS, draw_statistical
from tests.review.test_laws import number, walk


def test_a_mark_of_each_is_moved_typed_over_and_deleted_and_any_edits_can_be_saved(tmp_path):
    for drawing in draw_statistical("pyplot", PROGRAMS, range(1), tmp_path):
        chart = exchart.extract(drawing.file, threads=1)
        first, second, *_ = marks = chart_view(chart)["series"][0]["marks"]
        spot, (x, y) = (0, second["key"]), second["at"]
        assert edited(chart, "move", spot=spot, to=(x + 3, y - 3)) != chart
        typed = chart_view(edited(chart, "enter_value", spot=spot, text=first["text"]))["series"][0]["marks"]
        assert [number(mark["text"]) for mark in typed if mark["key"] == second["key"]] == [number(first["text"])]
        assert len(chart_view(edited(chart, "delete", spots=[spot]))["series"][0]["marks"]) == len(marks) - 1
        for _, step, result in walk(chart, 0, 12):
            chart_view(result.chart)
            result.chart.save(tmp_path / "chart.json")
            assert Chart.load(tmp_path / "chart.json").long_table == result.chart.long_table, step
