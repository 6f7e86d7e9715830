"""Which charts are wanted, and what is to be made of each."""

import math
import re
from dataclasses import dataclass, field

from exchart.core.errors import InputError

_CHOICE = re.compile(
    r"(?:fig(?:ure|\.)?\s*)?(?P<number>(?:[a-z][.-]?)?\d+(?:[.-]\d+)*|(?-i:[IVX]+))?\s*\(?(?P<letter>[a-z])?\)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Choice:
    """A figure by the number in its caption, a panel by its letter, or both."""

    number: str
    letter: str

    def __str__(self) -> str:
        return f"figure {self.number}{self.letter}" if self.number else f"panel {self.letter}"


def choices_in(text: str | int | None) -> tuple[Choice, ...]:
    """Of `2`, `2b`, `Fig. S3`, `b` or `2b,4`."""
    choices = []
    for part in [] if text is None else str(text).split(","):
        found = _CHOICE.fullmatch(part.strip())
        if not found or not (found["number"] or found["letter"]):
            raise InputError(
                f'"{part.strip()}" names no figure. Give its number, and maybe a letter, as in 2 or 2b,S3.'
            )
        choices.append(Choice((found["number"] or "").upper(), (found["letter"] or "").lower()))
    return tuple(choices)


@dataclass(frozen=True)
class Like:
    """A saved chart whose axes every picture gets. Its content, and not its name, decides what is read."""

    file: str = field(repr=False)
    sha256: str


@dataclass(frozen=True)
class Reading:
    # Whether a model's values are snapped to the marks.
    measure: bool = True
    x_step: float | None = None
    # What the user says that they stand for.
    error_bars: str = ""
    # Whether a model is spared the charts that the reader is sure of.
    only_unsure: bool = False
    # Empty for every chart. It changes none of them, so it is no part of a fingerprint.
    choices: tuple[Choice, ...] = field(default=(), repr=False)
    like: Like | None = None

    def __post_init__(self) -> None:
        if self.x_step is not None and not (math.isfinite(self.x_step) and self.x_step > 0):
            raise InputError(f"the x step must be a number above 0, not {self.x_step:g}.")

    @property
    def nothing_found(self) -> str:
        """The reason for a file that gives no chart."""
        where = f"in {' or '.join(map(str, self.choices))}" if self.choices else "on the pages that were read"
        return f"no chart was found {where}."
