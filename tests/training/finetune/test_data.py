import shutil

import pytest
from datasets import DatasetDict

from exchart.core.errors import InputError
from exchart.core.hub_names import staged
from exchart.hub.composite.rows import build_composite
from exchart.hub.cta import build_cta
from exchart.training.finetune import data
from exchart.training.finetune.config import Recipe
from exchart.training.finetune.data import load_samples
from exchart.training.finetune.stages import CSPE, CTA


@pytest.mark.parametrize(("stage", "whole"), [(CSPE, "80,000"), (CTA, "50,000")])
def test_the_papers_run_refuses_a_small_staging(staging, stage, whole):
    with pytest.raises(InputError, match=f"has 4 train samples, and this run takes {whole}.*--allow_fewer_samples"):
        load_samples(stage, Recipe(staging=staging))


def test_a_run_takes_the_first_samples_that_it_asks_for(staging):
    samples = load_samples(CTA, Recipe(staging=staging, cta_samples=2, validation_samples=1))
    assert (samples.train["id"][:], samples.validation["id"][:]) == (
        ["train-00000", "train-00001"],
        ["validation-00000"],
    )


def test_another_build_is_not_taken_for_one_in_the_cache(staging, tmp_path):
    build_cta(staged("cta", tmp_path), train=1, validation=1, workers=1)
    counts = [
        len(load_samples(CTA, Recipe(staging=hub, allow_fewer_samples=True)).train) for hub in (staging, tmp_path)
    ]
    assert counts == [4, 1]


def test_what_is_not_staged_comes_from_the_organisation_on_the_hub(staging, tmp_path, monkeypatch):
    samples = load_samples(CSPE, Recipe(staging=staging, allow_fewer_samples=True))
    hub = {("lab/cspe", "pair"): DatasetDict(vars(samples))}

    def download(name, config):
        if (name, config) not in hub:
            raise FileNotFoundError("no such dataset")
        return hub[name, config]

    monkeypatch.setattr(data, "load_dataset", download)
    monkeypatch.setenv("EXCHART_ORG", "lab")
    recipe = Recipe(staging=tmp_path, allow_fewer_samples=True)
    assert len(load_samples(CSPE, recipe).train) == 4
    with pytest.raises(InputError, match=r"lab/cta is neither staged .* dataset_scripts/cta\.py"):
        load_samples(CTA, recipe)


def test_composite_charts_follow_the_standard_ones_once_they_are_built(staging, tmp_path):
    shutil.copytree(staging, tmp_path, dirs_exist_ok=True)
    recipe = Recipe(staging=tmp_path, cta_samples=2, validation_samples=1, composite_samples=1)
    with pytest.raises(InputError, match=r"cta\.py --composite"):
        load_samples(CTA, recipe)
    build_composite("cta", staged("cta", tmp_path), train=1, validation=1, workers=1)
    train = load_samples(CTA, recipe).train
    assert train["id"][:] == ["train-00000", "train-00001", "composite-train-00000"]
    assert train[2]["image"].size and not recipe.publish_as
