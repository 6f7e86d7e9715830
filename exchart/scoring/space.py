"""The page of a metric's Space. That of `evaluate` itself needs Gradio 3, and has no room for line breaks."""

from html import escape
from pathlib import Path
from typing import Any

import evaluate
import gradio

from exchart.core.errors import InputError


def page(module: Path, answer: str, table: str) -> Any:
    """It opens with this answer and this true table in its boxes."""
    metric = evaluate.load(str(module), keep_in_memory=True)

    def scores(answer: str, table: str) -> dict[str, float]:
        try:
            return metric.compute(predictions=[answer], references=[table])
        except InputError as error:
            raise gradio.Error(escape(str(error))) from error

    boxes = [gradio.Textbox(text, lines=8, label=label) for label, text in (("Answer", answer), ("True table", table))]
    card = module.with_name("README.md").read_text(encoding="utf-8").split("---\n", 2)[-1]
    # One metric object serves every visitor, and holds their input while it computes.
    return gradio.Interface(
        scores, boxes, gradio.JSON(label="Scores, in percent"), article=card, flagging_mode="never", concurrency_limit=1
    )
