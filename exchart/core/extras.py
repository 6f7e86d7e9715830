"""Saying which extra to install, in place of an import's traceback."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from exchart.core.errors import InputError


@contextmanager
def needs_extra(extra: Literal["hub", "train"], purpose: str) -> Iterator[None]:
    """Around the imports that `purpose` needs."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(
            f'{purpose} needs {error.name or "more packages"}. In a clone of ExChart, run: pip install ".[{extra}]"'
        ) from error
