"""Charts as pgfplots draws them when left to its defaults, each on a page of a paper."""

import subprocess

import pypdfium2
import pytest

from tests.made_drawings import ERRORS, FALLING, NORTH, RISING, SOUTH, TREES, X
from tests.made_papers import PROSE
from tests.synth.test_tools import skip_if_absent


def plot(x, y, options="", errors=None):
    ends = [""] * len(y) if errors is None else [f" +- (0,{error})" for error in errors]
    options += "" if errors is None else ",error bars/.cd,y dir=both,y explicit"
    places = " ".join(f"({one},{value}){end}" for one, value, end in zip(x, y, ends, strict=True))
    return rf"\addplot+[{options}] coordinates {{{places}}};"


def groups(options=""):
    return plot(X, RISING, options) + plot(X, FALLING, options) + r"\legend{Treated,Control}"


def sites(errors=None):
    return plot(TREES, NORTH, "", errors) + plot(TREES, SOUTH, "", errors) + r"\legend{North,South}"


BARS = "ymin=0,xtick=data,enlarge x limits=0.2,symbolic x coords={Oak,Ash,Elm,Pine}"
OUTSIDE = "legend pos=outer north east"
CHARTS = {
    "lines": ("groups", "", groups()),
    "smooth lines": ("groups", f"grid=major,{OUTSIDE}", groups("smooth")),
    "triangles": ("groups", OUTSIDE, groups("only marks,mark=triangle*")),
    "black and white": ("groups", f"cycle list name=black white,{OUTSIDE}", groups()),
    "log": ("rising", "xmode=log,ymode=log,ymin=5,ymax=2000", plot(X, RISING)),
    "arrowed axes": ("rising", "axis lines=middle,xmin=0,ymin=0,xmax=11,ymax=100", plot(X, RISING, "no marks")),
    "bars": ("sites", f"ybar,{BARS}", sites()),
    "bars with errors": ("site errors", f"ybar,{BARS}", sites(ERRORS)),
    "bars with numbers": ("north", f"ybar,nodes near coords,{BARS}", plot(TREES, NORTH)),
    "stacked bars": ("sites", f"ybar stacked,{BARS}", sites()),
    "horizontal bars": ("north", "xbar,xmin=0,ytick=data,symbolic y coords={Oak,Ash,Elm,Pine}", plot(NORTH, TREES)),
}


@pytest.fixture(scope="module")
def paper(tmp_path_factory):
    skip_if_absent("pgfplots")
    pages = (
        rf"{PROSE}\begin{{figure}}[h]\centering\begin{{tikzpicture}}\begin{{axis}}[{options}]{plots}\end{{axis}}"
        rf"\end{{tikzpicture}}\caption{{Growth.}}\end{{figure}}\clearpage"
        for _, options, plots in CHARTS.values()
    )
    start = r"\documentclass{article}\usepackage{pgfplots}\pgfplotsset{compat=1.16}\begin{document}"
    folder = tmp_path_factory.mktemp("pgfplots")
    (folder / "paper.tex").write_text("\n".join((start, *pages, r"\end{document}")))
    subprocess.run(["pdflatex", "-halt-on-error", "paper.tex"], cwd=folder, stdin=subprocess.DEVNULL, check=True)
    return folder / "paper.pdf"


@pytest.mark.parametrize("name", CHARTS)
def test_the_data_comes_back(name, paper, tmp_path, check):
    with pypdfium2.PdfDocument(paper) as whole, pypdfium2.PdfDocument.new() as page:
        page.import_pages(whole, [list(CHARTS).index(name)])
        page.save(tmp_path / "page.pdf")
    check(tmp_path / "page.pdf", CHARTS[name][0])
