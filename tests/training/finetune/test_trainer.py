import numpy as np
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForImageTextToText
from trl import SFTTrainer

from exchart.models.chat import generate_answers
from exchart.models.model import Question, Reply
from exchart.models.prompts import fenced, template_prompt
from exchart.training.finetune import trainer as trainer_module
from exchart.training.finetune.config import parse_options
from exchart.training.finetune.data import load_samples
from exchart.training.finetune.run import build_trainer
from exchart.training.finetune.stages import CSPE, CTA


@pytest.fixture
def trainer_of(tiny_options, tmp_path):
    def build(stage, flags=""):
        recipe, args = parse_options([*tiny_options, "--output_dir", str(tmp_path), *flags.split()])
        return build_trainer(stage, recipe, args, load_samples(stage, recipe))

    return build


def test_each_part_moves_at_its_own_rate_under_bf16(run_recipe, tiny_qwen, tmp_path):
    trainer = run_recipe("cspe", tmp_path, "--max_steps 1 --weight_decay 0 --adam_epsilon 1e-20")
    before = AutoModelForImageTextToText.from_pretrained(tiny_qwen).state_dict()
    steps = {"visual.blocks": [], "visual.merger": [], "lora_B": []}
    for name, weight in load_file(tmp_path / "cspe/adapter_model.safetensors").items():
        if "lora_A" not in name:
            start = 0 if "lora_B" in name else before[name.removeprefix("base_model.model.")].float()
            steps[next(part for part in steps if part in name)].append((weight - start).abs().max().item())

    # Adam's first step is its learning rate. Norms are among the weights: at 1.0, bf16's smallest step is 0.004.
    assert steps["visual.blocks"] == pytest.approx([1e-5] * 4 * 12, rel=0.05)
    assert steps["visual.merger"] == pytest.approx([5e-5] * 5, rel=0.05)
    assert steps["lora_B"] == pytest.approx([1.5e-4] * 2 * 7, rel=0.05)
    assert {weight.dtype for weight in trainer.model.parameters() if not weight.requires_grad} == {torch.bfloat16}


def test_one_adamw_has_the_papers_three_groups(trainer_of):
    optimizer = trainer_of(CSPE).create_optimizer()
    assert isinstance(optimizer, torch.optim.AdamW)
    groups = [(group["lr"], group["weight_decay"], group["betas"]) for group in optimizer.param_groups]
    assert groups == [(rate, 0.1, (0.9, 0.95)) for rate in (1.5e-4, 1e-5, 5e-5)]


def test_no_gradient_goes_through_the_frozen_vision_blocks(trainer_of):
    trainer, needs_gradient = trainer_of(CSPE, "--max_steps 1"), []
    last_frozen = trainer.model.get_base_model().model.visual.blocks[7]
    last_frozen.register_forward_hook(lambda block, inputs, output: needs_gradient.append(output.requires_grad))
    trainer.train()
    assert trainer.model.is_activation_checkpointing
    assert set(needs_gradient) == {False}


@pytest.mark.parametrize(("stage", "flags"), [(CSPE, ""), (CSPE, "--answer_format csv"), (CTA, "")])
def test_only_the_answer_and_its_end_carry_loss(trainer_of, stage, flags):
    trainer = trainer_of(stage, flags)
    answers = [turns[0]["content"] for turns in trainer.train_dataset["completion"]]
    batch = trainer.data_collator(list(trainer.train_dataset))
    assert (batch["attention_mask"] == 0).any()
    assert (batch["input_ids"] == trainer.model.config.image_token_id).any()
    assert all(answer.startswith("```csv") == (stage is CTA or bool(flags)) for answer in answers)
    for labels, answer in zip(batch["labels"], answers, strict=True):
        assert trainer.processing_class.decode(labels[labels != -100]) == f"{answer}<|im_end|>\n"


def test_the_loss_on_a_cpu_is_trls_own(trainer_of):
    trainer = trainer_of(CTA, "--bf16 false")
    batch = trainer.data_collator(list(trainer.train_dataset))
    for count in (None, torch.tensor(1000)):
        ours = trainer.compute_loss(trainer.model, dict(batch), num_items_in_batch=count)
        theirs = SFTTrainer.compute_loss(trainer, trainer.model, dict(batch), num_items_in_batch=count)
        assert ours.item() == pytest.approx(theirs.item(), rel=1e-5)


def test_training_and_inference_give_the_model_the_same_input(trainer_of, monkeypatch):
    trainer, asked = trainer_of(CTA, "--bf16 false"), {}
    row = trainer.train_dataset[0]
    monkeypatch.setattr(trainer.model, "generate", lambda **inputs: asked.update(inputs) or inputs["input_ids"])
    question = Question(np.asarray(row["image"]), row["prompt"][0]["content"])
    generate_answers(trainer.model, trainer.processing_class, [question])

    taught = trainer.data_collator([row])
    assert torch.equal(taught["input_ids"][taught["labels"] == -100], asked["input_ids"][0])
    assert torch.equal(taught["pixel_values"], asked["pixel_values"])


@pytest.mark.parametrize("stage", [CSPE, CTA])
def test_validation_scores_each_answer_against_its_own_chart(trainer_of, monkeypatch, stage):
    trainer, truth = trainer_of(stage, "--per_device_eval_batch_size 2"), {}
    for row in trainer.eval_dataset:
        prompt = template_prompt(row["template"]) if stage is CTA else row["prompt"][0]["content"]
        answer = fenced(row["table"]) if stage is CTA else str(tuple(row["values"]))
        truth[row["image"].tobytes(), prompt] = answer
    assert trainer.evaluate()[f"eval_{stage.measure}"] == 100

    def oracle(model, processor, questions, max_new_tokens):
        return [Reply(truth[question.picture.tobytes(), question.prompt]) for question in questions]

    monkeypatch.setattr(trainer_module, "generate_answers", oracle)
    assert trainer.evaluate()[f"eval_{stage.measure}"] == 0
