"""A stage's dataset: the staged one, or else the Hub's."""

from dataclasses import dataclass
from pathlib import Path

from datasets import Dataset, DatasetDict, load_dataset, load_dataset_builder

from exchart.core.errors import InputError
from exchart.core.hub_names import organisation, staged
from exchart.models.weights import first_line
from exchart.training.finetune.config import Recipe
from exchart.training.finetune.stages import CSPE, Stage


@dataclass(frozen=True)
class Samples:
    train: Dataset
    validation: Dataset


def load_samples(stage: Stage, recipe: Recipe) -> Samples:
    folder = staged(stage.name, recipe.staging)
    source = str(folder) if folder.is_dir() else f"{organisation()}/{stage.name}"
    build = f"`python dataset_scripts/{stage.name}.py`"
    try:
        splits = _splits(source, recipe.answer_format if stage is CSPE else None)
    except (OSError, ValueError) as error:
        where = "cannot be read" if folder.is_dir() else f"is neither staged in {folder} nor to be had from the Hub"
        raise InputError(f"the dataset {source} {where} ({first_line(error)}). Build it with {build}.") from error

    def first(split: str, wanted: int) -> Dataset:
        count = len(splits.get(split, ()))
        if not count:
            raise InputError(f"the dataset {source} has no {split} samples. Build it with {build}.")
        if count < wanted and not recipe.allow_fewer_samples:
            raise InputError(
                f"the dataset {source} has {count:,} {split} samples, and this run takes {wanted:,}. Build it whole "
                f"with {build}, or add --allow_fewer_samples."
            )
        return splits[split].select(range(min(count, wanted)))

    return Samples(first("train", recipe.samples(stage)), first("validation", recipe.validation_samples))


def _splits(source: str, config: str | None) -> DatasetDict:
    if not Path(source).is_dir():
        return load_dataset(source, config)
    # A folder is cached by its name and its card's header, so a rebuilt one could give the old rows. Files are cached
    # by their paths and times.
    return load_dataset("parquet", data_files=load_dataset_builder(source, config).config.data_files)
