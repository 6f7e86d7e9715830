import os
import subprocess
import sys
from pathlib import Path

import pytest
from accelerate.commands.config.config_args import load_config_from_file

from exchart.core.errors import InputError
from exchart.training.finetune.config import parse_options

RECIPES = Path(__file__).parents[3] / "recipes"


def options(flags=""):
    return parse_options(["--use_cpu", *flags.split()])


def test_no_options_are_the_papers_run():
    recipe, args = options()
    assert (recipe.model_name_or_path, recipe.publish_as) == ("Qwen/Qwen2.5-VL-7B-Instruct", "exchart-7b")
    assert (recipe.vision_blocks, recipe.lora_r, recipe.lora_alpha) == (4, 8, 16)
    assert (args.per_device_train_batch_size, args.gradient_accumulation_steps, args.num_train_epochs) == (4, 4, 10)
    assert args.max_length is None


def test_without_a_gpu_the_papers_run_stops_before_any_download(tmp_path):
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "", "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, RECIPES / "cspe.py"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 2
    assert "--config recipes/smolvlm-cpu.yaml" in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("config", "stages", "answer_format", "publish_as", "samples_per_step"),
    [
        ("pair-answers", ["cspe", "cta"], "pair", "exchart-7b", 16),
        ("csv-answers", ["cspe", "cta"], "csv", "", 16),
        ("without-cspe", ["cta"], "pair", "", 16),
        ("without-cta", ["cspe"], "pair", "", 16),
        ("one-gpu", ["cspe", "cta"], "pair", "exchart-7b", 64),
        ("smolvlm-cpu", ["cspe", "cta"], "pair", "exchart-smolvlm-256m", 4),
    ],
)
def test_each_config_is_the_run_that_it_names(config, stages, answer_format, publish_as, samples_per_step):
    recipe, args = parse_options(["--use_cpu", "--config", str(RECIPES / f"{config}.yaml")])
    assert (recipe.stages, recipe.answer_format, recipe.publish_as) == (stages, answer_format, publish_as)
    assert args.per_device_train_batch_size * args.gradient_accumulation_steps == samples_per_step


@pytest.mark.parametrize(("config", "kind"), [("multi-gpu", "MULTI_GPU"), ("fsdp", "FSDP")])
def test_accelerate_reads_its_configs(config, kind):
    launch = load_config_from_file(str(RECIPES / f"accelerate/{config}.yaml"))
    assert (launch.distributed_type, launch.num_processes, launch.mixed_precision) == (kind, 4, "bf16")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--config missing.yaml", "missing.yaml"),
        ("--config", "--config needs"),
        ("--lora_rank 4", "lora_rank"),
        ("--stages cta cspe", "in that order"),
        ("--stages cta --start_from x", "leaves one of them out"),
        ("--vision_blocks 0", "at least 1"),
        ("--publish_as me/model", "a name alone"),
        ("--publish_as ..", "a name alone"),
        ("--model_name_or_path . --publish_as mine", "--merge"),
        ("--push_to_hub", "exchart publish"),
        ("--resume_from_checkpoint x", "resumes by itself"),
    ],
)
def test_a_wrong_call_is_told_what_is_wrong(flags, message):
    with pytest.raises(InputError, match=message):
        options(flags)


@pytest.mark.parametrize(
    ("text", "message"), [("a: [", "my.yaml"), ("epochs: 3", "epochs"), ("answer_format: x", "csv")]
)
def test_a_wrong_config_is_told_what_is_wrong(tmp_path, text, message):
    (tmp_path / "my.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        parse_options(["--use_cpu", "--config", str(tmp_path / "my.yaml")])
