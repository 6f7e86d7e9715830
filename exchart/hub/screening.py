"""A model's check that a table matches its chart and that no values are printed (the paper's section 5.2)."""

import re
import zlib

from exchart.core.errors import InputError
from exchart.formats.images import load_image
from exchart.hub.plan import Outcome, Skip
from exchart.models.model import Model, Question, Reply
from exchart.models.prompts import PRINTED_VALUES_PROMPT, match_prompt


def name_of(model: Model) -> str:
    """Short, as it goes into the dataset's version."""
    return f"{zlib.crc32(model.name.encode()):08x}"


def screened(model: Model, outcomes: list[Outcome]) -> list[Outcome]:
    rows = [outcome["default"] for outcome in outcomes if not isinstance(outcome, Skip)]
    questions = (
        Question(load_image(row["image"]["bytes"]), prompt)
        for row in rows
        for prompt in (match_prompt(row["table"]), PRINTED_VALUES_PROMPT)
    )
    verdicts = list(map(verdict_of, model.ask(questions)))
    flaws = {row["id"]: flaw_of(*verdicts[2 * i : 2 * i + 2]) for i, row in enumerate(rows)}
    return [
        Skip(f"{one['default']['id']} ({one['default']['origin']})", flaw)
        if not isinstance(one, Skip) and (flaw := flaws[one["default"]["id"]])
        else one
        for one in outcomes
    ]


def verdict_of(reply: Reply) -> bool | None:
    """A fault on the way to the model says nothing of the chart, so it stops the build until the next run."""
    if reply.in_transport:
        raise InputError(f"the checking model gave no answer: {reply.fault}. Run the command again to go on.")
    word = re.match(r"\W*(yes|no)\b", reply.text, re.IGNORECASE)
    return word[1].lower() == "yes" if word else None


def flaw_of(matches: bool | None, printed: bool | None) -> str:
    if matches is None or printed is None:
        return "the checking model answered neither yes nor no"
    if not matches:
        return "the checking model says that the table does not match the chart"
    return "the checking model says that values are printed on the chart" if printed else ""
