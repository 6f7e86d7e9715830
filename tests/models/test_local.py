"""With the real SmolVLM-256M, which is downloaded once."""

import csv
import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import urlopen

import numpy as np
import pytest
import torch
from huggingface_hub import hf_hub_download
from peft import LoraConfig, get_peft_model
from transformers import AutoModelForImageTextToText, Qwen2_5_VLProcessor, Qwen2VLImageProcessor, Qwen2VLVideoProcessor

from exchart import InputError, load_model
from exchart.formats.images import load_image
from exchart.models.chat import load_processor
from exchart.models.local import LocalModel
from exchart.models.model import Question
from exchart.models.served import ServedModel
from exchart.models.weights import find_weights

SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"
EXAMPLES = Path(__file__).parents[2] / "examples"
KIND = Question(load_image(EXAMPLES / "pie.png"), "What kind of chart is this? One word.")
STORY = Question(KIND.picture, "Describe this chart at length, with everything that you see in it.")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The model with our processor's settings, as a training run leaves it."""
    folder = tmp_path_factory.mktemp("smolvlm")
    load_processor(SMOLVLM).save_pretrained(folder)
    for name in ("config.json", "generation_config.json", "model.safetensors"):
        (folder / name).symlink_to(hf_hub_download(SMOLVLM, name))
    return folder


def test_each_question_of_a_batch_gets_its_own_reply_or_fault(folder):
    refused = Question(KIND.picture, "A label that spells <image>")
    kind, story, bad, _ = LocalModel(find_weights(str(folder)), max_new_tokens=6).ask([KIND, STORY, refused, refused])
    assert (kind.text.lower()[:3], kind.fault) == ("pie", "")
    assert (story.fault, story.in_transport) == ("the model's answer was cut off after 6 tokens", False)
    assert (bad.fault.startswith("the model could not be run"), bad.in_transport) == (True, True)


def test_an_adapter_is_put_on_its_base_and_is_another_model_once_it_changes(folder, tmp_path):
    torch.manual_seed(0)
    # So strong that it drowns what the base would say.
    config = LoraConfig(target_modules=r".*text_model.*down_proj", init_lora_weights=False, lora_alpha=4000)
    adapted = get_peft_model(AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.bfloat16), config)
    adapted.save_pretrained(tmp_path)
    model = LocalModel(find_weights(str(tmp_path)), max_new_tokens=3)
    (reply,) = model.ask([KIND])
    assert "pie" not in reply.text.lower()
    assert not reply.in_transport
    assert model.name == load_model(str(tmp_path)).name
    assert str(tmp_path.parent) not in model.name
    os.utime(tmp_path / "adapter_model.safetensors", (0, 0))
    assert model.name != load_model(str(tmp_path)).name


def test_a_hub_id_is_known_by_its_commit():
    name = load_model(SMOLVLM).name
    commit = re.fullmatch(rf"{SMOLVLM}@([0-9a-f]{{40}})", name)[1]
    assert load_model(SMOLVLM, revision=commit).name == name


def test_a_models_own_code_is_never_run(tmp_path):
    classes = dict.fromkeys(("AutoConfig", "AutoProcessor", "AutoModelForImageTextToText"), "own.Own")
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": classes}))
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="cannot be loaded"):
        list(load_model(str(tmp_path)).ask([KIND]))
    assert not (tmp_path / "ran").exists()


def test_qwens_pictures_are_capped_and_the_cap_is_saved_with_the_processor(folder, tmp_path):
    published = Qwen2VLImageProcessor(min_pixels=3136, max_pixels=12845056)
    Qwen2_5_VLProcessor(published, load_processor(folder).tokenizer, Qwen2VLVideoProcessor()).save_pretrained(tmp_path)
    load_processor(tmp_path).save_pretrained(tmp_path)
    plain = Qwen2_5_VLProcessor.from_pretrained(tmp_path).image_processor
    patches = plain(np.zeros((2000, 3000, 3), np.uint8))["image_grid_thw"].prod()
    assert 1200 < patches / 4 <= 1280


def test_the_command_runs_smolvlm_by_its_hub_id_and_sends_nothing(server, tmp_path):
    command = ["-m", "exchart", "extract", EXAMPLES / "pie.png", "--model", SMOLVLM, "--out", tmp_path]
    environment = os.environ | {"OPENAI_BASE_URL": server.url}
    run = subprocess.run(
        [sys.executable, *command, "--debug", tmp_path], capture_output=True, encoding="utf-8", env=environment
    )
    assert (tmp_path / "pie/0-answer.txt").read_text(encoding="utf-8"), run.stderr
    (row,) = csv.DictReader((tmp_path / "summary.csv").read_text(encoding="utf-8").splitlines())
    # Untuned, it seldom writes a table, and then the fault must be its own.
    assert (run.returncode, bool(row["table"])) in ((0, True), (1, False))
    assert row["status"] == "ok" or "the model's" in row["reason"]
    assert not server.requests


@pytest.fixture
def real_server(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --device cpu".split()
    with subprocess.Popen(
        [sys.executable, "-m", "transformers.cli.transformers", "serve", folder, *options]
    ) as process:
        try:
            for _ in range(600):
                assert process.poll() is None
                with suppress(OSError), urlopen(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(0.3)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.terminate()


def test_transformers_serve_answers_and_a_wrong_name_stops_the_run(folder, real_server):
    kind, story = ServedModel(str(folder), real_server, max_new_tokens=6).ask([KIND, STORY])
    assert (kind.text.lower()[:3], kind.fault) == ("pie", "")
    assert "cut off" in story.fault
    with pytest.raises(InputError, match="does not serve"):
        list(load_model(f"{folder}-typo", base_url=real_server).ask([KIND]))
