"""An entry of the queue."""

from dataclasses import dataclass, field
from pathlib import Path

from exchart.pipeline.batch.jobs import Job
from exchart.pipeline.output.saved import Saved
from exchart.review.document import Document


@dataclass(eq=False)
class Item:
    """A chart, or a file that waits to be read. That becomes its first chart, and the others follow it."""

    id: int
    label: str
    # Where it stands in the queue: the charts of one file share their rank, and follow one another.
    rank: int
    document: Document | None = None
    # The picture or the pages that wait to be read.
    unread: list[Job] = field(default_factory=list)
    # As it was before the document was opened.
    saved: Saved = field(default_factory=lambda: Saved(Path(), "chart"))
    # Why there is no chart to open.
    problem: str = ""
    # The picture or the PDF that it stands for while it has no chart.
    file: Path | None = None

    @property
    def is_empty(self) -> bool:
        """It stood for the last pages of a PDF, which had no chart."""
        return not (self.document or self.unread or self.problem)

    def row(self) -> dict[str, object]:
        known, unread = self.document and self.document.known, self.unread
        chart = known.chart if known else self.saved
        verdict = "dismissed" if chart.status == "failed" else "reviewed"
        return {
            "id": self.id,
            "label": self.label,
            "state": "unread" if unread else verdict if chart.reviewed else chart.status,
            # As it was read, so that an edit does not move the chart in the queue.
            "confidence": self.saved.confidence,
            "revision": known and known.revision,
            "page": unread[0].page if unread else chart.source.page,
            "letter": chart.source.letter,
            "caption": chart.source.caption,
        }
