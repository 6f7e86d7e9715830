"""What a worker process does with one picture. Nothing heavy is imported before it has limited its threads."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from exchart.core.errors import InputError
from exchart.formats.answers import csv_rows
from exchart.formats.pdf import is_pdf
from exchart.models.prompts import fenced


@dataclass(frozen=True)
class Job:
    picture: Path
    # CSV text, or None to read the picture alone.
    template: str | None
    # A raw answer to be measured or, with `overlay`, to be drawn on the picture.
    draft: str | None = None
    overlay: bool = False


def run_job(keyed: tuple[str, Job]) -> dict[str, Any]:
    """The fields of an `Answer`. Whatever goes wrong costs this chart only."""
    from exchart.formats.images import load_picture

    job = keyed[1]
    try:
        # Only the reader is given vector files, which it opens itself.
        pixels = job.picture if is_pdf(job.picture) else load_picture(job.picture).pixels
    except InputError as error:
        return {"fault": f"its picture cannot be used: {error}", "scored": False}
    try:
        return _answer(job, pixels)
    except InputError as error:
        return {"status": "failed", "reason": str(error)}
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return {"status": "failed", "fault": f"ExChart itself failed ({cause})"}


def _answer(job: Job, pixels: Any) -> dict[str, Any]:
    template = None if job.template is None else csv_rows(job.template)
    if job.overlay:
        from exchart.evaluation.overlays import answer_overlay

        return {"response": answer_overlay(pixels, template or [], job.draft or "")}
    if job.draft is None:
        from exchart.pipeline.extract import extract

        chart = extract(pixels, template, threads=1)
    else:
        from exchart.pipeline.drafts.fusion import measured_draft

        chart = measured_draft(pixels, job.draft, template, threads=1)
    response = "" if chart.status == "failed" else fenced(chart.table.to_csv())
    return {"response": response, "status": chart.status, "reason": " ".join(chart.reasons)}
