"""The pages of a chart's file: where its charts lie on them, and reading a box that a person draws on one."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from exchart.core.chart import Chart, Source
from exchart.core.errors import InputError
from exchart.core.record import Move
from exchart.core.rects import Rect
from exchart.formats.images import Picture
from exchart.formats.pages import pages_of
from exchart.formats.pdf import is_pdf
from exchart.formats.sources import source_picture
from exchart.pipeline.digests import digest
from exchart.pipeline.figures.finishing import as_asked
from exchart.pipeline.figures.loading import Request, naming
from exchart.pipeline.figures.measuring import own_charts
from exchart.pipeline.figures.places import place_of
from exchart.pipeline.reading import Reading
from exchart.review.apart import reading_threads

if TYPE_CHECKING:
    from exchart.formats.pdf.figures import Figure

# The least side of a box, in points or in pixels.
_SMALLEST_BOX = 20


@dataclass(frozen=True)
class Sheet:
    """One page of a file, or a lone picture, turned as its charts are."""

    file: Path
    page: int | None
    charts: list[Chart]

    @cached_property
    def source(self) -> Source:
        own = self.charts[0].source if self.charts else Source(sha256=digest(self.file))
        return Source(sha256=own.sha256, page=self.page, turn=own.turn).but(file=str(self.file))

    @cached_property
    def rect(self) -> Rect:
        """In points, or in a picture's pixels."""
        if not is_pdf(self.file):
            return Rect(0, 0, *(self.charts[0].source.size if self.charts else None) or self.picture(0).size)
        from exchart.formats.pdf.document import opened
        from exchart.formats.pdf.page import Page

        with naming(self.file), opened(self.file) as document:
            return Page(document[(self.page or 1) - 1], self.source.turn).rect

    def picture(self, side: int) -> Picture:
        """A PDF's page is drawn so many pixels long."""
        if not is_pdf(self.file):
            return source_picture(self.source)
        size = tuple(max(round(side * one / max(self.rect[2:])), 1) for one in self.rect[2:])
        return source_picture(self.source.but(region=self.rect, size=size))

    def shares_of(self, chart: Chart) -> list[float]:
        """Its left, top, right and bottom, as shares of the page."""
        return [side / whole for side, whole in zip(place_of(chart), self.rect[2:] * 2, strict=True)]

    def read(self, shares: Rect) -> list[Chart]:
        """The charts in this part of it. If the reader finds none there is still one, to be done by hand."""
        box = Rect(*(share * whole for share, whole in zip(shares, self.rect[2:] * 2, strict=True)))
        if min(box.width, box.height) < _SMALLEST_BOX:
            raise InputError("that box is too small to hold a chart with its labels.")
        request = self._request(box)
        found = [one for one in own_charts(request, reading_threads(), None) if not one.source.turn]
        found = [one for one in found if not one.has_issue("no chart")]
        charts = map(request.finished, found or [Chart.failed("unreadable", "no axes were found in the box")])
        bounds = None if request.pdf else (box[:2], box[2:])
        return [as_asked(chart.but(bounds=chart.bounds or bounds), Reading(), request.pdf) for chart in charts]

    def _request(self, box: Rect) -> Request:
        if not is_pdf(self.file):
            picture = self.picture(0)
            left, top, right, bottom = (round(side / picture.shrink) for side in box)
            back, source = Move.of(zoom=picture.shrink, source=(-left, -top)), self.source.but(size=picture.size)
            return Request(picture.pixels[top:bottom, left:right].copy(), back, None, source, None)
        # It is a part of the figure that it mostly lies in, if any.
        sources = (one.source for one in self.charts)
        caption = next((one.caption for one in sources if one.region and box.share_in(Rect(*one.region)) > 0.5), "")
        figure = figure_of(self.source.but(region=box, caption=caption))
        return Request(figure, Move.of(), None, figure.source, None, pdf=self.file)


def sheets_of(file: Path, charts: list[Chart]) -> list[Sheet]:
    with naming(file):
        numbers = pages_of(file)[0]
    paged = [Sheet(file, page, [one for one in charts if (one.source.page or 1) == page]) for page in numbers]
    return paged or [Sheet(file, None, charts)]


def figure_of(source: Source) -> "Figure":
    """The source's region of its PDF, with its paths and letters. Without a size, it is cut out as any figure is."""
    from exchart.formats.pdf.artwork import artwork_in
    from exchart.formats.pdf.cutting import cut_out, letters_in
    from exchart.formats.pdf.document import opened
    from exchart.formats.pdf.figures import Figure
    from exchart.formats.pdf.page import Page

    assert source.region and source.page
    with naming(source.file), opened(source.file) as document:
        page, rect = Page(document[source.page - 1], source.turn), Rect(*source.region)
        letters = [one for one in page.letters if one.drawn and rect.holds(one.rect)]
        rect, size = (rect, source.size) if source.size else cut_out(page, rect, letters)
        placed, artwork = source.but(region=tuple(rect), size=size), artwork_in(page, rect, size)
    return Figure(source.file, placed, letters_in(rect, size, letters), stray=False, artwork=artwork, damaged=False)
