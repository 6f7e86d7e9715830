"""How a picture and a prompt become a model's input, in training and in inference alike."""

from collections.abc import Sequence
from os import PathLike, fspath
from typing import Any

from PIL import Image

from exchart.models.model import Question, Reply

# 1,280 of Qwen2.5-VL's tokens. Its own cap is 16,384, which no batch of four fits into memory.
MAX_IMAGE_PIXELS = 1280 * 28 * 28
# As in the paper, whose tables are small. Training's validation stops here.
MAX_NEW_TOKENS = 1024
# Tokens. It holds a table of 500 points, where each digit is a token.
LONGEST_ANSWER = 8192
# Tokens. An answer that ends in so many of one phrase, repeated, would never end.
_LOOP, _LONGEST_PHRASE = 512, 128


def load_processor(name_or_folder: str | PathLike[str], revision: str | None = None) -> Any:
    """A model's processor, set to our size of picture. The settings are saved with it."""
    from transformers import AutoProcessor

    processor = AutoProcessor.from_pretrained(fspath(name_or_folder), revision=revision, trust_remote_code=False)
    images = getattr(processor, "image_processor", None)
    if images is None:
        raise ValueError("it takes no pictures")
    if getattr(images, "do_image_splitting", False):
        # SmolVLM would make up to 17 tiles of a picture, each as slow as the whole.
        images.do_image_splitting = False
    elif hasattr(images, "merge_size") and images.size.longest_edge:
        # In Qwen's processors the `longest_edge` is an area.
        images.size.longest_edge = min(images.size.longest_edge, MAX_IMAGE_PIXELS)
    return processor


def user_turn(picture: Image.Image, prompt: str) -> dict[str, Any]:
    return {"role": "user", "content": [{"type": "image", "image": picture}, {"type": "text", "text": prompt}]}


def generate_answers(
    model: Any, processor: Any, questions: Sequence[Question], max_new_tokens: int = MAX_NEW_TOKENS
) -> list[Reply]:
    """One greedy batch."""
    import torch

    inputs = processor.apply_chat_template(
        [[user_turn(Image.fromarray(question.picture), question.prompt)] for question in questions],
        add_generation_prompt=True,
        tokenize=True,
        return_dict=True,
        return_tensors="pt",
        processor_kwargs={"padding": True, "padding_side": "left"},
    ).to(model.device, dtype=model.dtype)
    tokenizer = processor.tokenizer
    own_ends = model.generation_config.eos_token_id
    ends = list({*(own_ends if isinstance(own_ends, list) else [own_ends]), tokenizer.eos_token_id} - {None})
    start, loops = inputs["input_ids"].shape[1], dict[int, int]()

    def is_in_a_loop(so_far: Any, *_: object, **__: object) -> Any:
        length = so_far.shape[1] - start
        for index, row in enumerate(so_far[:, start:].tolist() if length % MAX_NEW_TOKENS == 0 else ()):
            if ends_in_a_loop(row) and set(ends).isdisjoint(row):
                loops.setdefault(index, length)
        return torch.tensor([index in loops for index in range(len(so_far))], device=so_far.device)

    with torch.no_grad():
        tokens = model.generate(
            **inputs,
            max_new_tokens=max_new_tokens,
            do_sample=False,
            num_beams=1,
            # Qwen's own settings penalise repeats, of which a table is made.
            repetition_penalty=1.0,
            eos_token_id=ends,
            pad_token_id=tokenizer.pad_token_id,
            use_cache=True,
            stopping_criteria=[is_in_a_loop],
        )
    replies = []
    for index, padded in enumerate(tokens[:, start:].tolist()):
        row = padded[: loops.get(index)]
        end = next((i for i, token in enumerate(row) if token in ends), None)
        text = tokenizer.decode(row[:end], skip_special_tokens=True)
        replies.append(reply_of(text, cut_off_at=len(row) if end is None else None))
    return replies


def ends_in_a_loop(tokens: Sequence[int]) -> bool:
    last = tokens[-_LOOP:]
    return len(last) == _LOOP and any(last[period:] == last[:-period] for period in range(1, _LONGEST_PHRASE + 1))


def reply_of(text: str, cut_off_at: int | None = None) -> Reply:
    """What a model wrote, with its fault if it was stopped after so many tokens or wrote nothing."""
    text = text.strip()
    if cut_off_at:
        return Reply(text, f"the model's answer was cut off after {cut_off_at:,} tokens")
    return Reply(text, "" if text else "the model's answer was empty")
