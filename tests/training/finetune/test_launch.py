"""The recipes as users start them, with `accelerate launch`."""

import filecmp
import shutil
import socket
import subprocess
import sys
from unittest.mock import patch

import pytest
import torch
from huggingface_hub import ModelCard
from safetensors.torch import load_file

from exchart.core.hub_names import staged
from exchart.hub.cta import build_cta
from exchart.hub.tables import Canonical
from exchart.training.finetune.config import Recipe
from exchart.training.finetune.data import load_samples
from exchart.training.finetune.record import Run
from exchart.training.finetune.stages import CTA

# No picture shows this, so only the trained weights can give it. It is so short that a few steps put each of its tokens
# far ahead of any other, however a CPU rounds.
BY_HEART = Canonical(table="Oak,Elm\n18,27\n", template="Oak,Elm\n____,____\n", value_count=2)


def python(*words, cwd):
    done = subprocess.run([sys.executable, "-m", *map(str, words)], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def launch(script, options, cwd, two_processes=False):
    processes = ["--num_processes", 1]
    if two_processes:
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        processes = ["--config_file", script.parent / "accelerate/two-cpu-processes.yaml", "--main_process_port", port]
    python("accelerate.commands.launch", *processes, script, *options, cwd=cwd)


def test_two_processes_train_what_one_does(recipes, run_recipe, tiny_options, tmp_path):
    # Adam and clipping would both hide a gradient of the wrong scale.
    flags = "--bf16 false --optim sgd --max_grad_norm 0 --learning_rate 0.1 --num_train_epochs 2"
    run_recipe("cspe", tmp_path / "one", f"{flags} --per_device_train_batch_size 4")
    launch(recipes / "cspe.py", [*tiny_options, *flags.split(), "--output_dir", "two"], tmp_path, two_processes=True)
    one, two = (load_file(tmp_path / name / "cspe/adapter_model.safetensors") for name in ("one", "two"))
    assert max(weight.abs().max() for name, weight in one.items() if "lora_B" in name) > 1e-3
    torch.testing.assert_close(two, one, atol=1e-6, rtol=0)


@pytest.fixture(scope="module")
def smolvlm(recipes, staging, tmp_path_factory):
    """Where the real SmolVLM-256M had two steps of stage one, and then learnt one table by heart."""
    folder = tmp_path_factory.mktemp("smolvlm")
    shutil.copytree(staged("cspe", staging), staged("cspe", folder / "hub"))
    with patch("exchart.hub.cta.canonical", return_value=BY_HEART):
        build_cta(staged("cta", folder / "hub"), train=1, validation=1, workers=1)
    options = ["--config", recipes / "smolvlm-cpu.yaml", "--gradient_accumulation_steps", 1, "--max_new_tokens", 4]
    options += ["--validation_samples", 1, "--eval_on_start", "false", "--eval_strategy", "no"]
    # Every CPU then trains in the same precision.
    options += ["--bf16", "false"]
    launch(recipes / "cspe.py", options, folder, two_processes=True)
    by_heart = "--cta_samples 1 --max_steps 16 --learning_rate 2e-3 --lr_scheduler_type constant"
    launch(recipes / "cta.py", [*options, *by_heart.split()], folder)
    return folder


def test_smolvlm_is_staged_with_the_record_of_both_stages(smolvlm):
    model = smolvlm / "hub/exchart/exchart-smolvlm-256m"
    stages = [(stage.stage, stage.hardware, stage.steps) for stage in Run.load(model).stages]
    assert stages == [("cspe", "2 x CPU", 2), ("cta", "1 x CPU", 16)]
    card = ModelCard.load(model / "README.md").data
    assert (card.base_model, card.library_name) == ("HuggingFaceTB/SmolVLM-256M-Instruct", "peft")


def test_extract_gives_the_table_that_smolvlm_learnt(smolvlm):
    result, model = smolvlm / "runs/smolvlm-256m/cta", "hub/exchart/exchart-smolvlm-256m"
    names = [path.name for path in result.iterdir() if path.name != "README.md"]
    assert filecmp.cmpfiles(result, smolvlm / model, names, shallow=False)[0] == names
    chart = load_samples(CTA, Recipe(staging=smolvlm / "hub", allow_fewer_samples=True)).train[0]
    chart["image"].save(smolvlm / "chart.png")
    table = python("exchart", "extract", "chart.png", "--model", model, "--no-measure", cwd=smolvlm)
    assert table == "category,value\nOak,18\nElm,27\n"
