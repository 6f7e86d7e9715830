"""Asking for a table one value at a time (the paper's section 4.2)."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from exchart.evaluation.answers import Answer
from exchart.formats.answers import csv_text
from exchart.models.prompts import fenced, value_prompt
from exchart.scoring.truth import Truth, are_points, plain_number


def value_prompts(truth: Truth) -> list[str]:
    """One for each of the true values, in their order."""
    header = truth.rows[0]
    points = truth.scatter or are_points(header[truth.labelled :])
    prompts, counts = [], Counter[tuple[str, str]]()
    for value in truth.values:
        label = truth.rows[value.row][0] if truth.labelled else ""
        heading = header[value.column] if value.column < len(header) else ""
        if points:
            counts[label, heading] += 1
            name = f"{heading} at point {counts[label, heading]} from the left" + f" of {label}" * bool(label)
        else:
            # `value` is what tables call a series without a name.
            name = ", ".join(part for part in (label, heading) if part not in ("", "value")) or "the one mark"
        prompts.append(value_prompt(name))
    return prompts


def as_one_answer(truth: Truth, replies: Sequence[Answer]) -> Answer:
    """The template, filled with the replies to `value_prompts`. A reply without a number fails its value only."""
    if lost := next((reply for reply in replies if not reply.scored), None):
        return lost
    rows = truth.template()
    for value, reply in zip(truth.values, replies, strict=True):
        # In "The value for 2019 is 40", the year is no answer.
        number = plain_number(re.split(r"\bis\b|[:=]", reply.response)[-1]) if not reply.fault else None
        rows[value.row][value.column] = "" if number is None else format(Decimal(repr(number)), "f")
    fault = next((reply.fault for reply in replies if reply.fault), "")
    return Answer(fenced(csv_text(rows)), fault)
