from types import SimpleNamespace

import numpy as np
import torch
from transformers import BatchFeature, GPT2Config, GPT2LMHeadModel

from exchart.models.chat import LONGEST_ANSWER, generate_answers
from exchart.models.model import Question

END = 0


def reciting(answers):
    """A real model with real generation, whose scores are replaced so that it writes these tokens."""
    model = GPT2LMHeadModel(
        GPT2Config(vocab_size=12, n_positions=2000, n_embd=2, n_layer=1, n_head=1, eos_token_id=END)
    )
    steps = iter(zip(*(answer + [END] * (2000 - len(answer)) for answer in answers), strict=True))
    model.lm_head.register_forward_hook(lambda *_: torch.eye(12)[list(next(steps))][:, None])
    tokens = torch.ones(len(answers), 1, dtype=torch.long)
    processor = SimpleNamespace(
        apply_chat_template=lambda *_, **__: BatchFeature({"input_ids": tokens, "attention_mask": tokens}),
        tokenizer=SimpleNamespace(eos_token_id=END, pad_token_id=END, decode=lambda row, **_: "x" * len(row)),
    )
    return model.eval(), processor


def test_a_long_table_is_written_to_its_end_and_a_loop_is_stopped():
    table, loop, short = np.random.default_rng(0).integers(1, 12, 1100).tolist(), [1, 2, 3] * 600, [5] * 600
    questions = [Question(np.zeros((2, 2, 3), np.uint8), "")] * 3
    replies = generate_answers(*reciting([table, loop, short]), questions, LONGEST_ANSWER)
    assert [(len(reply.text), reply.fault) for reply in replies] == [
        (1100, ""),
        (1024, "the model's answer was cut off after 1,024 tokens"),
        (600, ""),
    ]
