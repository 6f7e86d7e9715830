from pytest import approx

import exchart
from exchart.evaluation.overlays import at_answers
from exchart.formats.answers import csv_rows


def test_marks_lie_where_the_answer_puts_them(dataset):
    scatter = dataset.cases[2]
    rows = csv_rows(scatter.table)
    rows[1][1:], rows[2][2], rows[3][2] = ["0.4", "12"], "nan", "9" * 30
    drawn = at_answers(exchart.extract(scatter.picture, csv_rows(scatter.template), threads=1), rows, as_on_ticks=True)
    assert drawn.table.rows[0][1:] == approx((0.4, 12), abs=0.01)
    assert [row[2] for row in drawn.table.rows[1:3]] == [None, None]
    assert drawn.overlay().width > 0
