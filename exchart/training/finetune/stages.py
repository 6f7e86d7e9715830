"""What sets the two stages apart: their data, and how their answers are judged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from datasets import Dataset

from exchart.models.chat import MAX_NEW_TOKENS
from exchart.models.prompts import template_prompt
from exchart.scoring import adaptive_mape, point_mape


@dataclass(frozen=True)
class Stage:
    # Also the name of its dataset, its script and its folder.
    name: str
    title: str
    # What validation asks about a row.
    prompt: Callable[[Mapping[str, Any]], str]
    # Scores of raw answers to some rows, in percent.
    score: Callable[[list[str], Dataset], dict[str, float]]
    # The score that picks the checkpoint to keep: the lower the better.
    measure: str
    max_new_tokens: int


CSPE = Stage(
    name="cspe",
    title="coordinate system perception enhancement",
    prompt=lambda row: row["prompt"][-1]["content"],
    score=lambda answers, rows: {"mape": point_mape(answers, rows["values"][:])},
    measure="mape",
    # Three long numbers in a code block, at a token for each digit.
    max_new_tokens=64,
)
CTA = Stage(
    name="cta",
    title="chart-table alignment",
    # It trains on whole tables, and is validated on the benchmark's task.
    prompt=lambda row: template_prompt(row["template"]),
    score=lambda answers, rows: adaptive_mape(answers, rows["table"][:], rows["chart_type"][:]),
    measure="adaptive_mape",
    max_new_tokens=MAX_NEW_TOKENS,
)
STAGES = {stage.name: stage for stage in (CSPE, CTA)}
