from dataclasses import replace

from pytest import approx

from exchart.evaluation.answers import Answer, System
from exchart.evaluation.figures import score
from exchart.models.prompts import fenced
from exchart.scoring import adaptive_mape, rms, rnss


def scored(cases, **texts):
    answers = {
        task: {case.id: Answer(text) for case, text in zip(cases, given, strict=False)} for task, given in texts.items()
    }
    return score(System("m", "m", answers), cases)


def test_the_figures_are_those_of_the_metrics(dataset):
    tables = [case.table for case in dataset.cases]
    texts = [fenced(tables[0].replace("395", "126")), "No.", fenced(tables[2].replace("0.8,", "1.71,"))]
    scores = scored(dataset.cases, template=texts)
    expected = adaptive_mape(texts, tables) | rnss(texts, tables) | {"rms": rms(texts, tables)["f1"]}
    assert {name: scores.overall.figures[name].value for name in expected} == approx(expected)
    assert {kind: group.figures["adaptive_mape"].value for kind, group in scores.by["type"].items()} == approx(
        {"bar": 5, "pie": 100, "scatter": 10 / 24}
    )
    assert scores.charts[0].errors == [0] * 9 + [50]
    quarters = scores.by["type"]["bar"].figures
    assert [quarters[name].value for name in ("initial", "early", "late", "final")] == [0, 0, 0, 25]


def test_an_interval_comes_from_resampling_whole_charts(dataset):
    cases = [replace(dataset.cases[2], id=str(i)) for i in range(400)]
    error = scored(cases, template=[fenced(cases[0].table), ""] * 200).overall.figures["adaptive_mape"]
    # That of a fair coin thrown 400 times. Resampling the 9,600 values would give a fifth of it.
    assert (error.low, error.value, error.high) == approx((50 - 4.9, 50, 50 + 4.9), abs=0.6)


def test_printed_values_are_compared_on_the_charts_that_have_a_printed_copy(dataset):
    right = [fenced(case.table) for case in dataset.cases]
    scores = scored(dataset.cases, template=["", *right[1:]], printed=right[:1], structure=[*right[:2], ""])
    assert {task: (one.charts, one.figures["mape"].value) for task, one in scores.conditions.items()} == {
        "template": (1, 100),
        "printed": (1, 0),
    }
    assert scores.structure.figures["correct"].value == approx(200 / 3)
    assert [chart.structure for chart in scores.charts] == ["correct", "correct", "missing"]
