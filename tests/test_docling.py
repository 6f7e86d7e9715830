"""The enrichment, with the real Docling. Its layout model is not downloaded, so its model-free pipeline stands in."""

from io import BytesIO

import pytest
from docling.datamodel.base_models import DocumentStream, InputFormat
from docling.document_converter import DocumentConverter, NativePdfFormatOption
from docling.pipeline.native_pdf_pipeline import NativePdfPipeline
from docling.pipeline.standard_pdf_pipeline import StandardPdfPipeline
from docling_core.types.doc import BoundingBox, CoordOrigin, DoclingDocument, ImageRef, ProvenanceItem, Size
from PIL import Image
from pytest import approx

from exchart.docling import add_charts, with_charts
from tests.made_papers import MEANS, PROSE, drawn, figure, image, typeset

A4 = Size(width=595.28, height=841.89)


def rows(picture):
    return [[cell.text for cell in row] for row in picture.meta.tabular_chart.chart_data.grid]


def values(picture):
    return {name: float(value) for name, value in rows(picture)[1:]}


def laid_out(*boxes):
    """As the layout model gives it: a picture in each box, counted up from the foot of the page."""
    document = DoclingDocument(name="paper")
    document.add_page(1, A4)
    for left, top, right, bottom in boxes:
        box = BoundingBox(l=left, t=A4.height - top, r=right, b=A4.height - bottom, coord_origin=CoordOrigin.BOTTOMLEFT)
        document.add_picture(prov=ProvenanceItem(page_no=1, bbox=box, charspan=(0, 0)))
    return document


def test_a_pdf_becomes_markdown_with_its_chart_as_a_table():
    option = NativePdfFormatOption(pipeline_cls=with_charts(NativePdfPipeline))
    paper = DocumentStream(name="paper.pdf", stream=BytesIO(typeset(PROSE + figure("Biomass", "bars.png") + PROSE)))
    document = DocumentConverter(format_options={InputFormat.PDF: option}).convert(paper).document
    [picture] = document.pictures
    assert values(picture) == approx(MEANS, abs=0.5)
    markdown = " ".join(document.export_to_markdown().split())
    assert "| category | value |" in markdown and "| Oak |" in markdown
    assert f"status {picture.meta.tabular_chart.exchart__status}" in markdown
    assert issubclass(with_charts(StandardPdfPipeline), StandardPdfPipeline)


@pytest.mark.parametrize("whole", [True, False])
def test_a_drawn_figure_is_read_from_its_paths_however_docling_cuts_it(whole):
    panels = [(82, 56, 514, 218)] if whole else [(82, 56, 298, 218), (298, 56, 514, 218)]
    document = laid_out(*panels, (56, 600, 300, 700))
    assert len(add_charts(document, typeset(figure("Two sites", "two.pdf", 432) + PROSE))) == 2
    *charts, other = DoclingDocument.model_validate_json(document.model_dump_json()).pictures
    assert other.meta is None
    assert {(one.meta.tabular_chart.exchart__status, *one.meta.tabular_chart.exchart__sources) for one in charts} == {
        ("ok", "vector")
    }
    if whole:
        assert [(row[0], float(row[-1])) for row in rows(charts[0])[1::4]] == [("1", approx(31)), ("2", approx(31))]
    else:
        assert [values(one) for one in charts] == [approx(MEANS, abs=0.01)] * 2


def test_a_figure_that_is_printed_sideways_is_found_in_its_box():
    sideways = f"#rotate(-90deg, reflow: true, figure({image('bars.pdf', 300)}, caption: [Biomass of four trees]))"
    document = laid_out((56, 400, 290, 700), (56, 56, 290, 360))
    add_charts(document, typeset(sideways))
    assert [bool(picture.meta) for picture in document.pictures] == [False, True]


def test_without_a_pdf_the_documents_own_pictures_are_read_and_a_table_is_never_replaced():
    document = DoclingDocument(name="slides")
    document.add_picture(image=ImageRef.from_pil(Image.open(BytesIO(drawn(ending="png"))), dpi=200))
    assert (len(add_charts(document)), add_charts(document)) == (1, [])
    assert values(document.pictures[0]) == approx(MEANS, abs=0.5)
