import pytest

from exchart.core.rects import Rect
from exchart.formats.pdf.captions import caption_of
from exchart.formats.pdf.lines import Line, Paragraph


def paragraph(*texts, left=0, top=0):
    rects = (Rect(left, top + 12 * i, left + 5 * len(text), top + 12 * i + 9) for i, text in enumerate(texts))
    return Paragraph(tuple(Line(r, r.bottom, 10, len(text), text) for r, text in zip(rects, texts, strict=True)))


def caption(*paragraphs):
    return caption_of(paragraphs[0], paragraphs, lambda line, rect: line.text)


def text(*paragraphs, right=500):
    return caption(*paragraphs).text(lambda line, rect: line.text, Rect(0, -200, right, -5))


@pytest.mark.parametrize(
    "start",
    [
        "Figure 1. Yield",
        "FIG. 12 Yield",
        "Fig.3 (a) Yield",
        "Figure 2.4: pH",
        "Figure S1 | Yield",
        "Fig. 2 a Yield",
        "Supplementary Figure 3. Yield",
        "Extended Data Fig. 1 | Yield",
        "Abb. 2: Ertrag",
        "Рис. 1. Урожай",
        "图1 产量",
    ],
)
def test_a_label_opens_a_caption(start):
    assert caption(paragraph(start)).of_figure


@pytest.mark.parametrize(
    "start",
    [
        "Figure 2 shows the yield",
        "Fig. 3), and then",
        "Figures 1 and 2",
        "Figure 12 gives",
        "Fig. 2a shows",
        "Figure 2.4 shows",
    ],
)
def test_a_sentence_about_a_figure_is_no_caption(start):
    assert caption(paragraph(start)) is None


def test_a_caption_is_joined_across_hyphens_from_a_lone_label_and_from_a_second_column():
    assert text(paragraph("Fig. 1. Mean bio-", "mass of 2-", "year trees")) == "Fig. 1. Mean biomass of 2- year trees"
    assert (
        text(paragraph("Figure 1"), paragraph("Yield of the Three Plots", top=20))
        == "Figure 1 Yield of the Three Plots"
    )
    first = paragraph("Fig. 1 | Yield of the three plots in both", "years, before and after they were ploughed.")
    second = paragraph("Each point is the mean of five samples and", "bars are s.d.", left=230)
    assert text(first, second).endswith("ploughed. Each point is the mean of five samples and bars are s.d.")
    assert text(first, second, right=215).endswith("ploughed.")
