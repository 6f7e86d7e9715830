"""What every back end does: it answers questions about pictures."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from exchart.core.record import Pixels


@dataclass(frozen=True)
class Question:
    picture: Pixels
    prompt: str


@dataclass(frozen=True)
class Reply:
    text: str
    # Why this is no whole answer, if it is not. It is asked for again on the next run.
    fault: str = ""
    # The fault lies on the way to the model, as a timeout or a rate limit does, and is never scored.
    in_transport: bool = False


class Model(Protocol):
    @property
    def name(self) -> str:
        """Says which weights or server this is, with the revision, so that saved answers can be told apart."""

    def ask(self, questions: Iterable[Question]) -> Iterator[Reply]:
        """A reply for each question, in order, taking only a few questions ahead.

        What would fail for every question, such as a wrong key, raises `InputError`.
        """
