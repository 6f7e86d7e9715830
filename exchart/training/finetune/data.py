"""A stage's dataset: the staged one, or else the Hub's."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from datasets import Dataset, DatasetDict, concatenate_datasets, load_dataset, load_dataset_builder

from exchart.core.errors import InputError
from exchart.core.hub_names import organisation, staged
from exchart.hub.artifacts import COMPOSITE
from exchart.models.weights import first_line
from exchart.training.finetune.config import Recipe
from exchart.training.finetune.stages import CSPE, Stage


@dataclass(frozen=True)
class Samples:
    train: Dataset
    validation: Dataset


def load_samples(stage: Stage, recipe: Recipe) -> Samples:
    """Composite charts follow the standard ones, and are not validated on."""
    config = recipe.answer_format if stage is CSPE else None
    wanted = {"train": recipe.samples(stage), "validation": recipe.validation_samples}
    train, validation = _first(stage, recipe, config, wanted)
    if recipe.composite_samples:
        (more,) = _first(stage, recipe, COMPOSITE, {"train": recipe.composite_samples})
        train = concatenate_datasets([train, more.select_columns(train.column_names)])
    return Samples(train, validation)


def _first(stage: Stage, recipe: Recipe, config: str | None, wanted: dict[str, int]) -> Iterator[Dataset]:
    """So many rows of each split."""
    folder = staged(stage.name, recipe.staging)
    source = str(folder) if folder.is_dir() else f"{organisation()}/{stage.name}"
    build = f"`python dataset_scripts/{stage.name}.py{' --composite' * (config == COMPOSITE)}`"
    try:
        splits = _splits(source, config)
    except (OSError, ValueError) as error:
        where = "cannot be read" if folder.is_dir() else f"is neither staged in {folder} nor to be had from the Hub"
        raise InputError(f"the dataset {source} {where} ({first_line(error)}). Build it with {build}.") from error
    for split, most in wanted.items():
        count = len(splits.get(split, ()))
        if not count:
            raise InputError(f"the dataset {source} has no {split} samples. Build it with {build}.")
        if count < most and not recipe.allow_fewer_samples:
            raise InputError(
                f"the dataset {source} has {count:,} {split} samples, and this run takes {most:,}. Build it whole "
                f"with {build}, or add --allow_fewer_samples."
            )
        yield splits[split].select(range(min(count, most)))


def _splits(source: str, config: str | None) -> DatasetDict:
    if not Path(source).is_dir():
        return load_dataset(source, config)
    # A folder is cached by its name and its card's header, so a rebuilt one could give the old rows. Files are cached
    # by their paths and times.
    return load_dataset("parquet", data_files=load_dataset_builder(source, config).config.data_files)
