"""Where each family of models keeps the three parts that are trained."""

from dataclasses import dataclass

from exchart.core.errors import InputError


@dataclass(frozen=True)
class Family:
    """Names of modules, as `model.named_modules()` gives them."""

    # The list of the vision encoder's blocks.
    vision_blocks: str
    projector: str
    language_model: str


_SMOLVLM = Family("model.vision_model.encoder.layers", "model.connector", "model.text_model")

# By the `model_type` in config.json.
FAMILIES = {
    "qwen2_5_vl": Family("model.visual.blocks", "model.visual.merger", "model.language_model"),
    "idefics3": _SMOLVLM,
    "smolvlm": _SMOLVLM,
}


def family_of(model_type: str) -> Family:
    if model_type not in FAMILIES:
        raise InputError(
            f"the recipes do not know where a model of type {model_type} keeps its vision blocks and its projector. "
            f"They know {', '.join(FAMILIES)}: add a line to FAMILIES in exchart/training/finetune/families.py."
        )
    return FAMILIES[model_type]
