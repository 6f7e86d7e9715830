"""Writing and running R, for base R and ggplot2."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from exchart.synth.chance import often
from exchart.synth.tools.plan import Job
from exchart.synth.tools.programs import run

DEVICES = (("pdf", "pdf"), ("pdf", "pdf"), ("cairo", "pdf"), ("outlined-text", "svg"))
MARKERS = (16, 15, 17, 18, 1, 0, 2, 5)
DASHES = ("solid", "dashed", "dotted", "dotdash", "longdash")
# R reads a long line in pieces, and fails where a piece ends inside a letter's escape.
COMMA = ",\n"


class Code(str):
    """R's own text, which is not quoted."""


def literal(value: Any) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, list | tuple | np.ndarray):
        return f"c({COMMA.join(map(literal, value))})"
    if value is None or isinstance(value, bool):
        return "NA" if value is None else str(value).upper()
    return json.dumps(value) if isinstance(value, str) else repr(float(value))


def call(function: str, *values: Any, **named: Any) -> Code:
    """A double underscore in an argument's name is R's dot."""
    arguments = [*map(literal, values), *(f"{key.replace('__', '.')} = {literal(own)}" for key, own in named.items())]
    return Code(f"{function}({COMMA.join(arguments)})")


def run_r(jobs: list[Job], program: Callable[[Job], list[Code]], preamble: str, packages: str) -> None:
    lines = [preamble]
    for job in jobs:
        style, device = job.plan.style, {"pdf": "pdf", "cairo": "cairo_pdf", "outlined-text": "svg"}[job.device]
        options = {"useDingbats": often(job.rng, 0.3)} if device == "pdf" else {}
        font = {"pointsize": style.font_size, "family": "serif" if style.serif else "sans"}
        lines += [call(device, job.file.name, *style.inches, **font, **options), *program(job), "invisible(dev.off())"]
    run(["Rscript", "--vanilla"], jobs[0].file.with_name("charts.R"), "\n".join(lines), packages)
