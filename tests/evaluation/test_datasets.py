import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

import datasets
import pytest

from exchart.core.errors import InputError
from exchart.evaluation.cases import sample
from exchart.evaluation.datasets import Selection, open_dataset

CARD = """---
configs:
- {config_name: default, data_files: [{split: test, path: default.parquet}]}
- {config_name: printed, data_files: [{split: test, path: printed.parquet}]}
---
"""


def test_the_authors_folder_gets_templates_and_tags(folder, tmp_path):
    (folder / "csv" / "00001.csv").write_text("Car,Train\n60,40\n")
    pie = open_dataset(Selection("."), tmp_path).cases[1]
    assert (pie.id, pie.template, pie.failure_modes) == ("00001", "Car,Train\n____,____\n", ("large_slice",))
    assert pie.template in pie.prompt
    assert pie.picture == folder / "image" / "00001.png"


def test_a_type_is_named_as_for_the_builder(folder, tmp_path):
    (folder / "metadata.json").write_text('{"image/00000.PNG": {"chart_type": "Stacked_bar"}, "00001": "Donut"}')
    cases = open_dataset(Selection("dataset"), tmp_path).cases
    assert [(case.id, case.chart_type) for case in cases] == [("00000", "bar"), ("00001", "pie")]


def test_a_chart_with_a_bad_table_is_left_out_with_its_reason(folder, dataset, tmp_path):
    (folder / "csv" / "00001.csv").unlink()
    rest = open_dataset(Selection("dataset"), tmp_path)
    assert [case.id for case in rest.cases] == ["00000", "00002"]
    assert "00001.csv: the table cannot be opened" in rest.left_out["00001"]
    assert rest.version != dataset.version


def test_a_staged_dataset_loads_by_its_hub_name_with_its_printed_copies(dataset, tmp_path, monkeypatch):
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    (staged := Path("hub/exchart/bench")).mkdir(parents=True)
    (staged / "README.md").write_text(CARD)
    rows = [
        {
            "id": case.id,
            "image": {"bytes": case.picture.read_bytes()},
            "table": case.table,
            "chart_type": case.chart_type,
        }
        | {"version": "1.2.3", "source": "real", "failure_modes": ["zero_bar"], "augmentations": ["rotate"]}
        for case in dataset.cases
    ]
    for name, part in (("default", rows), ("printed", [rows[2] | {"image": {"bytes": b"copy"}}])):
        datasets.Dataset.from_list(part).to_parquet(staged / f"{name}.parquet")
    loaded = open_dataset(Selection("exchart/bench", printed=True), tmp_path)
    assert (loaded.version, loaded.rebuild) == ("1.2.3", True)
    assert [case.picture.read_bytes() for case in loaded.cases] == [row["image"]["bytes"] for row in rows]
    assert [case.printed and case.printed.read_bytes() for case in loaded.cases] == [None, None, b"copy"]
    assert (loaded.cases[0].source, loaded.cases[0].failure_modes) == ("real", ("zero_bar",))
    with pytest.raises(InputError, match=r"cannot be loaded.*train"):
        open_dataset(Selection("exchart/bench", split="train"), tmp_path)


def test_a_sample_is_balanced_fixed_and_inside_every_larger_one(dataset):
    cases = [replace(dataset.cases[0 if i < 50 else 1 + i % 2], id=str(i)) for i in range(70)]
    small, large = ({case.id: case for case in sample(cases, limit)} for limit in (9, 40))
    assert Counter(case.chart_type for case in small.values()) == {"bar": 3, "pie": 3, "scatter": 3}
    assert {case.id for case in sample(cases[::-1], 9)} == small.keys() < large.keys()
    assert len(large) == 40


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        (Selection("./nowhere"), "no such folder"),
        (Selection("dataset/image"), "is no dataset"),
        (Selection("dataset", printed=True), "--printed needs"),
        (Selection("broken"), "metadata.json is no JSON"),
    ],
)
def test_what_is_no_dataset_is_refused(folder, tmp_path, wanted, cause):
    shutil.copytree(folder, "broken")
    Path("broken/metadata.json").write_text("{")
    with pytest.raises(InputError, match=cause):
        open_dataset(wanted, tmp_path)
