import shutil
from dataclasses import dataclass, field, replace

import pytest

from exchart.evaluation.answers import Answer, System
from exchart.evaluation.asking import ask_model, ask_reader, measure
from exchart.evaluation.figures import score
from exchart.models.model import Reply


@dataclass
class Scripted:
    """A model that gives these replies in turn."""

    replies: list
    name: str = "m@1"
    prompts: list = field(default_factory=list)

    def ask(self, questions):
        for question in questions:
            self.prompts.append(question.prompt)
            if isinstance(reply := self.replies.pop(0), BaseException):
                raise reply
            yield reply if isinstance(reply, Reply) else Reply(reply)


def responses(journal, cases, model):
    return [one.response for one in ask_model(journal, cases, ["template"], model, "m").answers["template"].values()]


def test_a_killed_run_goes_on_where_it_stopped(journal, dataset):
    with pytest.raises(KeyboardInterrupt):
        responses(journal, dataset.cases, Scripted(["a", KeyboardInterrupt()]))
    (file,) = journal.folder.iterdir()
    file.write_bytes(file.read_bytes() + b'\n{"key": "torn')
    assert responses(journal, dataset.cases, Scripted(["b", "c"])) == ["a", "b", "c"]
    assert responses(journal, dataset.cases, Scripted([])) == ["a", "b", "c"]


def test_no_answer_is_reused_for_another_model_version_prompt_or_picture(journal, dataset):
    first, second, _ = dataset.cases
    responses(journal, [first], Scripted(["old"]))
    assert responses(journal, [first], Scripted(["model"], name="m@2")) == ["model"]
    assert responses(journal, [replace(first, version="2")], Scripted(["version"])) == ["version"]
    assert responses(journal, [replace(first, prompt="Fill it in.")], Scripted(["prompt"])) == ["prompt"]
    shutil.copy(second.picture, first.picture)
    assert responses(journal, [first], Scripted(["picture"])) == ["picture"]


def test_a_transport_fault_is_not_scored_a_models_own_is_and_both_are_asked_again(journal, dataset):
    tables = [f"```csv\n{case.table}```" for case in dataset.cases]
    model = Scripted([tables[0], Reply("```csv\nCar", "cut off"), Reply("", "timeout", in_transport=True)])
    scores = score(ask_model(journal, dataset.cases, ["template"], model, "m"), dataset.cases)
    assert scores.overall.figures["adaptive_mape"].value == pytest.approx(100 * 5 / 15)
    assert (scores.faults, scores.not_scored) == (
        {"template": {"00001": "cut off"}},
        {"template": {"00002": "timeout"}},
    )
    assert responses(journal, dataset.cases, Scripted(tables[1:])) == tables


def test_a_damaged_picture_costs_its_own_chart_and_is_not_the_models_error(journal, dataset):
    dataset.cases[1].picture.write_bytes(b"not a picture")
    answers = ask_model(journal, dataset.cases, ["template"], Scripted(["a", "c"]), "m").answers["template"]
    assert [(one.response, one.scored) for one in answers.values()] == [("a", True), ("", False), ("c", True)]


def test_single_values_are_asked_for_by_name_and_fill_the_table(journal, dataset):
    model = Scripted(["41.5", "The share for 2019 is 23%.", "I cannot tell.", "0.00001", "7.2", *["1"] * 34])
    bars, pie, scatter = dataset.cases
    answers = ask_model(journal, [pie, bars, scatter], ["single"], model, "m").answers["single"]
    assert answers[pie.id].response == "```csv\nCar,Train,Bus,Bicycle,On foot\n41.5,23.0,,0.00001,7.2\n```"
    assert "value of Train?" in model.prompts[1]
    assert "value of Pears, North?" in model.prompts[10]
    assert "value of y at point 6 from the left of Treated?" in model.prompts[-1]


def test_measuring_passes_lost_answers_on_and_leaves_out_printed_copies_that_were_not_loaded(journal, dataset):
    answers = {"template": {"00000": Answer("", "timed out", scored=False)}, "printed": {"00000": Answer("a")}}
    measured = measure(journal, dataset.cases, System("m", "m@1", answers))
    assert measured.answers == {"template": answers["template"]}


def test_an_answer_that_was_cut_off_is_measured_as_the_readers_own_table(journal, dataset):
    case = dataset.cases[0]
    own = ask_reader(journal, [case], ["template"]).answers["template"][case.id]
    cut_off = System("m", "m@1", {"template": {case.id: Answer(own.response, "cut off")}})
    measured = measure(journal, [case], cut_off).answers["template"][case.id]
    assert own.response and (measured.response, measured.status, measured.fault) == (own.response, "check", "")
    assert "the reader's own" in measured.reason
