"""How far a picture or a PDF has been read, by `extract` or by an earlier review."""

from contextlib import suppress
from pathlib import Path

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.formats.images import load_picture
from exchart.formats.pdf import is_pdf
from exchart.pipeline.batch.jobs import DOCUMENT, Job, fingerprint, page_jobs
from exchart.pipeline.figures.loading import naming
from exchart.pipeline.output.filing import earlier
from exchart.pipeline.output.folder import OutputFolder


def check_readable(file: Path | bytes) -> None:
    """Raise `InputError` for what is neither a picture nor a PDF that opens."""
    with naming(file):
        if is_pdf(file):
            from exchart.formats.pdf.document import page_numbers

            page_numbers(file, None)
        else:
            load_picture(file)


def progress_of(folder: OutputFolder, job: Job) -> tuple[list[str], list[Job]]:
    """The names of the file's saved charts, and the jobs that are left. With a model, only its own drafts count."""
    mark = fingerprint(job) if job.model else None
    done, unread = list[str](), []
    for page in page_jobs(job):
        if (results := earlier(folder, page, mark)) is not None:
            done += [result.name for result in results]
        elif page.whole and not job.model and (folder.path / (job.name + DOCUMENT)).exists():
            # A reading that failed stays, to be done by hand.
            done.append(job.name)
        else:
            unread.append(page)
    drawn = (name for name in folder.parts_of(job.image).values() if name not in done and folder.by_hand(name))
    return [*done, *drawn], unread


def charts_of(folder: OutputFolder, job: Job) -> list[Chart]:
    """What an earlier reading of this picture or page has left."""
    names = [name for name in folder.parts_of(job.image).values() if folder.receipts[name].page == job.page]
    charts = []
    for name in [job.name, *names]:
        with suppress(InputError):
            charts.append(Chart.load(folder.path / (name + DOCUMENT)))
    return charts
