"""TRL's trainer, with three learning rates and with validation by generated answers."""

import time
from typing import Any

import numpy as np
import torch
from accelerate.utils import gather_object
from datasets import Dataset
from peft import PeftModel
from trl import SFTTrainer

from exchart.models.chat import generate_answers
from exchart.models.model import Question
from exchart.training.finetune.adapter import parameter_groups
from exchart.training.finetune.checkpoints import KeepBest
from exchart.training.finetune.config import Recipe, TrainingConfig
from exchart.training.finetune.data import Samples
from exchart.training.finetune.stages import Stage

_NO_LOSS = -100


class StageTrainer(SFTTrainer):
    args: TrainingConfig
    model: PeftModel

    def __init__(
        self, stage: Stage, recipe: Recipe, args: TrainingConfig, model: PeftModel, processor: Any, samples: Samples
    ) -> None:
        self.stage, self.recipe = stage, recipe
        super().__init__(
            model,
            args,
            train_dataset=samples.train,
            eval_dataset=samples.validation,
            processing_class=processor,
            callbacks=[KeepBest(f"eval_{stage.measure}")],
        )
        # Qwen2.5-VL says that its own loss cannot be averaged over a whole step's tokens, but TRL's can. Otherwise the
        # result would depend on how a step is split into batches and processes.
        self.model_accepts_loss_kwargs = True

    def create_optimizer(self, model: Any = None) -> torch.optim.Optimizer:
        if self.optimizer is None:
            model = self.model if model is None else model
            # Activation checkpointing, by now switched on, asks for the gradient of the picture's patches. Only its
            # reentrant kind needs that, and it costs a backward pass through every frozen vision block.
            checkpointing = self.args.activation_checkpointing_kwargs
            if not (isinstance(checkpointing, dict) and checkpointing.get("use_reentrant")):
                model.disable_input_require_grads()
            optimizer, settings = self.get_optimizer_cls_and_kwargs(self.args, model)
            groups = parameter_groups(model, self.recipe, self.args.learning_rate)
            self.optimizer = optimizer(groups, **settings | {"weight_decay": self.args.weight_decay})
        return self.optimizer

    def compute_loss(
        self, model: Any, inputs: dict[str, Any], return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        """TRL's loss. On a CPU TRL would also score the prompt and the picture, for an eighth of a step's time."""
        if self.args.device.type != "cpu" or self.args.loss_type != "nll" or return_outputs:
            return super().compute_loss(model, inputs, return_outputs, num_items_in_batch)
        targets = inputs["labels"][:, 1:]
        places = (targets != _NO_LOSS).any(dim=0).nonzero().flatten()
        unlabelled = {name: value for name, value in inputs.items() if name != "labels"}
        logits = model(**unlabelled, logits_to_keep=places, use_cache=False).logits
        total = torch.nn.functional.cross_entropy(logits.flatten(0, 1), targets[:, places].flatten(), reduction="sum")
        if num_items_in_batch is None:
            return total / (targets != _NO_LOSS).sum()
        # The count is over all processes, whose gradients are then averaged.
        processes = self.accelerator.num_processes if self.args.average_tokens_across_devices else 1
        return total * processes / num_items_in_batch

    def evaluate(
        self, eval_dataset: Any = None, ignore_keys: list[str] | None = None, metric_key_prefix: str = "eval"
    ) -> dict[str, float]:
        rows = self.eval_dataset if eval_dataset is None else eval_dataset
        started = time.monotonic()
        scores = self.stage.score(self._answers(rows), rows) | {"runtime": time.monotonic() - started}
        metrics = {f"{metric_key_prefix}_{name}": score for name, score in scores.items()}
        self.log(dict(metrics))
        self.control = self.callback_handler.on_evaluate(self.args, self.state, self.control, metrics)
        return metrics

    def _answers(self, rows: Dataset) -> list[str]:
        self.model.eval()
        size, limit = self.args.per_device_eval_batch_size, self.stage.max_new_tokens
        limit = min(limit, self.recipe.max_new_tokens or limit)
        answers: list[tuple[int, str]] = []
        # Padded, because under FSDP every process must take part in every batch.
        with self.accelerator.split_between_processes(list(range(len(rows))), apply_padding=True) as share:
            for first in range(0, len(share), size):
                batch = share[first : first + size]
                questions = [
                    Question(np.asarray(row["image"].convert("RGB")), self.stage.prompt(row))
                    for row in rows.select(batch)
                ]
                with self.accelerator.autocast():
                    replies = generate_answers(self.model, self.processing_class, questions, limit)
                answers += zip(batch, (reply.text for reply in replies), strict=True)
        by_row = dict(gather_object(answers))
        return [by_row[i] for i in range(len(rows))]

    def create_model_card(self, *args: Any, **kwargs: Any) -> None:
        """TRL writes its own with every checkpoint. Ours is written with the result."""
