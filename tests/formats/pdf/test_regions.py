"""Figures that are little more than rules and text, and text that may pass for prose."""

import numpy as np

from exchart.core.rects import Rect
from exchart.formats.pdf.figures import figures_on
from exchart.formats.pdf.regions import regions_in
from tests.made_drawings import drawing
from tests.made_papers import PROSE, drawn, figure, image, typeset


def letters_on(pdf):
    [one] = figures_on(pdf, 1, lambda _: "")
    return "".join(letter.text.strip() for letter in one.letters)


def intervals(axes):
    for row, (low, high) in enumerate([(1, 9), (2, 6), (3, 8), (0, 5), (4, 7), (2, 9), (1, 4), (3, 6)]):
        axes.plot([low, high], [row, row], "k", lw=0.5)
        axes.text(-3, row, f"Study {row}")
    axes.set_xlim(-3, 10)
    axes.set_axis_off()


def page_with(paint):
    return typeset(f"{PROSE}#figure({image(drawn(paint), 216)}, caption: [Odds])\n\n{PROSE}")


def test_rules_and_text_over_a_caption_are_its_figure():
    assert letters_on(page_with(intervals)) == "".join(f"Study{row}" for row in range(8))


def long_labels(axes):
    terms = [
        "regulation of cell adhesion",
        "extracellular matrix organization",
        "response to ionising rays",
    ]
    axes.barh(range(15), range(1, 16), tick_label=[f"positive {term}" for term in terms] * 5)
    axes.tick_params(labelsize=6)


def test_a_column_of_long_labels_is_no_prose():
    assert letters_on(page_with(long_labels)).count("extracellular") == 5


def test_a_line_of_text_that_runs_on_into_the_markers_of_a_chart_does_not_hide_it():
    chart, prose = np.array([(90.0, 130, 286, 330)]), [Rect(270, 237, 522, 254)]
    [region] = regions_in(chart, Rect(0, 0, 595, 842), prose, [])
    assert region.rect.share_in(Rect(*chart[0]).grown(8)) == 1 and Rect(*chart[0]).share_in(region.rect) > 0.98


def test_a_tall_legend_between_a_figure_and_its_caption():
    with drawing(size=(3.4, 2.4), cropped=True) as made:
        for index in range(7):
            made.axes.bar(index, index + 1, label=f"Dose {index}")
        made.axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.22), frameon=False, handlelength=0.7)
    assert letters_on(typeset(PROSE + figure("Odds", made.file, 180) + PROSE)).count("Dose") == 7


def test_a_figure_close_under_the_rule_of_a_running_head():
    head = "#place(top, dy: -6pt, line(length: 483pt, stroke: 0.5pt))"
    framed = f"#figure(box(stroke: 1pt, {image('bars.pdf', 200)}), caption: [Odds])"
    pdf = typeset(f"{head}{PROSE * 3}#colbreak(){framed}\n\n{PROSE}", 2)
    assert "Biomass" in letters_on(pdf)


def test_a_narrow_caption_beside_its_figure_is_read_to_its_end():
    said = "Figure 4 Biomass of four trees after one dry summer. Error bars are standard errors of twelve plots."
    caption = f"par(justify: false, text(8pt)[{said}])"
    beside = f"#grid(columns: (105pt, 216pt), gutter: 16pt, {caption}, {image('bars.pdf', 216)})"
    [one] = figures_on(typeset(f"{PROSE}{beside}\n\n{PROSE}"), 1, lambda _: "")
    assert one.source.caption == said
