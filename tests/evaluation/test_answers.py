import json
from dataclasses import replace
from pathlib import Path

import pytest

from exchart.core.errors import InputError
from exchart.evaluation.answers import Answer, System, read_answers, write_answers

FILE = Path("results.json")
OURS = System("m", "m@1", {"template": {"00000": Answer("a")}, "structure": {"00000": Answer("b", "cut off")}})


def test_a_chart_that_the_authors_results_lack_has_failed(dataset):
    entries = {"00000.png": {"figure_id": 0, "response": "a", "status": 200}, "00001": {"response": None}}
    FILE.write_text(json.dumps(entries), encoding="utf-16")
    answers = read_answers(FILE, dataset).answers["template"]
    assert [(one.response, one.scored) for one in answers.values()] == [("a", True), ("", True), ("", True)]


def test_our_file_keeps_every_study_and_scores_only_what_was_asked(dataset):
    write_answers(FILE, OURS, dataset)
    system = read_answers(FILE, dataset)
    assert (system.name, system.identity, system.answers["structure"]) == ("m", "m@1", OURS.answers["structure"])
    assert [one.scored for one in system.answers["template"].values()] == [True, False, False]
    assert json.loads(FILE.read_text())["00000"].items() >= {"figure_id": "00000", "response": "a"}.items()


def test_our_file_is_refused_on_another_version_of_the_dataset(dataset):
    write_answers(FILE, OURS, dataset)
    with pytest.raises(InputError, match="another version"):
        read_answers(FILE, replace(dataset, cases=[replace(case, version="2") for case in dataset.cases]))


def test_a_file_of_other_answers_is_moved_aside(dataset):
    for system in (OURS, OURS, replace(OURS, identity="m@2")):
        write_answers(FILE, system, dataset)
    assert sorted(read_answers(file, dataset).identity for file in Path().glob("results*")) == ["m@1", "m@2"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[]", "one JSON object"),
        ('{"00000": "a"}', "no `response`"),
        ('{"00000": {"response": 3}}', "`response` of"),
        ('{"fig1": {"response": ""}}', "none of these charts"),
    ],
)
def test_a_wrong_file_is_named_with_its_cause(dataset, text, cause):
    FILE.write_text(text)
    with pytest.raises(InputError, match=f"results.json.*{cause}"):
        read_answers(FILE, dataset)
