import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pytest import approx

from exchart.core.errors import InputError
from exchart.formats.pdf.cutting import figure_pixels
from exchart.formats.pdf.figures import figures_on
from exchart.reader.raster.ocr.recogniser import recognise
from tests.made_drawings import NORTH, TREES, drawing
from tests.made_papers import PROSE, changed, drawn, figure, scanned, typeset

TABLE = "#figure(table(columns: (60pt,) * 3, ..range(12).map(str)), caption: [Counts])\n\n"
EQUATION = "$ mat(a, b; c, d; e, f; g, h) vec(x, y) = integral_0^oo frac(x^3, e^x - 1) dif x $\n\n"
PAGE = f"{PROSE}{figure('Mass of the trees. Means ± SE.')}Figure 1 shows it. {PROSE}{TABLE}{PROSE}{EQUATION}{PROSE}"
LETTERS = sorted("OakAshElmPine" + "01020304050" + "Biomass(g)")


def found(pdf):
    return figures_on(pdf, 1, lambda line: recognise(line.min(axis=2), 1).text)


def letters(one):
    return sorted(letter.text.strip() for letter in one.letters)


def extent(one):
    left, top, right, bottom = one.source.region
    return right - left, bottom - top


def test_a_figure_comes_with_its_labels_and_caption_and_without_prose_tables_or_equations():
    [one] = found(typeset(PAGE))
    assert (one.source.page, one.source.caption) == (1, "Figure 1: Mass of the trees. Means ± SE.")
    assert letters(one) == LETTERS
    assert one.pixels.shape[1] > 216 * 4


def test_a_scanned_caption_is_whole_across_the_wide_space_after_its_label():
    framed = f"#block(stroke: 0.5pt, inset: 6pt)[{figure('Mass of the trees in spring')}]"
    [one] = found(scanned(typeset(f"#set figure.caption(separator: h(9pt))\n{PROSE}{framed}\n\n{PROSE}"), 0))
    assert one.source.caption.replace(" ", "") == "Figure1Massofthetreesinspring"


def test_figures_side_by_side_in_two_columns_stay_apart_and_are_read_down_each_column():
    column = f"{figure('Upper')}{PROSE}{figure('Lower')}"
    figures = found(typeset(f"{column}#colbreak()\n{column}", columns=2))
    assert [one.source.caption for one in figures] == [
        f"Figure {n}: {'Upper' if n % 2 else 'Lower'}" for n in (1, 2, 3, 4)
    ]
    assert all(letters(one) == LETTERS for one in figures)


def test_panels_under_one_caption_are_one_figure_and_captions_may_stand_over_their_figures():
    above = "#set figure.caption(position: top)\n"
    wide, narrow = found(typeset(f"{above}{PROSE}{figure('Both', 'two.pdf', 432)}{figure('One')}{PROSE}"))
    assert (wide.source.caption, letters(wide)) == ("Figure 1: Both", sorted(2 * LETTERS))
    assert (narrow.source.caption, letters(narrow)) == ("Figure 2: One", LETTERS)


def test_a_frame_around_figure_and_caption_is_left_out():
    [one] = found(
        typeset(f"{PROSE}#block(width: 100%, stroke: 1pt, fill: luma(235), inset: 8pt)[{figure('In')}]{PROSE}")
    )
    assert (one.source.caption, extent(one)) == ("Figure 1: In", approx((228, 170), abs=12))


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_on_a_cropped_and_rotated_page_the_figure_is_upright_with_its_letters_on_their_ink(rotation, tmp_path):
    def crop(page):
        page.set_cropbox(31.3, 17.7, 570.4, 820.2)
        page.set_rotation(rotation)

    (path := tmp_path / "paper.pdf").write_bytes(changed(typeset(PAGE), crop))
    [one] = found(path)
    assert (letters(one), extent(one)) == (LETTERS, approx(extent(found(typeset(PAGE))[0]), abs=1.5))
    for letter in one.letters:
        (x, y), across, down = letter.centre, letter.width / 2, letter.height / 2
        box = one.pixels[round(y - down) : round(y + down), round(x - across) : round(x + across), 0] < 128
        assert box.any(axis=0).mean() > 0.7 and box.any(axis=1).mean() > 0.7
    assert np.array_equal(figure_pixels(one.source.but(file=str(path))), one.pixels)


def test_a_figure_that_is_printed_sideways_is_turned():
    [one] = found(
        typeset(
            f"#place(top, dy: -30pt)[A running head]\n#rotate(-90deg, reflow: true)[{figure('Wide', 'two.pdf', 432)}]"
        )
    )
    assert (one.source.turn, one.source.caption, letters(one)) == (90, "Figure 1: Wide", sorted(2 * LETTERS))


@pytest.mark.parametrize("width", [216, 301.7])
def test_an_embedded_picture_keeps_its_very_pixels(width):
    [one] = found(typeset(f"{PROSE}{figure('Embedded', 'bars.png', width)}{PROSE}"))
    own = np.asarray(Image.open(io.BytesIO(drawn(ending="png"))).convert("RGB"))

    def inked(pixels):
        return pixels[(pixels < 255).any(axis=(1, 2))][:, (pixels < 255).any(axis=(0, 2))]

    assert np.array_equal(inked(one.pixels), inked(own))


@pytest.mark.parametrize("degrees", [1.2, -89.5])
def test_a_scanned_page_gives_its_figure_and_its_caption(degrees):
    one = found(scanned(typeset(PAGE), degrees))[0]
    assert one.source.caption.startswith("Figure 1: Mass of the trees.")
    assert (extent(one), one.letters) == (approx((226, 170), abs=8), ())


def test_a_file_that_is_one_chart_is_taken_whole():
    [one] = found(drawn())
    assert (one.source.region, letters(one)) == ((0, 0, 216, 162), LETTERS)


def test_pages_of_prose_and_blank_pages_have_no_figure():
    blank = pypdfium2.PdfDocument.new()
    blank.new_page(595, 842)
    blank.save(file := io.BytesIO())
    assert found(typeset(PROSE * 4)) == found(file.getvalue()) == []


def test_threads_may_draw_figures_at_once_and_a_saved_chart_cannot_ask_for_a_huge_one(tmp_path):
    (path := tmp_path / "paper.pdf").write_bytes(typeset(PAGE))
    [one] = found(path)
    source = one.source.but(file=str(path))
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(pixels, one.pixels) for pixels in pool.map(figure_pixels, [source] * 12))
    for wrong in (source.but(size=(90_000, 90_000)), source.but(page=2)):
        with pytest.raises(InputError, match="does not fit"):
            figure_pixels(wrong)


@pytest.mark.parametrize("dpi", [72, 150, 300, 600])
@pytest.mark.parametrize("pale", [False, True])
def test_a_picture_that_was_saved_as_a_pdf_is_one_figure_at_any_resolution(dpi, pale):
    with drawing() as made:
        made.axes.bar(TREES, NORTH, color="0.85" if pale else "C0")
        made.axes.spines[:].set_visible(not pale)
    made.figure.savefig(png := io.BytesIO(), format="png", dpi=130)
    (picture := Image.open(png).convert("RGB")).save(pdf := io.BytesIO(), "pdf", resolution=dpi)
    [one] = found(pdf.getvalue())
    assert extent(one) == approx(np.array(picture.size) * 72 / dpi, abs=0.1)
    assert one.source.size == approx(picture.size, abs=1)
