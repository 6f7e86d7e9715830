"""How a server is asked to decode, and which of that to leave out for a server that refuses it."""

import re

Settings = dict[str, float]

# A table is made of repeats, which Qwen's own settings penalise. vLLM turns that off by the first of these, and
# `transformers serve` by the second.
_PENALTIES = ("repetition_penalty", "frequency_penalty")
# How a server's complaint names each setting.
_NAMED = {
    "repetition_penalty": r"repetition_penalty",
    "frequency_penalty": r"frequency_penalty",
    "max_completion_tokens": r"max_(completion_|new_)?tokens|context (length|window)",
    "temperature": r"temperature",
}


def greedy_settings(max_new_tokens: int) -> Settings:
    """As a model on this machine decodes."""
    return {"temperature": 0, "max_completion_tokens": max_new_tokens, "repetition_penalty": 1, "frequency_penalty": 0}


def refused_setting(settings: Settings, complaint: str, known_to_work: bool) -> str | None:
    """The one to try again without. Some servers refuse a field that they do not know, and do not say which."""
    named = [name for name, pattern in _NAMED.items() if re.search(pattern, complaint, re.IGNORECASE)]
    suspects = [*named, *(() if known_to_work else _PENALTIES)]
    return next((name for name in suspects if name in settings), None)
