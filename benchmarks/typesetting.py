"""Papers with known charts, typeset by Typst, for `papers.py`.

Each has a twin in which every figure of charts is a flat colour that holds its number, and every plot area another.
"""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pypdfium2
import typst
from matplotlib import cbook
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

WORDS = """the of and in plots soil growth was were measured after treatment with higher than control each season roots
nitrogen response differed between sites we found that this effect on biomass is likely because uptake by leaves"""
FONTS = ("Libertinus Serif", "New Computer Modern", "STIXGeneral", "DejaVu Sans", "DejaVu Serif")
SPREADS = {"SD": "Bars show means ± s.d.", "SE": "Error bars are standard errors.", "": ""}
# The twin's green where a figure is, and where a plot is. Its red is the figure's number, and its blue the panel's.
FIGURE, PLOT = 100, 50
EQUATIONS = (
    "mat(a, b, c; d, e, f; g, h, k) vec(x, y, z) = sum_(i=1)^n frac(w_i, 1 + e^(-z_i))",
    "integral_0^oo frac(x^3, e^x - 1) dif x = sqrt(frac(pi^8, 225))",
    'f(x) = cases(0 "if" x < 0, x^2 "if" 0 <= x < 1, 1 "otherwise")',
)


@dataclass
class Paper:
    folder: Path
    rng: np.random.Generator
    columns: int = 1
    # Of each figure of charts: its number of panels, its label's number, and what its error bars are.
    figures: list[dict] = field(default_factory=list)
    numbered: int = 0

    def pick(self, *options):
        return options[self.rng.integers(len(options))]

    def text(self, words):
        sentences = np.array_split(self.rng.choice(WORDS.split(), words), max(words // 14, 1))
        return " ".join(" ".join(sentence).capitalize() + "." for sentence in sentences)


def typeset(folder, seed, charts=None, pages=None):
    """Writes paper.pdf, twin.pdf and truth.json. Every fourth paper is a scan, and others are cropped or turned."""
    folder.mkdir(parents=True, exist_ok=True)
    paper = Paper(folder, np.random.default_rng([seed, 6]), columns=1 + seed % 2 if seed % 4 < 3 else 1 + seed // 4 % 2)
    others = [table, table, photograph, diagram, equation, equation]
    makers = [chart_figure] * (charts or 4) + others
    blocks = [maker(paper, charts is not None) for maker in paper.rng.permutation(makers)]
    if pages:
        parts = np.array_split(blocks, pages)
        body = "#pagebreak()\n".join(f"{paper.text(150)}\n\n{''.join(part)}" for part in parts)
    else:
        body = "".join(f"{prose(paper)}{block}" for block in blocks) + prose(paper)
    source = preamble(paper, plain=bool(pages)) + body
    fonts = [str(Path(matplotlib.get_data_path(), "fonts/ttf"))]
    for name in ("paper", "twin"):
        (main := folder / "main.typ").write_text(f"#let twin = {str(name == 'twin').lower()}\n{source}", "utf-8")
        document = pypdfium2.PdfDocument(typst.compile(str(main), font_paths=fonts, ignore_system_fonts=True))
        if seed % 4 == 3 and name == "paper":
            document = scanned(document, paper.rng, with_text=seed % 8 == 7)
        for page in document if seed % 5 == 2 else ():
            page.set_cropbox(20, 15, page.get_width() - 12, page.get_height() - 10)
            page.set_rotation(90)
        document.save(folder / f"{name}.pdf")
    (folder / "truth.json").write_text(json.dumps(paper.figures))


def preamble(paper, plain):
    spacing = 0.6 if plain else paper.pick(0.5, 0.6, 0.7, *[1.5] * (paper.columns == 1))
    rule = paper.pick("", "#v(-6pt) #line(length: 100%, stroke: 0.5pt)")
    frame = paper.pick("", "", "", "stroke: 0.5pt, inset: 6pt, ", "fill: luma(240), inset: 6pt, ")
    return f"""
#set page(paper: "{paper.pick("a4", "us-letter")}", columns: {paper.columns}, margin: (x: {paper.pick(48, 56, 68)}pt,
  y: 66pt), numbering: "1", header: [#text(8pt)[Journal of Field Trials 12 (2019) #h(1fr) Soil and growth] {rule}])
#set columns(gutter: {paper.pick(12, 16, 22)}pt)
#set text(font: "{paper.pick(*FONTS)}", size: {paper.pick(8.5, 9, 10) + 1.5 * (paper.columns == 1)}pt)
#set par(justify: {paper.pick("true", "true", "false")}, leading: {spacing}em,
  spacing: {spacing + paper.pick(0, 0.6)}em, first-line-indent: {paper.pick(0, 1.2)}em)
#set math.equation(numbering: "(1)")
#set figure.caption(separator: [{paper.pick(". ", ": ", " | ", "#h(0.8em)")}])
#show figure.where(kind: image): set figure(supplement: [{paper.pick("Figure", "Fig.", "FIG.", "FIGURE")}])
#show figure.where(kind: image): set figure.caption(position: {paper.pick("bottom", "bottom", "bottom", "top")})
#show figure.where(kind: table): set figure.caption(position: {paper.pick("top", "top", "bottom")})
#show figure.caption: it => align({paper.pick("left", "left", "center")}, text({paper.pick(0.85, 0.9, 1)}em, it))
#let framed(it) = block(width: 100%, spacing: {paper.pick(1, 1.5, 2)}em, {frame}it)
"""


def prose(paper):
    heading = paper.pick("", "= Results and discussion\n", "== Growth\n")
    opening = paper.pick("", "", "Figure 2 shows that ", "Table 1 lists ")
    return f"{heading}{opening}{paper.text(paper.pick(50, 90, 140))}\n\n{paper.text(paper.pick(30, 70))}\n\n"


def floated(paper, body, caption, kind="image", wide=False, here=False):
    paper.numbered += kind == "image"
    figure = f"framed(figure({body}, caption: [{caption}], kind: {kind}))"
    if here or not (wide or paper.pick(True, False)):
        return f"#{figure}\n\n"
    return (
        f'#place({paper.pick("top", "bottom")}, float: true, scope: "{"parent" if wide else "column"}", {figure})\n\n'
    )


def chart_figure(paper, single):
    rows, across = (1, 1) if single else paper.pick((1, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2))
    wide = across > 1 and paper.columns == 2
    width = paper.pick(400, 440) if across > 1 else 215 if paper.columns == 2 else paper.pick(230, 300)
    number, ending = len(paper.figures) + 1, paper.pick("pdf", "pdf", "svg", "png", "jpg")
    style = {"font.size": paper.pick(6.5, 7.5, 8.5), "pdf.fonttype": paper.pick(3, 42)}
    with matplotlib.rc_context(style | {"font.family": paper.pick("DejaVu Sans", "STIXGeneral")}):
        figure = Figure((width / 72, rows * width / across * paper.pick(0.68, 0.8) / 72), layout="constrained")
        look = paper.pick("frame", "frame", "open", "grey", "rules")
        panels = list(figure.subplots(rows, across, squeeze=False).flat)
        if len(panels) > 1 and paper.rng.random() < 0.25:
            panels[0].imshow(photo(paper), cmap="gray")
            panels.pop(0).set_axis_off()
        for axes in panels:
            draw(paper, axes, look)
        for index, axes in enumerate(figure.axes):
            if rows * across > 1:
                axes.set_title(f"({'abcd'[index]})", loc="left")
        figure.savefig(paper.folder / f"{number}.{ending}", dpi=paper.pick(150, 200, 300))
        inked = figure.get_tightbbox().extents * 144
    size = np.round(figure.get_size_inches() * 144).astype(int)
    twin = Image.new("RGB", tuple(size), "white")
    plots = [(axes.get_position().extents * np.tile(size, 2), PLOT, i) for i, axes in enumerate(panels, 1)]
    for (left, bottom, right, top), green, index in [(inked, FIGURE, 0), *plots]:
        ImageDraw.Draw(twin).rectangle((left, size[1] - top, right, size[1] - bottom), (10 * number, green, 40 * index))
    twin.save(paper.folder / f"twin-{number}.png")
    file = f'if twin {{"twin-{number}.png"}} else {{"{number}.{ending}"}}'
    body = f'image({file}, width: {size[0] / 2}pt, height: {size[1] / 2}pt, fit: "stretch")'
    spread, sideways = paper.pick(*SPREADS), across > 1 and paper.rng.random() < 0.2
    caption = f"{paper.text(paper.pick(5, 18, 40))} {SPREADS[spread]}"
    block = floated(paper, body, caption, wide=wide, here=sideways or single)
    paper.figures.append({"panels": len(panels), "label": paper.numbered, "error_bars": spread})
    return f"#page(columns: 1, rotate(-90deg, reflow: true, block(width: 600pt)[{block}]))\n" if sideways else block


def draw(paper, axes, look):
    rng, kind = paper.rng, paper.pick("bars", "bars", "lying", "course", "course", "scatter", "curve", "box")
    colours, scale = paper.pick(("C0", "C1"), ("0.15", "0.6")), paper.pick(1, 10, 100)
    for index, name in enumerate(("Control", "Treated")[: 1 if kind in ("box", "lying") else paper.pick(1, 2)]):
        own, x = {"color": colours[index], "label": name}, np.arange(4)
        if kind == "bars":
            axes.bar(x + 0.36 * index, scale * rng.uniform(2, 6, 4), 0.34, yerr=scale * 0.4, capsize=2, **own)
            axes.set_xticks(x + 0.18 * index, ["Oak", "Ash", "Elm", "Pine"])
        elif kind == "lying":
            axes.barh(["Upland", "Meadow", "River", "Coast"], scale * rng.uniform(2, 6, 4), **own)
        elif kind == "course":
            y = scale * rng.uniform(0.3, 1.3, 6).cumsum()
            axes.errorbar(np.arange(6) * 4, y, scale * 0.3, marker="os"[index], markersize=3.5, capsize=2, **own)
        elif kind == "scatter":
            axes.scatter(x := rng.uniform(0, 20, 18), scale * (x / 5 + rng.normal(2 * index + 1, 0.5, 18)), 9, **own)
        elif kind == "curve":
            axes.plot(x := np.linspace(0, 20, 80), scale * (3 + np.sin(x / rng.uniform(2, 5) + index)), **own)
        else:
            axes.boxplot(scale * rng.normal(rng.uniform(3, 6, 3), 1, (30, 3)), tick_labels=["Low", "Mid", "High"])
    if index:
        axes.legend(frameon=paper.pick(True, False))
    titles = paper.pick("Biomass (g)", "Root length (mm)"), "" if kind in ("bars", "lying", "box") else "Time (days)"
    axes.set(**dict(zip(("xlabel", "ylabel") if kind == "lying" else ("ylabel", "xlabel"), titles, strict=True)))
    for side in {"frame": [], "open": ["top", "right"]}.get(look, axes.spines):
        axes.spines[side].set_visible(False)
    if look in ("grey", "rules"):
        axes.set(facecolor="0.92" if look == "grey" else "w", axisbelow=True)
        axes.grid(axis="both" if look == "grey" else "y", color="w" if look == "grey" else "0.8")
        axes.tick_params(length=0)


def table(paper, here):
    cells = ", ".join(f"[{value:.1f}]" for value in paper.rng.uniform(0, 99, 4 * paper.pick(3, 6, 9)))
    stroke = paper.pick("0.5pt", "none", "none, fill: (x, y) => if calc.odd(y) {luma(225)}")
    rule = "table.hline(stroke: 0.6pt)"
    header = f"{rule}, [Site], [Mass], [Height], [Age], {rule}"
    body = f"table(columns: (1fr,) * 4, stroke: {stroke}, {header}, {cells}, {rule})"
    return floated(paper, body, paper.text(12), "table", here=here) if paper.rng.random() < 0.8 else f"#{body}\n\n"


def photo(paper):
    if paper.rng.random() < 0.5:
        return Image.open(cbook.get_sample_data("grace_hopper.jpg"))
    cells = cv2.GaussianBlur(paper.rng.normal(0, 1, (400, 520)), (0, 0), paper.pick(3, 9))
    return Image.fromarray((255 * np.abs(np.tanh(cells / cells.std()))).astype(np.uint8))


def photograph(paper, here):
    photo(paper).save(paper.folder / "photograph.jpg")
    return floated(paper, 'image("photograph.jpg", height: 140pt)', paper.text(14), here=here)


def diagram(paper, here):
    shape = paper.pick("rect.with(radius: 3pt)", "rect.with(fill: aqua, stroke: 0.5pt)", "ellipse")
    steps = [f"({shape})(width: 74pt, height: 30pt, text(8pt)[{name}])" for name in ("Sample", "Dry", "Weigh", "Grind")]
    down, across = "line(length: 22pt, angle: 90deg)", "line(length: 36pt)"
    cells = ", ".join([steps[0], across, steps[1], down, "[]", down, steps[2], across, steps[3]])
    return floated(paper, f"grid(columns: 3, align: center + horizon, {cells})", paper.text(8), here=here)


def equation(paper, here):
    return f"$ {paper.pick(*EQUATIONS)} $\n\n"


def scanned(document, rng, with_text):
    """With text, the scan lies over the page, as an OCR layer does under it."""
    scan, bilevel = document if with_text else pypdfium2.PdfDocument.new(), rng.random() < 0.4
    for page in list(document):
        grey = page.render((300 if bilevel else 200) / 72, grayscale=True).to_numpy().astype(np.float32)
        turn = cv2.getRotationMatrix2D(np.divide(grey.shape[::-1], 2), 0 if with_text else rng.uniform(-1, 1), 1)
        grey = cv2.GaussianBlur(cv2.warpAffine(grey, turn, grey.shape[::-1], borderValue=255), (0, 0), 0.7)
        grey = 0.92 * grey - 0.06 * (255 - grey[:, ::-1]) + 5 * rng.standard_normal(grey.shape, np.float32)
        grey[rng.integers(len(grey), size=300), rng.integers(grey.shape[1], size=300)] = 0
        picture = Image.fromarray((255 * (grey > 150) if bilevel else grey.clip(0, 255)).astype(np.uint8))
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=70)
        image = pypdfium2.PdfImage.new(scan)
        image.load_jpeg(io.BytesIO(jpeg.getvalue()), inline=True)
        image.set_matrix(pypdfium2.PdfMatrix().scale(*page.get_size()))
        sheet = page if with_text else scan.new_page(*page.get_size())
        sheet.insert_obj(image)
        sheet.gen_content()
    return scan
