"""The options of both stages. Their defaults are the paper's run (its section 6.4)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

import torch
import yaml
from trl import SFTConfig, TrlParser

from exchart.core.errors import InputError
from exchart.core.hub_names import STAGING
from exchart.models.local import has_bf16
from exchart.models.prompts import AnswerFormat
from exchart.training.finetune.stages import STAGES, Stage

PAPERS_MODEL = "Qwen/Qwen2.5-VL-7B-Instruct"
HUB_NAMES = {PAPERS_MODEL: "exchart-7b", "HuggingFaceTB/SmolVLM-256M-Instruct": "exchart-smolvlm-256m"}

# ruff: noqa: RUF009  (`_option` makes a dataclass field)


def _option(default: Any, help: str) -> Any:
    return field(default=default, metadata={"help": help})


@dataclass
class Recipe:
    """What is trained, on what, and what becomes of it."""

    model_name_or_path: str = _option(PAPERS_MODEL, "The base model: a Hub id or a folder.")
    model_revision: str | None = _option(None, "Its branch, tag or commit.")
    attn_implementation: str | None = _option(None, "Such as sdpa, eager or flash_attention_2.")
    vision_blocks: int = _option(4, "How many of the vision encoder's last blocks are trained.")
    vision_learning_rate: float = _option(1e-5, "The learning rate of those blocks.")
    projector_learning_rate: float = _option(5e-5, "The learning rate of the projector.")
    lora_r: int = _option(8, "The rank of LoRA, on every linear layer of the language model.")
    lora_alpha: int = _option(16, "LoRA's alpha.")
    lora_dropout: float = _option(0.0, "LoRA's dropout.")

    stages: list[str] = field(
        default_factory=lambda: list(STAGES), metadata={"help": "The run's stages. An ablation has only one."}
    )
    start_from: str | None = _option(None, "The result of stage one that stage two starts from: OUTPUT_DIR/cspe.")

    staging: Path = _option(STAGING, "Where datasets are looked for before the Hub, and where the result is staged.")
    answer_format: AnswerFormat = _option("pair", "How stage one's answers are written.")
    cspe_samples: int = _option(80_000, "How many samples stage one trains on.")
    cta_samples: int = _option(50_000, "How many samples stage two trains on.")
    composite_samples: int = _option(0, "How many samples of its `composite` configuration each stage trains on too.")
    validation_samples: int = _option(1_000, "How many samples each validation answers.")
    allow_fewer_samples: bool = _option(False, "Make do with a dataset that has fewer.")
    max_new_tokens: int | None = _option(None, "Cuts validation's answers off before 64 tokens, or 1,024 in stage two.")

    merge: bool = _option(False, "Also save the last stage's result as a whole model, and stage that one.")
    publish_as: str | None = _option(
        None,
        "The name under which the last stage's result is staged for `exchart publish`, or '' for not at all. By "
        f"default a run of both stages on one of two base models is staged, as {' or '.join(HUB_NAMES.values())}.",
    )

    def __post_init__(self) -> None:
        self.staging = Path(self.staging).expanduser()
        if self.answer_format not in get_args(AnswerFormat):
            raise InputError(f"--answer_format is {self.answer_format}. Give pair or csv.")
        if not self.stages or self.stages != [name for name in STAGES if name in self.stages]:
            raise InputError(f"--stages is {self.stages}. Give cspe, cta or both, in that order.")
        if self.start_from and len(self.stages) == 1:
            raise InputError("--start_from leads from stage one to stage two, and --stages leaves one of them out.")
        for name in ("vision_blocks", "lora_r", "cspe_samples", "cta_samples", "validation_samples"):
            if getattr(self, name) < 1:
                raise InputError(f"--{name} is {getattr(self, name)}, and must be at least 1.")
        if self.composite_samples < 0:
            raise InputError(f"--composite_samples is {self.composite_samples}, and must be at least 0.")
        if self.publish_as is None:
            standard = len(self.stages) == len(STAGES) and not self.composite_samples
            self.publish_as = HUB_NAMES.get(self.model_name_or_path, "") if standard else ""
        if not re.fullmatch(r"(\w[\w.-]*)?", self.publish_as):
            raise InputError(f"--publish_as is {self.publish_as}. Give a name alone, such as exchart-7b.")
        if (folder := Path(self.model_name_or_path).expanduser()).is_dir():
            # An adapter names its base, which must be found from any working directory.
            self.model_name_or_path = str(folder.resolve())
            if self.publish_as and not self.merge:
                raise InputError(f"nobody else could load an adapter for the folder {folder}. Publish it with --merge.")

    def samples(self, stage: Stage) -> int:
        return {"cspe": self.cspe_samples, "cta": self.cta_samples}[stage.name]


@dataclass
class TrainingConfig(SFTConfig):
    """TRL's options, where our defaults differ."""

    output_dir: str = _option("runs/exchart-7b", "The run's folder. Each stage saves its result in a folder in it.")
    learning_rate: float = _option(1.5e-4, "The learning rate of LoRA.")
    weight_decay: float = 0.1
    adam_beta2: float = 0.95
    per_device_train_batch_size: int = 4
    gradient_accumulation_steps: int = 4
    num_train_epochs: float = 10

    # The paper names no schedule.
    lr_scheduler_type: str = "cosine"
    warmup_steps: float = _option(0.03, "Steps of warm-up, or under 1 their share of the run.")

    eval_strategy: str = _option("epoch", "When to validate, besides after the last step: epoch, steps or no.")
    eval_on_start: bool = _option(True, "Validate before the first step too, for the model card.")
    per_device_eval_batch_size: int = 16
    save_steps: float = 200
    save_total_limit: int | None = _option(2, "Checkpoints to keep. The best and the latest are always among them.")
    dataloader_num_workers: int = 4
    # TRL would cut sequences at 1,024 tokens, which a picture alone can fill.
    max_length: int | None = None
    # Every sample has a picture, so every trained weight gets a gradient.
    ddp_find_unused_parameters: bool | None = False

    def __post_init__(self) -> None:
        if not self.use_cpu and not torch.cuda.is_available():
            raise InputError(
                "this run needs a CUDA GPU, and there is none. To train a small model on the CPU, add: "
                "--config recipes/smolvlm-cpu.yaml"
            )
        if self.resume_from_checkpoint:
            raise InputError("a stage resumes by itself, from --output_dir. Leave out --resume_from_checkpoint.")
        if self.push_to_hub:
            raise InputError("`exchart publish` uploads the result, with its card. Leave out --push_to_hub.")
        if self.bf16 is None:
            self.bf16 = not self.fp16 and has_bf16(torch.device("cpu" if self.use_cpu else "cuda"))
        # The best checkpoint is always the one kept, by its stage's own measure.
        self.load_best_model_at_end, self.metric_for_best_model = False, None
        super().__post_init__()

    @property
    def frozen_dtype(self) -> torch.dtype:
        """Of the weights that are not trained."""
        return torch.float16 if self.fp16 else torch.bfloat16 if self.bf16 else torch.float32


def parse_options(words: Sequence[str]) -> tuple[Recipe, TrainingConfig]:
    """Flags, over the YAML file that `--config` names, over the paper's settings."""
    if "--config" in words[-1:]:
        raise InputError("--config needs a YAML file, such as recipes/smolvlm-cpu.yaml.")
    # TRL sees only the form with a space.
    words = [part for word in words for part in (word.split("=", 1) if word.startswith("--config=") else [word])]
    parser = TrlParser((Recipe, TrainingConfig))  # type: ignore[arg-type]
    try:
        recipe, args = parser.parse_args_and_config(words)
    except (OSError, ValueError, yaml.YAMLError) as error:
        raise InputError(str(error)) from error
    return recipe, args
