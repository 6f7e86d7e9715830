"""A fine-tuned model's card: its prose from a template, and every figure from its run."""

from pathlib import Path

from huggingface_hub import ModelCardData

from exchart.core.hub_names import HOME
from exchart.hub.card_text import card_text
from exchart.models.chat import MAX_NEW_TOKENS
from exchart.models.prompts import TABLE_PROMPT
from exchart.training.finetune.config import HUB_NAMES
from exchart.training.finetune.record import Run
from exchart.training.finetune.stages import STAGES

SCORE_NAMES = {"adaptive_mape": "Adaptive MAPE", "mape": "MAPE", "format_success_rate": "format success"}


def model_card(run: Run, loads_as: str, is_adapter: bool) -> str:
    base = run.stages[-1].settings.model_name_or_path
    is_folder = Path(base).is_absolute()
    header = ModelCardData(
        # The Hub takes only its own ids.
        base_model=None if is_folder else base,
        # Both of these are under it. What may be done with another base model is for its publisher to look up.
        license="apache-2.0" if base in HUB_NAMES else None,
        language="en",
        library_name="peft" if is_adapter else "transformers",
        pipeline_tag="image-text-to-text",
        datasets=[f"{HOME}/{stage.stage}" for stage in run.stages],
        tags=["chart", "chart-to-table", "exchart", "trl"],
    )
    return card_text(
        header,
        Path(__file__).with_name("card.md"),
        run=run,
        base=Path(base).name if is_folder else base,
        loads_as=loads_as,
        is_adapter=is_adapter,
        organisation=HOME,
        stages=STAGES,
        score_names=SCORE_NAMES,
        prompt=TABLE_PROMPT,
        max_new_tokens=MAX_NEW_TOKENS,
    )
