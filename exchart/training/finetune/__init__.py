"""The paper's two stages of fine-tuning a multimodal model (its section 6), on TRL's `SFTTrainer`."""

import os
import sys

from exchart.core.errors import InputError
from exchart.core.extras import needs_extra


def main(stage: str) -> None:
    """Runs a stage with the options on the command line."""
    # TRL reports each run's model and hardware to Hugging Face. The Hub's client reads this as it loads.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        with needs_extra("train", "fine-tuning"):
            from exchart.training.finetune.config import parse_options
            from exchart.training.finetune.run import run_stage
            from exchart.training.finetune.stages import STAGES

        recipe, args = parse_options(sys.argv[1:])
        run_stage(STAGES[stage], recipe, args)
        args.distributed_state.destroy_process_group()
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
