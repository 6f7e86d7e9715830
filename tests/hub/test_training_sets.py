import math

import numpy as np
import pytest
from datasets import load_dataset

from exchart.core.words import Role
from exchart.hub.cspe import build_cspe, mark_specimen
from exchart.hub.cta import build_cta
from exchart.models.prompts import TABLE_PROMPT
from exchart.scoring import adaptive_mape, point_mape


def loaded(folder, config=None):
    return load_dataset(str(folder), config, cache_dir=str(folder.parent / "cache"))


@pytest.mark.parametrize("seed", range(8))
def test_a_cartesian_mark_lies_at_its_answer(seed):
    specimen, answer = mark_specimen(np.random.default_rng(seed), "cartesian")
    chart = specimen.drawing.chart
    [mark] = chart.series[0].marks
    for axis, value in zip((chart.x, chart.y), answer, strict=True):
        assert axis.share_of(value * axis.suffix_factor) == pytest.approx(axis.share_at(mark.at), abs=1e-4)


@pytest.mark.parametrize("seed", range(8))
def test_a_polar_mark_lies_at_its_answer_by_the_printed_angles(seed):
    specimen, (radius, degrees, percentage) = mark_specimen(np.random.default_rng(seed), "polar")
    polar, [mark] = specimen.drawing.chart.polar, specimen.drawing.chart.series[0].marks
    labels = [float(word.text.rstrip("°")) for word in specimen.drawing.words if word.role == Role.RIM]
    zero, second, at = (complex(*np.subtract(one, polar.centre)) for one in (*polar.spokes[:2], mark.at))
    assert labels[0] == 0 and abs(np.angle(second / zero)) == pytest.approx(math.radians(labels[1]))
    assert np.sign(np.angle(second / zero)) * np.angle(at / zero, deg=True) % 360 == pytest.approx(degrees)
    assert polar.value_at(mark.at) == pytest.approx(radius * polar.radial.suffix_factor)
    assert percentage == pytest.approx(100 * degrees / 360, abs=0.051)


def test_both_answer_formats_have_the_same_marks(tmp_path):
    build_cspe(tmp_path / "cspe", 4, 2, workers=1)
    pairs, tables = loaded(tmp_path / "cspe")["train"], loaded(tmp_path / "cspe", "csv")["train"]
    assert list(pairs["coordinates"]) == ["cartesian", "polar"] * 2
    assert [image.tobytes() for image in pairs["image"]] == [image.tobytes() for image in tables["image"]]
    for rows, start in ((pairs, "("), (tables, "```csv\n")):
        answers = [turns[0]["content"] for turns in rows["completion"]]
        assert all(answer.startswith(start) for answer in answers) and point_mape(answers, list(pairs["values"])) == 0


def test_training_asks_for_the_whole_table_and_validation_gives_a_template(tmp_path):
    build_cta(tmp_path / "cta", 5, 5, workers=1)
    train, validation = loaded(tmp_path / "cta").values()
    assert {turns[0]["content"] for turns in train["prompt"]} == {TABLE_PROMPT}
    assert all(row["template"] in row["prompt"][0]["content"] for row in validation)
    assert not set(train["table"]) & set(validation["table"])
    answers = [turns[0]["content"] for turns in train["completion"]]
    assert adaptive_mape(answers, list(train["table"]))["adaptive_mape"] == 0


def test_a_rebuilt_folder_is_not_loaded_from_the_cache_of_the_last_build(tmp_path):
    for count in (1, 2):
        build_cta(tmp_path / "cta", count, 1, workers=1)
        assert len(loaded(tmp_path / "cta")["train"]) == count
