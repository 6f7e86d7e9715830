"""Where the project's Hub artifacts live: staged on disk, and under one organisation once uploaded."""

import os
from pathlib import Path

STAGING = Path("hub")
# Staged folders always lie under this name, whatever organisation they are uploaded to.
HOME = "exchart"


def organisation() -> str:
    return os.environ.get("EXCHART_ORG") or HOME


def staged(name: str, staging: Path = STAGING) -> Path:
    """The folder of a dataset or a model, such as `bench`. From `staging`, it loads by its Hub name."""
    return staging / HOME / name
