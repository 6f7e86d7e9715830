import pytest
import torch
from transformers import AutoModelForImageTextToText, LlavaConfig, Qwen2_5_VLConfig, SmolVLMConfig

from exchart.core.errors import InputError
from exchart.training.finetune.adapter import add_adapter, load_base, parameter_groups
from exchart.training.finetune.config import Recipe


def trained_counts(config):
    """All the parameters of a model, and those of LoRA, the vision blocks and the projector."""
    with torch.device("meta"):
        base = AutoModelForImageTextToText.from_config(config)
        total = base.num_parameters()
        model = add_adapter(base, Recipe())
    counts = [sum(map(torch.numel, group["params"])) for group in parameter_groups(model, Recipe(), 1)]
    assert sum(counts) == model.num_parameters(only_trainable=True)
    return total, counts


def test_the_7b_model_trains_the_papers_share_of_its_parameters():
    text = {"hidden_size": 3584, "intermediate_size": 18944, "num_hidden_layers": 28, "vocab_size": 152064}
    heads = {"num_attention_heads": 28, "num_key_value_heads": 4}
    vision = {"depth": 32, "hidden_size": 1280, "intermediate_size": 3420, "num_heads": 16, "out_hidden_size": 3584}
    total, counts = trained_counts(Qwen2_5_VLConfig(text_config=text | heads, vision_config=vision))
    assert (total, counts) == (8_292_166_656, [20_185_088, 78_808_800, 44_574_464])
    assert round(100 * sum(counts) / total, 2) == 1.73


def test_smolvlm2_has_all_three_parts_where_the_table_says():
    _, counts = trained_counts(SmolVLMConfig())
    assert all(counts)


def test_an_unknown_family_is_refused_before_its_weights_are_needed(tmp_path):
    LlavaConfig().save_pretrained(tmp_path)
    with pytest.raises(InputError, match=r"type llava .* add a line to FAMILIES"):
        load_base(Recipe(str(tmp_path)), torch.float32)


def test_a_model_that_is_not_there_is_named(tmp_path):
    with pytest.raises(InputError, match=f"the model {tmp_path} cannot be loaded"):
        load_base(Recipe(str(tmp_path)), torch.float32)
