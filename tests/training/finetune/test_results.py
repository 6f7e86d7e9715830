import re
import shutil

import numpy as np
import pytest
import torch
from huggingface_hub import ModelCard
from peft import PeftModel
from safetensors.torch import load_file, save_file
from transformers import AutoModelForImageTextToText

from exchart import InputError, load_model
from exchart.models.model import Question
from exchart.training.finetune.record import Run

# In 32 bits, and with steps large enough to show in the logits.
FLAGS = "--bf16 false --learning_rate 1e-2 --vision_learning_rate 1e-2 --projector_learning_rate 1e-2"


@pytest.fixture(scope="module")
def finished(run_recipe, staging, tmp_path_factory):
    """Both stages' folder, with a staging of its own in it, and the trainer of stage two."""
    folder = tmp_path_factory.mktemp("run")
    shutil.copytree(staging, folder / "hub")
    flags = f"{FLAGS} --merge --publish_as tiny --staging {folder / 'hub'}"
    run_recipe("cspe", folder, flags)
    assert not (folder / "hub/exchart/tiny").exists()
    return folder, run_recipe("cta", folder, flags)


def load(folder):
    return AutoModelForImageTextToText.from_pretrained(folder, dtype=torch.float32)


def test_exactly_the_intended_weights_move(finished, tiny_qwen):
    folder, trainer = finished
    before = load(tiny_qwen).state_dict()
    intended = re.compile(r"visual\.blocks\.(8|9|10|11)\.|visual\.merger\.|language_model\..*_proj\.weight")
    after = load(folder / "cta-merged").state_dict()
    assert {name for name in before if not torch.equal(before[name], after[name])} == set(
        filter(intended.search, before)
    )
    for name, weight in trainer.model.get_base_model().named_parameters():
        if "lora_" not in name and "modules_to_save" not in name:
            assert torch.equal(weight, before[re.sub(r"\.(base_layer|original_module)", "", name)]), name


def test_the_adapter_and_the_merged_model_give_the_trained_logits(finished, tiny_qwen):
    folder, trainer = finished
    batch = trainer.data_collator(list(trainer.train_dataset))
    del batch["labels"]

    def logits(model):
        with torch.no_grad():
            return model.eval()(**batch).logits

    trained = logits(trainer.model)
    assert (logits(load(tiny_qwen)) - trained).abs().max() > 0.05
    for model in (
        PeftModel.from_pretrained(load(tiny_qwen), folder / "cta"),
        load(folder / "cta"),
        load(folder / "cta-merged"),
        load(folder / "hub/exchart/tiny"),
    ):
        torch.testing.assert_close(logits(model), trained, atol=1e-5, rtol=0)


def test_the_merged_model_decodes_as_it_was_validated(finished):
    decoding = load(finished[0] / "cta-merged").generation_config
    assert (decoding.do_sample, decoding.repetition_penalty) == (False, 1)


def test_the_staged_card_has_the_runs_own_figures(finished):
    folder, trainer = finished
    staged = folder / "hub/exchart/tiny"
    card, run = ModelCard.load(staged / "README.md"), Run.load(staged)
    assert [(stage.stage, stage.steps, list(stage.validation)) for stage in run.stages] == [
        ("cspe", 2, [0, 2]),
        ("cta", 2, [0, 2]),
    ]
    assert f"{trainer.model.num_parameters(only_trainable=True):,} of " in card.text
    assert "| 2 (kept) | 100.00% | 0.00% | 100.00% |" in card.text
    assert "| samples | 4 | 4 |" in card.text
    assert "--model exchart/tiny" in card.text
    assert (card.data.library_name, card.data.base_model, card.data.license) == ("transformers", None, None)


@pytest.mark.parametrize("result", ["cta", "cta-merged"])
def test_the_code_on_a_card_runs(finished, result, tmp_path, monkeypatch):
    folder, trainer = finished
    code = re.search(r"````python\n(.*)````", (folder / result / "README.md").read_text(), re.DOTALL)[1]
    trainer.train_dataset[0]["image"].save(tmp_path / "chart.png")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(code.replace("max_new_tokens=1024", "max_new_tokens=2"), names)
    assert names["tokens"].shape[1] > names["inputs"]["input_ids"].shape[1]


def test_a_finished_stage_is_staged_under_another_name_without_training(finished, run_recipe):
    folder, _ = finished
    assert run_recipe("cta", folder, f"{FLAGS} --merge --publish_as other --staging {folder / 'hub'}") is None
    assert Run.load(folder / "hub/exchart/other") == Run.load(folder / "cta")


def test_staging_never_replaces_a_dataset(refusal, staging, tmp_path):
    assert "other than a fine-tuned model" in refusal("cspe", tmp_path, "--merge --publish_as cta")
    assert (staging / "exchart/cta/README.md").exists()
    assert not list(tmp_path.iterdir())


def test_an_adapter_is_merged_before_it_is_asked(finished, monkeypatch):
    monkeypatch.setattr("exchart.models.local.has_bf16", lambda device: False)
    adapted, _ = load_model(str(finished[0] / "cta"))._parts
    torch.testing.assert_close(adapted.state_dict(), load(finished[0] / "cta-merged").state_dict(), atol=1e-6, rtol=0)


def test_an_adapter_that_lacks_weights_is_refused(finished, tmp_path):
    shutil.copytree(finished[0] / "cta", tmp_path, dirs_exist_ok=True)
    weights = load_file(finished[0] / "cta/adapter_model.safetensors")
    kept = {name: weight for name, weight in weights.items() if "q_proj.lora_B" not in name}
    save_file(kept, tmp_path / "adapter_model.safetensors")
    with pytest.raises(InputError, match="missing adapter keys"):
        list(load_model(str(tmp_path)).ask([Question(np.zeros((56, 56, 3), np.uint8), "Hello")]))
