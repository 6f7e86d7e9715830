"""Staging what the checkout holds ready: `python -m exchart.hub.staging`, from its root."""

import shutil
from pathlib import Path

from exchart.core.hub_names import STAGING, staged
from exchart.hub.artifacts import CARD
from exchart.hub.metrics import stage_metric


def stage_metrics(checkout: Path, staging: Path) -> None:
    for card in sorted(checkout.glob(f"metrics/*/{CARD}")):
        stage_metric(card.parent, checkout, staging / card.parent.name)


def stage_reader(checkout: Path, staging: Path) -> None:
    folder = staged("reader", staging)
    folder.mkdir(parents=True, exist_ok=True)
    for weights in checkout.glob("exchart/reader/raster/weights/*.onnx"):
        shutil.copy(weights, folder)
    shutil.copy(checkout / "model_cards" / "reader.md", folder / CARD)


if __name__ == "__main__":
    stage_metrics(Path(), STAGING)
    stage_reader(Path(), STAGING)
