"""What a run did and measured. It is saved with the weights, and the model card is filled from it."""

from pathlib import Path
from typing import Self

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.core.record import Record

RUN_FILE = "run.json"


class Settings(Record):
    """What decides a stage's result. A stage is resumed only under the same."""

    model_name_or_path: str
    model_revision: str | None
    vision_blocks: int
    lora_r: int
    lora_alpha: int
    lora_dropout: float
    # A digest of the adapter that the stage starts from.
    start_from: str | None
    dataset_version: str
    answer_format: str | None
    train_samples: int
    validation_samples: int
    learning_rate: float
    vision_learning_rate: float
    projector_learning_rate: float
    weight_decay: float
    lr_scheduler_type: str
    warmup_steps: float
    # Over all processes and accumulated batches.
    samples_per_step: int
    num_train_epochs: float
    max_steps: int
    seed: int

    def changes_from(self, old: Self, names: tuple[str, ...] = ()) -> str:
        """In words, and empty if there are none."""
        pairs = {name: (getattr(old, name), getattr(self, name)) for name in names or type(self).model_fields}
        return ", ".join(f"{name} {then} (now {now})" for name, (then, now) in pairs.items() if then != now)


class StageRun(Record):
    stage: str
    settings: Settings
    hardware: str
    precision: str
    parameters: int
    trained_parameters: int
    steps: int
    kept_step: int
    # Scores in percent, by step. Step 0 is before this stage.
    validation: dict[int, dict[str, float]]


class Run(Record):
    """A stage, after those that it was built on."""

    stages: tuple[StageRun, ...]

    def save(self, folder: Path) -> None:
        write_atomically(folder / RUN_FILE, self.model_dump_json(indent=2).encode())

    @classmethod
    def load(cls, folder: Path) -> Self:
        try:
            return cls.model_validate_json((folder / RUN_FILE).read_bytes())
        except (OSError, ValueError) as error:
            raise InputError(f"{folder} is no result of a recipe: its {RUN_FILE} is missing or damaged.") from error
