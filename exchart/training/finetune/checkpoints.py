"""Which checkpoint is kept, and which one a killed run goes on from."""

import json
from pathlib import Path
from typing import Any

from transformers import TrainerCallback, TrainerControl, TrainerState
from transformers.trainer import TRAINER_STATE_NAME
from transformers.trainer_utils import sort_checkpoints


class KeepBest(TrainerCallback):
    """Saves the checkpoint with the lowest validation error, and shields it from being rotated away.

    The trainer's own `load_best_model_at_end` would allow no checkpoints between two validations.
    """

    def __init__(self, metric: str) -> None:
        self.metric = metric

    def on_step_end(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        # An epoch is validated here, before its last step is saved, so that no resumed run misses it.
        if control.should_training_stop or (args.eval_strategy == "epoch" and float(state.epoch).is_integer()):
            control.should_evaluate = control.should_save = True

    def on_epoch_end(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        control.should_evaluate = False

    def on_evaluate(self, args: Any, state: TrainerState, control: TrainerControl, **kwargs: Any) -> None:
        error = kwargs["metrics"].get(self.metric)
        # Of equals the later wins: until a model has learnt the format, every error is 100%.
        if error is not None and state.global_step and (state.best_metric is None or error <= state.best_metric):
            state.best_metric, state.best_global_step = error, state.global_step
            state.best_model_checkpoint = str(checkpoint_at(Path(args.output_dir), state.global_step))
            control.should_save = True


def checkpoint_at(folder: Path, step: int) -> Path:
    return folder / f"checkpoint-{step}"


def latest_state(folder: Path) -> TrainerState | None:
    """Of the latest whole checkpoint. The state is written last, so one that was cut short has none."""
    for checkpoint in reversed(sort_checkpoints(str(folder))):
        try:
            return TrainerState.load_from_json(str(Path(checkpoint) / TRAINER_STATE_NAME))
        except (FileNotFoundError, json.JSONDecodeError):
            continue
    return None
