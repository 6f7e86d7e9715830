"""A model that runs in this process, with transformers."""

import hashlib
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate import PartialState
from transformers.utils import cached_file, logging

from exchart.core.errors import InputError
from exchart.core.extras import needs_extra
from exchart.models.chat import MAX_NEW_TOKENS, generate_answers, load_processor
from exchart.models.model import Question, Reply


@dataclass(frozen=True)
class Weights:
    """Where a model's files are: a folder, or a Hub id at one commit."""

    source: str
    commit: str | None
    # Changes when the weights do.
    identity: str
    # What an adapter is put on.
    base: "Weights | None" = None


class LocalModel:
    """Its weights are loaded when it is first asked, so a run with nothing left to do is quick."""

    def __init__(self, name: str, revision: str | None = None, max_new_tokens: int = MAX_NEW_TOKENS) -> None:
        with _naming(name):
            self._weights = find_weights(name, revision)
        self._max_new_tokens = max_new_tokens
        # Under `accelerate launch` this is the process's own device.
        self._device = PartialState().device
        # A batch waits for its longest answer, which costs a CPU more than it does a GPU.
        self._batch_size = 4 if self._device.type == "cpu" else 16

    @property
    def name(self) -> str:
        return self._weights.identity

    def ask(self, questions: Iterable[Question]) -> Iterator[Reply]:
        waiting = iter(questions)
        while batch := list(islice(waiting, self._batch_size)):
            yield from self._answer(batch)

    @cached_property
    def _parts(self) -> tuple[Any, Any]:
        return _loaded(self._weights, self._device)

    def _answer(self, batch: Sequence[Question]) -> list[Reply]:
        """A batch that is too large, or holds a question that the processor refuses, is halved."""
        model, processor = self._parts
        try:
            return generate_answers(model, processor, batch, self._max_new_tokens)
        except (torch.OutOfMemoryError, ValueError) as error:
            if len(batch) == 1:
                return [Reply("", f"the model could not be run on it: {_first_line(error)}", in_transport=True)]
        return self._answer(batch[: len(batch) // 2]) + self._answer(batch[len(batch) // 2 :])


# So that `extract(picture, model=name)` in a loop loads the weights once.
@lru_cache(maxsize=1)
def _loaded(weights: Weights, device: torch.device) -> tuple[Any, Any]:
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    with needs_extra("train", "running a model on this machine"), _naming(weights.source):
        processor = _processor(weights)
        return _network(weights, device).eval(), processor


def find_weights(name: str, revision: str | None = None) -> Weights:
    folder = Path(name).expanduser()
    if folder.is_dir() and revision:
        raise InputError(f"{name} is a folder, which has no revisions. Leave out --revision.")
    if not folder.is_dir() and (folder.exists() or name.startswith((".", "/", "~")) or name.count("/") > 1):
        raise InputError(f"{name}: there is no such folder. A model is a folder, or a Hub id such as ORG/NAME.")
    source = str(folder) if folder.is_dir() else name
    config = _file(source, revision, "adapter_config.json") or _file(source, revision, "config.json")
    if config is None:
        raise InputError(f"{name} is no model: it has neither a config.json nor an adapter_config.json.")
    # The Hub's cache keeps each commit's files in a folder named after it.
    commit = None if folder.is_dir() else config.parent.name
    identity = f"{name}@{commit}" if commit else f"{folder.resolve()}@{_stamp(folder)}"
    if config.name == "config.json":
        return Weights(source, commit, identity)
    adapter = json.loads(config.read_bytes())
    base = find_weights(adapter["base_model_name_or_path"] or "", adapter.get("revision"))
    return Weights(source, commit, f"{identity} on {base.identity}", base)


def _file(source: str, revision: str | None, name: str) -> Path | None:
    path = cached_file(source, name, revision=revision, _raise_exceptions_for_missing_entries=False)
    return Path(path) if path else None


def _stamp(folder: Path) -> str:
    """By sizes and times, since reading 16 GB to hash them would take longer than loading them."""
    files = sorted(file for file in folder.iterdir() if file.suffix in (".safetensors", ".bin", ".json", ".jinja"))
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]


def _processor(weights: Weights) -> Any:
    """An adapter may come without one."""
    names = ("processor_config.json", "preprocessor_config.json")
    if weights.base and not any(_file(weights.source, weights.commit, name) for name in names):
        return _processor(weights.base)
    return load_processor(weights.source, weights.commit)


def _network(weights: Weights, device: torch.device) -> Any:
    if weights.base:
        from peft import PeftModel

        base = _network(weights.base, device)
        return PeftModel.from_pretrained(base, weights.source, revision=weights.commit, torch_device=str(device))
    from transformers import AutoModelForImageTextToText

    dtype = torch.bfloat16 if has_bf16(device) else torch.float32
    return AutoModelForImageTextToText.from_pretrained(
        weights.source, revision=weights.commit, dtype=dtype, device_map={"": device}, trust_remote_code=False
    )


def has_bf16(device: torch.device) -> bool:
    """In hardware: emulated, it is slower than 32 bits."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError, KeyError, RuntimeError) as error:
        raise InputError(f"the model {name} cannot be loaded: {_first_line(error)}.") from error


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
