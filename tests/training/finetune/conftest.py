import runpy
import sys
from importlib.resources import files
from pathlib import Path
from unittest.mock import patch

import pytest
import torch
from tokenizers.pre_tokenizers import ByteLevel
from transformers import (
    Qwen2_5_VLConfig,
    Qwen2_5_VLForConditionalGeneration,
    Qwen2_5_VLProcessor,
    Qwen2Tokenizer,
    Qwen2VLImageProcessor,
    Qwen2VLVideoProcessor,
)

from exchart.core.hub_names import staged
from exchart.hub.cspe import build_cspe
from exchart.hub.cta import build_cta
from exchart.training.finetune.trainer import StageTrainer

SPECIAL = [f"<|{name}|>" for name in ("im_start", "im_end", "vision_start", "vision_end", "image_pad", "video_pad")]


@pytest.fixture(scope="session")
def recipes():
    return Path(__file__).parents[3] / "recipes"


@pytest.fixture(scope="session")
def staging(tmp_path_factory):
    """Four training samples and three for validation, for each stage."""
    folder = tmp_path_factory.mktemp("hub")
    build_cspe(staged("cspe", folder), train=4, validation=3, workers=1)
    build_cta(staged("cta", folder), train=4, validation=3, workers=1)
    return folder


@pytest.fixture(scope="session")
def tiny_qwen(tmp_path_factory):
    """A random Qwen2.5-VL with a token for each byte, and the published chat template, of which TRL has a copy."""
    folder = tmp_path_factory.mktemp("qwen")
    tokens = [*sorted(ByteLevel.alphabet()), "<|endoftext|>", *SPECIAL]
    ids = {token: i for i, token in enumerate(tokens)}
    Qwen2_5_VLProcessor(
        image_processor=Qwen2VLImageProcessor(size={"shortest_edge": 4 * 28 * 28, "longest_edge": 16 * 28 * 28}),
        tokenizer=Qwen2Tokenizer(vocab=ids, eos_token="<|im_end|>", extra_special_tokens=SPECIAL),
        video_processor=Qwen2VLVideoProcessor(),
        chat_template=(files("trl") / "chat_templates/qwen2_5_vl.jinja").read_text(),
    ).save_pretrained(folder)
    config = Qwen2_5_VLConfig(
        text_config={
            "vocab_size": len(tokens),
            "hidden_size": 32,
            "intermediate_size": 48,
            "num_hidden_layers": 2,
            "num_attention_heads": 2,
            "num_key_value_heads": 1,
            "rope_parameters": {"rope_type": "default", "mrope_section": [2, 3, 3]},
            "bos_token_id": ids["<|endoftext|>"],
            "eos_token_id": ids["<|im_end|>"],
        },
        # Twelve blocks, so that block 1 can be mistaken for block 11.
        vision_config={
            "depth": 12,
            "hidden_size": 16,
            "intermediate_size": 24,
            "num_heads": 2,
            "out_hidden_size": 32,
            "fullatt_block_indexes": [5, 11],
        },
        image_token_id=ids["<|image_pad|>"],
        video_token_id=ids["<|video_pad|>"],
        vision_start_token_id=ids["<|vision_start|>"],
        vision_end_token_id=ids["<|vision_end|>"],
    )
    torch.manual_seed(0)
    # As the real one is published: in bf16, and set to sample with a penalty on repeats.
    model = Qwen2_5_VLForConditionalGeneration(config).to(torch.bfloat16)
    model.generation_config.update(do_sample=True, temperature=1e-6, repetition_penalty=1.05)
    model.save_pretrained(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_options(tiny_qwen, staging):
    """The paper's run but for its size: two steps of two samples."""
    sizes = """--use_cpu --bf16 true --allow_fewer_samples --num_train_epochs 1 --per_device_train_batch_size 2
        --gradient_accumulation_steps 1 --warmup_steps 0 --max_new_tokens 2 --dataloader_num_workers 0"""
    return ["--model_name_or_path", str(tiny_qwen), "--staging", str(staging), *sizes.split()]


@pytest.fixture(scope="session")
def run_recipe(recipes, tiny_options):
    """Runs a recipe's script in this process, and returns its trainer if it trained."""

    def run(stage, folder, flags=""):
        words = [f"{stage}.py", *tiny_options, "--output_dir", str(folder), *flags.split()]
        with (
            patch.object(sys, "argv", words),
            patch.object(StageTrainer, "train", autospec=True, side_effect=StageTrainer.train) as train,
        ):
            runpy.run_path(str(recipes / words[0]), run_name="__main__")
        return train.call_args.args[0] if train.called else None

    return run


@pytest.fixture
def refusal(run_recipe, capsys):
    """What a recipe says as it stops."""

    def refused(*arguments):
        with pytest.raises(SystemExit) as stop:
            run_recipe(*arguments)
        assert stop.value.code == 2
        return capsys.readouterr().err

    return refused
