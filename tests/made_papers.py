"""Small PDFs with known figures, set by a real typesetter."""

import io
from functools import cache

import matplotlib
import numpy as np
import pypdfium2
import typst
from matplotlib.figure import Figure
from PIL import Image

PROSE = "Roots grew longer in the plots that were watered, and their leaves stayed green until the frost. " * 5 + "\n\n"
MEANS = {"Oak": 31, "Ash": 52, "Elm": 18, "Pine": 44}


def bars(axes):
    axes.bar(list(MEANS), list(MEANS.values()), color="0.4")
    axes.set_ylabel("Biomass (g)")


@cache
def drawn(paint=bars, ending="pdf", panels=1):
    """A file's bytes. Each panel is 216 by 162 points."""
    with matplotlib.rc_context({"font.size": 8, "pdf.fonttype": 42}):
        figure = Figure((3 * panels, 2.25), layout="constrained")
        for axes in figure.subplots(1, panels, squeeze=False)[0]:
            paint(axes)
        figure.savefig(file := io.BytesIO(), format=ending, dpi=200)
    return file.getvalue()


def image(file, width):
    """Of a file's bytes, or of one that `typeset` knows by name."""
    source = f"bytes({tuple(file)})" if isinstance(file, bytes) else f'"{file}"'
    return f"image({source}, width: {width}pt)"


def figure(caption, file="bars.pdf", width=216):
    return f"#figure({image(file, width)}, caption: [{caption}])\n\n"


@cache
def typeset(body, columns=1):
    files = {"bars.pdf": drawn(), "bars.png": drawn(ending="png"), "two.pdf": drawn(panels=2)}
    setup = f"#set page(margin: 56pt, columns: {columns})\n#set text(10pt)\n#set par(justify: true)\n"
    for name, content in files.items():
        body = body.replace(f'"{name}"', f"bytes({tuple(content)})")
    return typst.compile((setup + body).encode(), ignore_system_fonts=True)


def changed(pdf, change):
    document = pypdfium2.PdfDocument(pdf)
    for page in document:
        change(page)
    document.save(file := io.BytesIO())
    return file.getvalue()


def scanned(pdf, degrees):
    """The first page as a grey, noisy picture without any text layer."""
    page = pypdfium2.PdfDocument(pdf)[0].render(200 / 72, grayscale=True).to_pil()
    grey = np.asarray(page.rotate(degrees, Image.Resampling.BICUBIC, expand=abs(degrees) > 45, fillcolor=255))
    grey = 0.9 * grey + 4 * np.random.default_rng(0).standard_normal(grey.shape, np.float32)
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(file := io.BytesIO(), "PDF", resolution=200)
    return file.getvalue()
