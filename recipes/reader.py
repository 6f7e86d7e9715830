"""Train one of the reader's networks: `python recipes/reader.py [CONFIG.yaml]`. Run it again to resume."""

import logging
from pathlib import Path
from typing import Annotated

import typer
import yaml
from pydantic import TypeAdapter

from exchart.training.reader import ReaderConfig, train

DEFAULT = Path(__file__).with_suffix(".yaml")


def main(config: Annotated[Path, typer.Argument(exists=True)] = DEFAULT) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("exchart").setLevel(logging.INFO)
    print(train(TypeAdapter(ReaderConfig).validate_python(yaml.safe_load(config.read_text()))))


if __name__ == "__main__":
    typer.run(main)
