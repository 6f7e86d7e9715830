import pytest

from exchart.core.rects import Rect
from exchart.formats.pdf.captions import caption_of
from exchart.formats.pdf.error_bars import error_bars_in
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


@pytest.mark.parametrize(
    ("caption", "meaning"),
    [
        ("Figure 1. Yield (mean ± SD, n = 5).", "SD"),
        ("Fig. 2 Data are means ± s.e.m. of three runs.", "SE"),
        ("Mean (+SE) biomass.", "SE"),
        ("Figure 3 Means ±1SE.", "SE"),
        ("Error bars denote one standard deviation.", "SD"),
        ("Vertical bars are standard errors of the mean (n = 4).", "SE"),
        ("Error bars: 95% CIs.", "CI"),
        ("Error bars show 90% confidence intervals.", "90% CI"),
        ("Points are means ± 2 SE.", "2 SE"),
        ("Figure 2 SD of the means by site.", "SD"),
        ("Error bars represent s.d.; the band is the 95% confidence interval of the mean.", "SD"),
        ("Mean weight of SD rats. Error bars indicate SEM.", "SE"),
        ("Mean pore size in SEM images.", ""),
        ("Error bars are SD in (a) and SE in (b).", ""),
        ("Bars show the standard error of the difference between means.", ""),
        ("Vertical bars are LSD values. Data are means ± SE.", ""),
        ("Mean uptake of Se by leaves.", ""),
        ("Mean yield in SE England and in Sioux Falls, SD.", ""),
        ("Figure 1. (a) Mass, mean ± SD. (b) Height; error bars show SE.", ""),
        ("(a) Mass, mean ± SD. (b) Height; error bars show the range.", ""),
        ("Yield by site.", ""),
    ],
)
def test_what_the_error_bars_stand_for(caption, meaning):
    assert error_bars_in(caption) == meaning
