import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from exchart.training.finetune.record import Run
from exchart.training.finetune.stages import CSPE, STAGES
from exchart.training.finetune.trainer import StageTrainer

# Four steps in two epochs, each saved, with something random in them.
FLAGS = "--num_train_epochs 2 --save_steps 1 --per_device_train_batch_size 1 --gradient_accumulation_steps 2"
FLAGS += " --lora_dropout 0.1"


class KilledError(Exception):
    pass


@pytest.fixture(scope="module")
def unbroken(run_recipe, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    run_recipe("cspe", folder, FLAGS)
    return folder


def weights(folder):
    return load_file(folder / "adapter_model.safetensors")


def assert_same_weights(one, other):
    torch.testing.assert_close(weights(one), weights(other), atol=0, rtol=0)


def kill_after(steps, monkeypatch):
    """Returns the numbers of the steps that are trained from now on."""
    training_step, trained = StageTrainer.training_step, []

    def dying(trainer, *arguments):
        trained.append(trainer.state.global_step + 1)
        if trained[-1] == steps + 1 and trained.count(steps + 1) == 1:
            raise KilledError
        return training_step(trainer, *arguments)

    monkeypatch.setattr(StageTrainer, "training_step", dying)
    return trained


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_a_resumed_run_equals_an_unbroken_one(run_recipe, unbroken, tmp_path, monkeypatch, steps):
    trained = kill_after(steps, monkeypatch)
    with pytest.raises(KilledError):
        run_recipe("cspe", tmp_path, FLAGS)
    # As if it had died while saving the next checkpoint.
    (cut_short := tmp_path / f"cspe-checkpoints/checkpoint-{steps + 1}").mkdir()
    (cut_short / "adapter_model.safetensors").write_bytes(b"\0")

    run_recipe("cspe", tmp_path, FLAGS)
    assert trained == sorted([1, 1, 2, 2, 3, 3, 4, 4, steps + 1])
    assert_same_weights(tmp_path / "cspe", unbroken / "cspe")
    assert Run.load(tmp_path / "cspe") == Run.load(unbroken / "cspe")


def test_a_run_killed_after_its_last_step_trains_no_more(run_recipe, unbroken, tmp_path):
    shutil.copytree(unbroken / "cspe-checkpoints", tmp_path / "cspe-checkpoints")
    assert run_recipe("cspe", tmp_path, FLAGS) is None
    assert_same_weights(tmp_path / "cspe", unbroken / "cspe")


@pytest.mark.parametrize("left", ["cspe", "cspe-checkpoints"])
def test_other_settings_neither_resume_nor_overwrite_a_run(refusal, unbroken, tmp_path, left):
    shutil.copytree(unbroken / left, tmp_path / left)
    message = refusal("cspe", tmp_path, f"{FLAGS} --answer_format csv")
    assert "answer_format pair (now csv). Give another --output_dir" in message


def test_the_best_checkpoint_is_the_one_kept(run_recipe, tmp_path, monkeypatch):
    # Before training, and after each of four steps.
    errors = iter([1.0, 30.0, 10.0, 20.0, 40.0])
    monkeypatch.setitem(STAGES, "cspe", replace(CSPE, score=lambda answers, rows: {"mape": next(errors)}))
    run_recipe("cspe", tmp_path, f"{FLAGS} --eval_strategy steps --eval_steps 1")

    checkpoints = tmp_path / "cspe-checkpoints"
    assert sorted(path.name for path in checkpoints.glob("checkpoint-*")) == ["checkpoint-2", "checkpoint-4"]
    assert_same_weights(tmp_path / "cspe", checkpoints / "checkpoint-2")
    assert "| 2 (kept) | 10.00% |\n| 3 | 20.00% |" in (tmp_path / "cspe/README.md").read_text()


def test_stage_two_starts_from_all_of_stage_one_to_the_last_bit(run_recipe, unbroken, tmp_path):
    still = "--learning_rate 0 --vision_learning_rate 0 --projector_learning_rate 0 --max_steps 1 --seed 1"
    run_recipe("cta", tmp_path, f"{still} --start_from {unbroken / 'cspe'}")
    assert_same_weights(tmp_path / "cta", unbroken / "cspe")


def test_stage_two_refuses_to_start_without_stage_one_or_from_another_shape(refusal, unbroken, tmp_path):
    assert "Run recipes/cspe.py first" in refusal("cta", tmp_path)
    assert "vision_blocks 4 (now 3)" in refusal("cta", unbroken, "--vision_blocks 3")


def test_an_ablation_runs_its_one_stage(run_recipe, refusal, recipes, tmp_path):
    config = f"--config {recipes / 'without-cspe.yaml'} --max_steps 1"
    run_recipe("cta", tmp_path, config)
    assert [stage.stage for stage in Run.load(tmp_path / "cta").stages] == ["cta"]
    assert "Run recipes/cta.py" in refusal("cspe", tmp_path, config)
