"""One picture's or one page's work in a batch: what is asked, and what comes of it.

Nothing heavy is imported as this module loads: a batch's parent process never needs it.
"""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal

import exchart
from exchart.core.errors import InputError
from exchart.formats.pages import pages_of
from exchart.formats.pdf import Pages
from exchart.pipeline.digests import digest
from exchart.pipeline.reading import Reading

TABLE, DOCUMENT, OVERLAY = ".csv", ".json", ".overlay.png"
# Of saved charts and of projects.
SAVED_ENDINGS = (DOCUMENT, ".tar")
NO_CHART_IN_PDF = Reading().nothing_found

# Of a table: the chart's own, a row for each value, or a row for each group.
Layout = Literal["table", "long", "meta"]


@dataclass(frozen=True)
class Job:
    image: Path
    # The stem of its output files, which only the other pages of its file share.
    name: str
    template: Path | None = None
    layout: Layout = "table"
    overlay: bool = False
    # Where the JSON document will lie, if one is wanted.
    out: Path | None = None
    debug: Path | None = None
    threads: int = 0
    # The name of the model that drafts the table, if one does.
    model: str = ""
    reading: Reading = field(default_factory=Reading)
    # Whether the table has columns for the error bars.
    error_bars: bool = False
    # Which of the file's pages it is, and whether it has no other.
    page: int = 0
    whole: bool = True


@dataclass(frozen=True)
class Outcome:
    """Of one chart."""

    status: str
    reason: str = ""
    kind: str = ""
    # Contents by ending, such as TABLE.
    files: dict[str, bytes] = field(default_factory=dict)
    # False when the fault was not the input's, so that another try may go better.
    lasting: bool = True
    # The panel's letter or number, and its figure's caption.
    panel: str = ""
    caption: str = ""
    # Left, top, right and bottom on the page or in the picture, by which a later reading knows it.
    place: tuple[float, ...] = ()
    # Of the file as it was read.
    sha256: str = ""
    confidence: float | None = None


def page_jobs(job: Job, pages: Pages | None = None) -> list[Job]:
    """One for each page of a PDF or a TIFF, or a picture's own. Errors name no file."""
    try:
        job.image.open("rb").close()
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error
    numbers, count = pages_of(job.image, pages)
    return [replace(job, page=number, whole=count == 1) for number in numbers] or [job]


def fingerprint(job: Job) -> str:
    """Changes with anything that could change a file's results: its content, template, options, model or reader."""
    # A shared layout names its picture as it was typed.
    options = (
        job.layout,
        job.layout != "table" and str(job.image),
        job.overlay,
        job.error_bars,
        job.model,
        job.reading,
    )
    parts = (digest(job.image), job.template and digest(job.template), options, reader_identity())
    return hashlib.sha256(repr(parts).encode()).hexdigest()


@cache
def reader_identity() -> str:
    """Changes with the weights, and with any code that a table passes through."""
    from importlib.metadata import version

    package = Path(exchart.__file__).parent
    parts = ("core", "formats", "models", "pipeline", "reader")
    files = [file for part in parts for file in (package / part).rglob("*") if file.suffix in (".py", ".onnx")]
    facts = repr([version("rapidocr"), version("pypdfium2"), *map(digest, sorted(files))])
    return f"reader {exchart.__version__}+{hashlib.sha256(facts.encode()).hexdigest()[:12]}"
