"""A model that runs in this process, with transformers."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

import torch
from accelerate import PartialState
from transformers.utils import logging

from exchart.core.extras import needs_extra
from exchart.models.chat import LONGEST_ANSWER, generate_answers, load_processor
from exchart.models.model import Question, Reply
from exchart.models.weights import Weights, first_line, model_file, naming_faults


class LocalModel:
    """Its weights are loaded when it is first asked, so a run with nothing left to do is quick."""

    def __init__(self, weights: Weights, max_new_tokens: int = LONGEST_ANSWER) -> None:
        self._weights = weights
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
                return [Reply("", f"the model could not be run on it: {first_line(error)}", in_transport=True)]
        return self._answer(batch[: len(batch) // 2]) + self._answer(batch[len(batch) // 2 :])


# So that `extract(picture, model=name)` in a loop loads the weights once.
@lru_cache(maxsize=1)
def _loaded(weights: Weights, device: torch.device) -> tuple[Any, Any]:
    if not sys.stderr.isatty():
        logging.disable_progress_bar()
    with needs_extra("train", "running a model on this machine"), naming_faults(weights.source):
        processor = _processor(weights)
        return _network(weights, device).eval(), processor


def _processor(weights: Weights) -> Any:
    """An adapter may come without one."""
    names = ("processor_config.json", "preprocessor_config.json")
    if weights.base and not any(model_file(weights.source, weights.commit, name) for name in names):
        return _processor(weights.base)
    return load_processor(weights.source, weights.commit)


def _network(weights: Weights, device: torch.device) -> Any:
    if weights.base:
        from peft import LoraConfig, PeftModel

        base = _network(weights.base, device)
        # By default PEFT only warns of weights that do not fit, and answers with what is left of the adapter.
        adapted = PeftModel.from_pretrained(
            base, weights.source, revision=weights.commit, torch_device=str(device), strict_adapter_check="error"
        )
        # Unmerged, LoRA adds two products in 32 bits to every layer, for every token.
        return adapted.merge_and_unload() if isinstance(adapted.active_peft_config, LoraConfig) else adapted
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
