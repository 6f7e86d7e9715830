"""An enrichment for Docling: each picture that is a chart gets its table. It needs `exchart[docling]`."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar, cast

from docling.datamodel.document import ConversionResult
from docling.models.base_model import GenericEnrichmentModel
from docling.pipeline.base_pipeline import BasePipeline
from docling.utils.locks import pypdfium2_lock
from docling_core.types.doc import (
    DoclingDocument,
    NodeItem,
    PictureItem,
    PictureMeta,
    TableCell,
    TableData,
    TabularChartMetaField,
)

import exchart
from exchart.core.chart import Chart
from exchart.core.long_layout import long_table
from exchart.core.rects import Rect
from exchart.core.table import Table
from exchart.formats.pdf import PdfInput, is_pdf
from exchart.pipeline.extract import extract_all
from exchart.pipeline.figures.places import place_of

Pipeline = TypeVar("Pipeline", bound=BasePipeline)
Found = tuple[PictureItem, PdfInput | None]

_SHARED_COLUMNS = ("y_title", "series", "category", "x", "statistic", "value", "low", "high")


def with_charts(pipeline: type[Pipeline]) -> type[Pipeline]:
    """One of Docling's pipelines, such as `StandardPdfPipeline`, with `ChartEnrichment` as its last stage."""

    def begin(self: BasePipeline, pipeline_options: Any) -> None:
        pipeline.__init__(self, pipeline_options)
        self.enrichment_pipe.append(ChartEnrichment())

    return cast(type[Pipeline], type(f"{pipeline.__name__}WithCharts", (pipeline,), {"__init__": begin}))


class ChartEnrichment(GenericEnrichmentModel[Found]):
    """A stage for any pipeline's `enrichment_pipe`."""

    # All of a document's pictures come at once, so that each page is read once.
    elements_batch_size = sys.maxsize

    def is_processable(self, doc: DoclingDocument, element: NodeItem) -> bool:
        return _lacks_table(element)

    def prepare_element(self, conv_res: ConversionResult, element: NodeItem) -> Found | None:
        if not _lacks_table(element):
            return None
        # A document that came as a stream has no path, and only its back end still holds it.
        backend = conv_res.input._backend
        held = backend.path_or_stream if backend else None
        file = conv_res.input.file if isinstance(conv_res.input.file, Path) else held
        return cast(PictureItem, element), file.getvalue() if isinstance(file, BytesIO) else file

    def __call__(self, doc: DoclingDocument, element_batch: Iterable[Found]) -> Iterable[NodeItem]:
        pictures, files = zip(*element_batch, strict=True)
        _fill(doc, pictures, files[0])
        return pictures


def add_charts(document: DoclingDocument, file: PdfInput | None = None) -> list[Chart]:
    """Fill in the charts of a document that is already converted, and return them.

    With the PDF that it came from they are read there, and otherwise from the pictures that the document holds.
    """
    return _fill(document, [picture for picture in document.pictures if _lacks_table(picture)], file)


def _lacks_table(element: NodeItem) -> bool:
    """A chart of an Office file has its author's own numbers."""
    return isinstance(element, PictureItem) and not (element.meta and element.meta.tabular_chart)


def _fill(document: DoclingDocument, pictures: Sequence[PictureItem], file: PdfInput | None) -> list[Chart]:
    if file is not None and is_pdf(file):
        found = _on_pages(document, [picture for picture in pictures if picture.prov], file)
    else:
        images = ((picture, picture.get_image(document)) for picture in pictures)
        found = [(picture, extract_all([image], progress=False)) for picture, image in images if image]
    read = [(picture, [chart for chart in charts if chart.status != "failed"]) for picture, charts in found]
    for picture, charts in read:
        if charts:
            _describe(picture, charts)
    return [chart for _, charts in read for chart in charts]


def _on_pages(
    document: DoclingDocument, pictures: Sequence[PictureItem], file: PdfInput
) -> list[tuple[PictureItem, list[Chart]]]:
    """Each chart goes to the picture that covers most of it, since Docling may cut a figure whole or by panels."""
    if not (pages := sorted({picture.prov[0].page_no for picture in pictures})):
        return []
    # PDFium may not be entered by two threads, and Docling's may be at work on another document.
    with pypdfium2_lock:
        charts = extract_all([file], pages=pages, threads=1, progress=False)
    own = defaultdict[int, list[Chart]](list)
    for chart in charts:
        shares = [_overlap(document, picture, chart) for picture in pictures]
        if max(shares) > 0.5:
            own[shares.index(max(shares))].append(chart)
    return [(pictures[index], own[index]) for index in sorted(own)]


def _overlap(document: DoclingDocument, picture: PictureItem, chart: Chart) -> float:
    """The share of the chart's marks that lie in the picture."""
    at, source = picture.prov[0], chart.source
    marks = [mark.at for series in chart.series for mark in series.marks]
    if at.page_no != source.page or not marks:
        return 0
    page = document.pages[at.page_no].size
    box, width, height = Rect(*at.bbox.to_top_left_origin(page.height).as_tuple()), page.width, page.height
    for _ in range(source.turn // 90):
        box, width, height = Rect(height - box.bottom, box.left, height - box.top, box.right), height, width
    xs, ys = zip(*marks, strict=True)
    return place_of(chart.but(bounds=((min(xs) - 1, min(ys) - 1), (max(xs) + 1, max(ys) + 1)))).grown(1).share_in(box)


def _describe(picture: PictureItem, charts: Sequence[Chart]) -> None:
    status = "ok" if all(chart.status == "ok" for chart in charts) else "check"
    confidences = [chart.confidence for chart in charts if chart.confidence is not None]
    table = TabularChartMetaField(
        title=(charts[0].title if len(charts) == 1 else "") or None,
        chart_data=_table_data(_table_of(charts)),
        confidence=min(confidences) if len(confidences) == len(charts) else None,
        created_by=f"exchart {exchart.__version__}",
    )
    sources = {mark.source for chart in charts for series in chart.series for mark in series.marks}
    table.set_custom_field("exchart", "status", status)
    table.set_custom_field("exchart", "reasons", [reason for chart in charts for reason in chart.reasons])
    table.set_custom_field("exchart", "sources", sorted(sources))
    picture.meta = picture.meta or PictureMeta()
    picture.meta.tabular_chart = table
    # Markdown and HTML show a picture's own fields, and none of its table's.
    advice = "" if status == "ok" else ": compare it with the figure"
    picture.meta.set_custom_field("exchart", "note", f"Table read from the chart by ExChart, status {status}{advice}.")


def _table_of(charts: Sequence[Chart]) -> Table:
    """A picture has one table, so its panels share one with a row for each value."""
    if len(charts) == 1:
        return charts[0].table_with_error_bars if charts[0].has_error_bars else charts[0].table
    values = long_table(charts, [chart.source.letter or str(number) for number, chart in enumerate(charts, 1)])
    columns = {"panel": values.column("name")} | {name: values.column(name) for name in _SHARED_COLUMNS}
    filled = {name: column for name, column in columns.items() if any(cell is not None for cell in column)}
    return Table(tuple(filled), tuple(zip(*filled.values(), strict=True)))


def _table_data(table: Table) -> TableData:
    cells = [
        TableCell(
            text="" if entry is None else str(entry),
            start_row_offset_idx=i,
            end_row_offset_idx=i + 1,
            start_col_offset_idx=j,
            end_col_offset_idx=j + 1,
            column_header=i == 0,
        )
        for i, row in enumerate((table.header, *table.rows))
        for j, entry in enumerate(row)
    ]
    return TableData(table_cells=cells, num_rows=len(table.rows) + 1, num_cols=len(table.header))
