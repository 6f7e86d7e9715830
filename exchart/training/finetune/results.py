"""Saving a finished stage: as an adapter, merged, and staged for `exchart publish`."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from peft.utils import CONFIG_NAME, SAFETENSORS_WEIGHTS_NAME

from exchart.core.errors import InputError
from exchart.core.hub_names import HOME, staged
from exchart.models.chat import load_processor
from exchart.training.finetune.adapter import merged
from exchart.training.finetune.card import model_card
from exchart.training.finetune.config import Recipe
from exchart.training.finetune.record import RUN_FILE, Run


def save_adapter(checkpoint: Path, processor: Any, run: Run, folder: Path) -> None:
    """From a checkpoint's files, which are whole however the model was spread over devices."""
    with _model_folder(folder, run, str(folder)) as draft:
        for name in (CONFIG_NAME, SAFETENSORS_WEIGHTS_NAME):
            shutil.copyfile(checkpoint / name, draft / name)
        processor.save_pretrained(draft)


def save_merged(adapter: Path, recipe: Recipe, dtype: torch.dtype) -> Path:
    folder = adapter.with_name(f"{adapter.name}-merged")
    model = merged(adapter, recipe, dtype)
    # As it was validated. A server takes its defaults from here, and Qwen's penalise the repeats that make a table.
    model.generation_config.update(do_sample=False, temperature=None, top_k=None, top_p=None, repetition_penalty=1.0)
    with _model_folder(folder, Run.load(adapter), str(folder)) as draft:
        model.save_pretrained(draft)
        load_processor(adapter).save_pretrained(draft)
    return folder


def stage_model(result: Path, name: str, staging: Path) -> Path:
    """Copies an adapter or a merged model to where `exchart publish` finds it, with a card for its Hub name."""
    folder = free_staging_place(name, staging)
    with _model_folder(folder, Run.load(result), f"{HOME}/{name}") as draft:
        for file in result.iterdir():
            if file.is_file() and not file.name.startswith("."):
                shutil.copyfile(file, draft / file.name)
    return folder


def free_staging_place(name: str, staging: Path) -> Path:
    """Only the copy of another run's result is ever replaced."""
    folder = staged(name, staging)
    if folder.exists() and not (folder / RUN_FILE).is_file():
        raise InputError(f"{folder} holds something other than a fine-tuned model. Give another --publish_as.")
    return folder


@contextmanager
def _model_folder(folder: Path, run: Run, loads_as: str) -> Iterator[Path]:
    """A draft for the weights. It gets the run's record and card, and only then the folder's name."""
    draft = folder.with_name(f".{folder.name}.part")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        run.save(draft)
        card = model_card(run, loads_as, is_adapter=(draft / CONFIG_NAME).exists())
        (draft / "README.md").write_text(card, encoding="utf-8")
        if folder.exists():
            shutil.rmtree(folder)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
