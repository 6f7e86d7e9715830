"""One stage, from its options to its saved result."""

import hashlib
from copy import copy
from pathlib import Path

import torch
from peft.utils import SAFETENSORS_WEIGHTS_NAME as ADAPTER_WEIGHTS
from transformers import TrainerState, set_seed

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.models.chat import load_processor
from exchart.training.finetune.adapter import add_adapter, load_base
from exchart.training.finetune.checkpoints import checkpoint_at, latest_state
from exchart.training.finetune.config import Recipe, TrainingConfig
from exchart.training.finetune.data import Samples, load_samples
from exchart.training.finetune.record import Run, Settings, StageRun
from exchart.training.finetune.results import free_staging_place, save_adapter, save_merged, stage_model
from exchart.training.finetune.stages import CSPE, Stage
from exchart.training.finetune.trainer import StageTrainer

# The settings that decide which weights an adapter has, and what they mean.
_SHAPE = ("model_name_or_path", "model_revision", "vision_blocks", "lora_r", "lora_alpha")


def run_stage(stage: Stage, recipe: Recipe, args: TrainingConfig) -> Path:
    """Trains what is left of a stage, and returns the folder of its adapter."""
    if stage.name not in recipe.stages:
        raise InputError(f"this run has only the stage {recipe.stages[0]}. Run recipes/{recipe.stages[0]}.py.")
    processes, result = args.distributed_state, Path(args.output_dir) / stage.name
    if recipe.publish_as:
        free_staging_place(recipe.publish_as, recipe.staging)
    start = _start(stage, recipe, args)
    earlier = Run.load(start).stages if start else ()
    with processes.local_main_process_first():
        samples = load_samples(stage, recipe)
    settings = _settings(stage, recipe, args, samples, start)
    if earlier and (changes := settings.changes_from(earlier[-1].settings, _SHAPE)):
        raise InputError(f"{start} was trained with {changes}. Give both stages the same --config and flags.")

    if result.exists():
        _refuse_changes(settings, Run.load(result).stages[-1].settings, result)
    else:
        trainer = build_trainer(stage, recipe, args, samples, start)
        state = _train(trainer, settings)
        # Everyone has seen that there is no result before the main process writes it.
        processes.wait_for_everyone()
        if processes.is_main_process:
            run = Run(stages=(*earlier, _stage_run(trainer, settings, state)))
            best = checkpoint_at(Path(trainer.args.output_dir), run.stages[-1].kept_step)
            save_adapter(best, trainer.processing_class, run, result)
    if processes.is_main_process:
        print(f"The result of {stage.name} is in {result}.")
        if stage.name == recipe.stages[-1]:
            _hand_over(result, recipe, args)
    return result


def build_trainer(
    stage: Stage, recipe: Recipe, args: TrainingConfig, samples: Samples, start: Path | None = None
) -> StageTrainer:
    args = copy(args)
    args.output_dir = str(Path(args.output_dir) / f"{stage.name}-checkpoints")
    base = load_base(recipe, args.frozen_dtype)
    # LoRA's first weights are random.
    set_seed(args.seed)
    processor = load_processor(recipe.model_name_or_path, recipe.model_revision)
    return StageTrainer(stage, recipe, args, add_adapter(base, recipe, start), processor, samples)


def _hand_over(result: Path, recipe: Recipe, args: TrainingConfig) -> None:
    if recipe.merge:
        result = save_merged(result, recipe, args.frozen_dtype)
        print(f"The merged model is in {result}.")
    if recipe.publish_as:
        print(f"It is staged in {stage_model(result, recipe.publish_as, recipe.staging)}, for `exchart publish`.")


def _start(stage: Stage, recipe: Recipe, args: TrainingConfig) -> Path | None:
    if stage.name == recipe.stages[0]:
        return None
    start = Path(recipe.start_from).expanduser() if recipe.start_from else Path(args.output_dir) / CSPE.name
    if not (start / ADAPTER_WEIGHTS).is_file():
        raise InputError(
            f"stage two starts from stage one's result, and there is none in {start}. Run recipes/cspe.py first with "
            "the same options, or leave that stage out with --stages cta."
        )
    return start


def _settings(stage: Stage, recipe: Recipe, args: TrainingConfig, samples: Samples, start: Path | None) -> Settings:
    options = vars(recipe) | args.to_dict()
    facts = {
        "start_from": start and hashlib.sha256((start / ADAPTER_WEIGHTS).read_bytes()).hexdigest()[:12],
        "dataset_version": " with ".join(dict.fromkeys(samples.train["version"][i] for i in (0, -1))),
        "answer_format": recipe.answer_format if stage is CSPE else None,
        "train_samples": len(samples.train),
        "validation_samples": len(samples.validation),
        "samples_per_step": args.per_device_train_batch_size * args.gradient_accumulation_steps * args.world_size,
    }
    return Settings(**{name: facts[name] if name in facts else options[name] for name in Settings.model_fields})


def _refuse_changes(settings: Settings, old: Settings, folder: Path) -> None:
    if changes := settings.changes_from(old):
        raise InputError(f"{folder} is from a run with {changes}. Give another --output_dir, or delete that folder.")


def _train(trainer: StageTrainer, settings: Settings) -> TrainerState:
    folder = Path(trainer.args.output_dir)
    saved_settings = folder / "settings.json"
    state = latest_state(folder)
    if state is None:
        if trainer.args.should_save:
            folder.mkdir(parents=True, exist_ok=True)
            write_atomically(saved_settings, settings.model_dump_json(indent=2).encode())
        trainer.train()
        return trainer.state
    _refuse_changes(settings, Settings.model_validate_json(saved_settings.read_bytes()), folder)
    if state.global_step >= state.max_steps:
        return state
    trainer.args.eval_on_start = False
    trainer.train(resume_from_checkpoint=str(checkpoint_at(folder, state.global_step)))
    return trainer.state


def _stage_run(trainer: StageTrainer, settings: Settings, state: TrainerState) -> StageRun:
    args = trainer.args
    assert state.best_global_step, "the last step is always validated"
    device = torch.cuda.get_device_name(args.device) if args.device.type == "cuda" else "CPU"
    weights = dict(trainer.model.named_parameters())
    return StageRun(
        stage=trainer.stage.name,
        settings=settings,
        hardware=f"{args.world_size} x {device}",
        precision=str(args.frozen_dtype).removeprefix("torch."),
        # PEFT keeps the original of each module that is trained whole.
        parameters=sum(weight.numel() for name, weight in weights.items() if ".original_module." not in name),
        trained_parameters=sum(weight.numel() for weight in weights.values() if weight.requires_grad),
        steps=state.global_step,
        kept_step=state.best_global_step,
        validation={
            int(entry["step"]): {
                name.removeprefix("eval_"): score
                for name, score in entry.items()
                if name.startswith("eval_") and name != "eval_runtime"
            }
            for entry in state.log_history
            if f"eval_{trainer.stage.measure}" in entry
        },
    )
