"""One picture's work in a batch: what is asked, and what comes of it.

Nothing heavy is imported as this module loads: a batch's parent process never needs it, and workers first limit their
threads.
"""

import hashlib
import io
import traceback
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import exchart
from exchart.core.errors import InputError

if TYPE_CHECKING:
    from exchart.models.model import Reply
    from exchart.pipeline.loading import Request

TABLE, DOCUMENT, OVERLAY = ".csv", ".json", ".overlay.png"


@dataclass(frozen=True)
class Job:
    image: Path
    # The stem of its output files, which no other job shares.
    name: str
    template: Path | None = None
    long: bool = False
    overlay: bool = False
    # Where the JSON document will lie, if one is wanted.
    out: Path | None = None
    debug: Path | None = None
    threads: int = 0
    # The name of the model that drafts the table, if one does, and whether its values are snapped to the marks.
    model: str = ""
    measure: bool = True


@dataclass(frozen=True)
class Outcome:
    status: str
    reason: str = ""
    kind: str = ""
    # Contents by ending, such as TABLE.
    files: dict[str, bytes] = field(default_factory=dict)
    # False when the fault was not the input's, so that another try may go better.
    lasting: bool = True


def run_job(job: Job, answered: "tuple[Request, Reply] | None" = None) -> Outcome:
    """Read one picture, or a model's reply to it, and make its files' contents. A fault costs this chart only."""
    try:
        return _read(job, answered)
    except Exception as error:
        return failure(job, error)


def failure(job: Job, error: Exception) -> Outcome:
    if isinstance(error, InputError):
        return Outcome("failed", str(error).removeprefix(f"{job.image}: "), lasting=False)
    if job.debug:
        traceback.print_exception(error)
    cause = " ".join(f"{type(error).__name__}: {error}".split())
    return Outcome("failed", f"ExChart itself failed ({cause}). `--debug DIR` shows where.", lasting=False)


def _read(job: Job, answered: "tuple[Request, Reply] | None") -> Outcome:
    from exchart.core.saving import chart_json
    from exchart.pipeline.extract import chart_for
    from exchart.pipeline.loading import load_request

    request, reply = answered or (load_request(job.image, job.template), None)
    chart = chart_for(request, reply, measure=job.measure, threads=job.threads, debug=job.debug)
    files = {}
    if chart.status != "failed":
        files[TABLE] = (chart.long_table if job.long else chart.table).to_csv().encode(errors="replace")
    if job.out:
        files[DOCUMENT] = chart_json(chart, job.out)
    if job.overlay:
        png = io.BytesIO()
        chart.overlay().save(png, "PNG", compress_level=3)
        files[OVERLAY] = png.getvalue()
    # A model that gave no table is asked again on the next run.
    lasting = not (reply and chart.status == "failed")
    return Outcome(chart.status, " ".join(" ".join(chart.reasons).split()), chart.kind or "", files, lasting)


def fingerprint(job: Job) -> str:
    """Changes with anything that could change the job's files: picture, template, options, model or reader."""
    # The long table names its picture as it was typed.
    options = (job.long and str(job.image), job.overlay, job.model, job.measure)
    parts = (digest(job.image), job.template and digest(job.template), options, reader_identity())
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def digest(path: Path) -> str:
    """A file's SHA-256; empty when it cannot be read."""
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


@cache
def reader_identity() -> str:
    """Changes with the weights, and with any code that a table passes through."""
    package = Path(exchart.__file__).parent
    parts = ("core", "formats", "models", "pipeline", "reader")
    files = [file for part in parts for file in (package / part).rglob("*") if file.suffix in (".py", ".onnx")]
    facts = repr([version("rapidocr"), *map(digest, sorted(files))])
    return f"reader {exchart.__version__}+{hashlib.sha256(facts.encode()).hexdigest()[:12]}"
