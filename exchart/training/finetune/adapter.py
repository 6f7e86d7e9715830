"""The trained weights, as one PEFT adapter: LoRA, and whole copies of the last vision blocks and the projector."""

import re
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoConfig, AutoModelForImageTextToText, PreTrainedModel

from exchart.core.errors import InputError
from exchart.models.weights import naming_faults
from exchart.training.finetune.config import Recipe
from exchart.training.finetune.families import family_of


def load_base(recipe: Recipe, dtype: torch.dtype) -> PreTrainedModel:
    name, revision = recipe.model_name_or_path, recipe.model_revision
    with naming_faults(name):
        config = AutoConfig.from_pretrained(name, revision=revision, trust_remote_code=False)
    # An unknown family is refused before its weights are downloaded.
    family_of(config.model_type)
    return AutoModelForImageTextToText.from_pretrained(
        name, revision=revision, dtype=dtype, attn_implementation=recipe.attn_implementation
    )


def add_adapter(base: PreTrainedModel, recipe: Recipe, start: Path | None = None) -> PeftModel:
    """A new adapter, or one that goes on from that in `start`."""
    model = get_peft_model(base, _lora_config(base, recipe), revision=recipe.model_revision)
    assert isinstance(model, PeftModel)
    # In bf16 a step of 1e-5 rounds to nothing on any weight over 0.004.
    for weight in model.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()
    if start:
        # Only now: `PeftModel.from_pretrained` would round the trained modules to the base's precision.
        model.load_adapter(str(start), "default", is_trainable=True, torch_device="cpu", strict_adapter_check="error")
    return model


def _lora_config(base: PreTrainedModel, recipe: Recipe) -> LoraConfig:
    family = family_of(base.config.model_type)
    depth = len(list(base.get_submodule(family.vision_blocks).children()))
    if recipe.vision_blocks > depth:
        raise InputError(f"--vision_blocks is {recipe.vision_blocks}, and the model has only {depth}.")
    tail = [f"{family.vision_blocks}.{i}" for i in range(depth - recipe.vision_blocks, depth)]
    language = base.get_submodule(family.language_model).named_modules()
    linear = sorted({name.rpartition(".")[2] for name, module in language if isinstance(module, torch.nn.Linear)})
    return LoraConfig(
        r=recipe.lora_r,
        lora_alpha=recipe.lora_alpha,
        lora_dropout=recipe.lora_dropout,
        # The vision blocks have layers of the same names.
        target_modules=rf"{re.escape(family.language_model)}\..*\.({'|'.join(linear)})",
        modules_to_save=[*tail, family.projector],
    )


def parameter_groups(model: Any, recipe: Recipe, lora_rate: float) -> list[dict[str, Any]]:
    """For the optimiser. LoRA is first, since the first group's rate is the one that is logged."""
    family = family_of(model.config.model_type)
    parts = {
        family.language_model: lora_rate,
        family.vision_blocks: recipe.vision_learning_rate,
        family.projector: recipe.projector_learning_rate,
    }
    trained = [(name, weight) for name, weight in model.named_parameters() if weight.requires_grad]
    return [
        {"params": [weight for name, weight in trained if f".{part}." in name], "lr": rate}
        for part, rate in parts.items()
    ]


def merged(adapter: Path, recipe: Recipe, dtype: torch.dtype) -> PreTrainedModel:
    """On the CPU."""
    base = load_base(recipe, dtype)
    return PeftModel.from_pretrained(base, adapter, torch_device="cpu", strict_adapter_check="error").merge_and_unload()
