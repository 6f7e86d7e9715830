"""What captions and labels say of error bars and of n."""

import pytest

from exchart.core.source import Source
from exchart.formats.meta.error_bars import error_bars_of
from exchart.formats.meta.sizes import CaptionSizes, split_label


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
        ("Points are medians, and bars the interquartile range.", "IQR"),
        ("The error bars represent the 25th and 75th percentiles.", "IQR"),
        ("Error bars are 95% credible intervals.", ""),
        ("Figure 1. (A) A blot. (B) Its density, mean ± SD.", "SD"),
    ],
)
def test_what_the_error_bars_stand_for(caption, meaning):
    assert (error_bars_of(Source(caption=caption)) or "") == meaning


@pytest.mark.parametrize(
    ("caption", "meanings"),
    [
        ("Fig. 1. (a) Mass, mean ± SD. (b) Height; error bars show SE.", ["SD", "SE"]),
        ("Fig. 1. Error bars are SD in (a) and SE in (b).", ["SD", "SE"]),
        ("Fig. 1. (A) Mass. (B) Height. Data are means ± s.e.m.", ["SE", "SE"]),
        ("Fig. 1 | Growth. a, Mass (mean ± s.d.). b, Height. Bars are 95% CIs.", ["SD", "CI"]),
        ("Fig. 1 Growth. a Mass of the trees. b Height (mean ± SD).", [None, "SD"]),
        ("Figure 1. Effect on (a) mass and (b) height (mean ± SE).", ["SE", "SE"]),
        ("Figure 1. Mass (A) and height (B). Means ± SD (n = 5 in A, n = 7 in B).", ["SD", "SD"]),
        ("Figure 1. Means ± SE. (A) Mass. (B) Height, with bars for the range.", ["SE", ""]),
    ],
)
def test_a_caption_says_different_things_of_different_panels(caption, meanings):
    assert [error_bars_of(Source(caption=caption, panel=i, letter=one)) for i, one in enumerate("ab", 1)] == meanings


def test_a_panel_without_its_letter_gets_only_what_holds_for_all():
    caption = "Figure 1. (a) Mass (n = 4). (b) Height, mean ± SD (n = 5)."
    assert error_bars_of(Source(caption=caption, panel=1)) == ""
    assert CaptionSizes(Source(caption=caption, panel=1), [""], ["WT"]).of("", "WT") is None


def test_a_band_counts_for_a_curve_unless_it_is_a_fits():
    assert error_bars_of(Source(caption="Lines are means, and shading the s.e.m."), banded=True) == "SE"
    assert error_bars_of(Source(caption="The band is the 95% CI of the fitted line."), banded=True) == ""


NONE = [None, None, None]


@pytest.mark.parametrize(
    ("caption", "sizes"),
    [
        ("Yield (mean ± SD, n = 5).", [5, 5, 5]),
        ("Yield by strain (𝑛 = 1,200).", [1200] * 3),
        ("Data are mean ± s.e.m. n=6 mice per group.", [6, 6, 6]),
        ("Mass of WT, KO and Het mice (n = 6).", [6, 6, 6]),
        ("KO raises the mass of the liver (n = 6).", [6, 6, 6]),
        ("Means ± SD of three independent experiments.", [3, 3, 3]),
        ("Means of triplicates, representative of five experiments.", [3, 3, 3]),
        ("Means ± SE (n = 6 from three independent experiments).", [6, 6, 6]),
        ("Eight mice per group were weighed.", [8, 8, 8]),
        ("Mass of WT (n = 5), KO (n = 7) and Het mice (n = 6).", [5, 7, 6]),
        ("WT, n = 5; KO, n = 7.", [5, 7, None]),
        ("n = 5 WT and 7 KO mice.", [5, 7, None]),
        ("n = 5 (WT), 7 (KO) and 6 (Het).", [5, 7, 6]),
        ("n = 5 for WT and Het, n = 7 for KO.", [5, 7, 5]),
        ("n = 5, 7 and 6 for WT, KO and Het, respectively.", [5, 7, 6]),
        ("n = 5 per group, except for KO (n = 4).", [5, 4, 5]),
        ("WT, left alone for a week (n = 5). KO, fed with fat for a week (n = 7).", [5, 7, None]),
        ("WT mice (n = 5) were compared with the others.", [5, None, None]),
        ("Means ± SD (n = 5-8).", NONE),
        ("Means ± SD (n = 5 – 8 per group).", NONE),
        ("Means ± SD, n = 5 or 6.", NONE),
        ("Means ± SD, n ≥ 5.", NONE),
        ("Means ± SD, n = 5, 6, 9.", NONE),
        ("Means ± SD of at least three experiments.", NONE),
        ("Means ± SD of three to five experiments.", NONE),
        ("One of three independent experiments is shown.", NONE),
        ("Patients (n = 40) were randomised. Bars are means.", NONE),
        ("Means ± SD (n = 40 in total).", NONE),
        ("Mass of the participants (N = 40).", NONE),
        ("Means of wild types (n = 5) and mutants (n = 7).", NONE),
        ("Means ± SD; n = 5 for the controls.", NONE),
        ("Parameters are δ = 1; n = 500.", NONE),
        ("Each dot is the mean of 96 trials per condition.", NONE),
        ("There were 6 blocks of 65 trials each.", NONE),
        ("The exponent was n = 2.5.", NONE),
    ],
)
def test_n_of_each_group(caption, sizes):
    names = ["WT", "KO", "Het"]
    said = CaptionSizes(Source(caption=f"Figure 2. {caption}"), [""], names)
    assert [said.of("", name) for name in names] == sizes


@pytest.mark.parametrize(
    ("caption", "sizes"),
    [
        ("(a) Mass (n = 5). (b) Height (n = 7). (c) Age.", [5, 7, None]),
        ("(A) Mass. (B) Height. (C) Age. n = 5 mice per group.", [5, 5, 5]),
        ("(A) Mass (n = 4). (B) Height. (C) Age. n = 5.", [4, None, 5]),
        ("(A–B) Mass and height, n = 4. (C) Age, as in (A), n = 9.", [4, 4, 9]),
        ("Mass (a), height (b) and age (c) of the mice (n = 6).", [6, 6, 6]),
        ("Mass (a; n = 4), height (b; n = 5) and age (c; n = 6).", [4, 5, 6]),
        ("a Mass (n = 5), b Height (n = 6), c Age (n = 7).", [5, 6, 7]),
        ("(A) Mass. (B) Height. (C) Age. n = 5 (A, B) or 7 (C).", [5, 5, 7]),
        ("(A) Mass. (B) Height. (C) Age. Means ± SD (n = 5 in A and 6 in B).", [5, 6, None]),
    ],
)
def test_n_of_each_panel(caption, sizes):
    sources = (Source(caption=f"Fig. 2. Growth. {caption}", panel=i, letter=one) for i, one in enumerate("ABC", 1))
    assert [CaptionSizes(source, [""], ["WT", "KO"]).of("", "WT") for source in sources] == sizes


def test_n_of_a_series_in_a_category():
    caption = "Figure 1. WT males (n = 5), WT females (n = 6) and KO mice (n = 4 per group)."
    said = CaptionSizes(Source(caption=caption), ["WT", "KO"], ["Male", "Female"])
    assert [said.of(one, sex) for one in ("WT", "KO") for sex in ("Male", "Female")] == [5, 6, 4, 4]


@pytest.mark.parametrize(
    ("label", "parts"),
    [
        ("Control (n = 12)", ("Control", 12)),
        ("Drug, N=8", ("Drug", 8)),
        ("Control(n=12)", ("Control", 12)),
        ("n = 9", ("n = 9", 9)),
        ("Sham (n = 5-8)", ("Sham (n = 5-8)", None)),
        ("Mn = 5", ("Mn = 5", None)),
        ("n = 2.5", ("n = 2.5", None)),
    ],
)
def test_n_in_a_label(label, parts):
    assert split_label(label) == parts
