"""A plan in pgfplots. One run of LaTeX sets a page for each chart, and the pages are then parted."""

from collections.abc import Iterable

import numpy as np
import pypdfium2 as pdfium

from exchart.synth.chance import often, pick
from exchart.synth.spec import Ruler
from exchart.synth.tools.plan import PERIOD_COLOUR, Job, Plan, Series
from exchart.synth.tools.programs import run

LACKS = {"size-legend", "donut"}
DEVICES = (("pdf", "pdf"),)
PREAMBLE = r"""\documentclass{article}
\usepackage{pgfplots,pgf-pie}
\usepgfplotslibrary{statistics,polar}
\usetikzlibrary{patterns}
\pgfplotsset{compat=1.16}
\hoffset=-1in \voffset=-1in
\newcommand\chart[1]{\setbox0\hbox{\fboxrule=0pt\fbox{#1}}%
\pdfpagewidth=\wd0 \pdfpageheight=\dimexpr\ht0+\dp0\relax \shipout\box0}
\begin{document}"""
ESCAPES = str.maketrans({"&": r"\&", "%": r"\%", "#": r"\#", "$": r"{\char36}", "°": r"$^\circ$", "\n": r"\\"})
MARKERS = ("*", "square*", "triangle*", "diamond*", "o", "square", "triangle", "diamond")
DASHES = ("solid", "dashed", "dotted", "dashdotted", "dash pattern=on 8pt off 3pt")
HATCHES = ("", "north east lines", "crosshatch", "north west lines", "dots")


def draw(jobs: list[Job]) -> None:
    script, text = jobs[0].file.with_name("charts.tex"), "\n".join([PREAMBLE, *map(picture, jobs), r"\end{document}"])
    command = ["pdflatex", "-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode"]
    run(command, script, text, "texlive-pictures")
    with pdfium.PdfDocument(script.with_suffix(".pdf")) as pages:
        for index, job in enumerate(jobs):
            with pdfium.PdfDocument.new() as page:
                page.import_pages(pages, [index])
                page.save(job.file)


def tex(text: str) -> str:
    return f"{{{text.translate(ESCAPES)}}}"


def colour(code: str) -> str:
    return "{{rgb,255:red,{};green,{};blue,{}}}".format(*bytes.fromhex(code[1:]))


def pairs(xs: Iterable[float], ys: Iterable[float]) -> list[str]:
    return [f"({x:.10g},{y:.10g})" for x, y in zip(xs, ys, strict=True)]


def picture(job: Job) -> str:
    plan, style = job.plan, job.plan.style
    family = "cmr" if style.serif else pick(job.rng, ["cmr", "cmss"])
    size = style.font_size
    font = rf"\fontfamily{{{family}}}\fontsize{{{size}}}{{{1.2 * size}}}\selectfont"
    body = pie(job) if plan.kind == "pie" else axes(job)
    return "\n".join([rf"\chart{{{font}\begin{{tikzpicture}}", *body, r"\end{tikzpicture}}"])


def pie(job: Job) -> list[str]:
    plan = job.plan
    names = "legend" if plan.has_legend else "label"
    options = f"text={names}, radius=2.4, rotate={pick(job.rng, [0, 90])}" + ", hide number" * (
        "printed" not in plan.tags
    )
    wedges = ", ".join(f"{one.values[0]}/{tex(one.name)}" for one in plan.series)
    colours = [rf"\definecolor{{wedge{i}}}{{HTML}}{{{one.colour[1:].upper()}}}" for i, one in enumerate(plan.series)]
    return [*colours, rf"\pie[{options}, color={{{','.join(f'wedge{i}' for i in range(len(colours)))}}}]{{{wedges}}}"]


def axis(name: str, ruler: Ruler, title: str) -> list[str]:
    low, high = sorted((ruler.first, ruler.last))
    options = [f"{name}min={low:.10g}", f"{name}max={high:.10g}", f"{name}label={tex(title)}"]
    options += [f"{name}mode=log"] * (ruler.scale == "log") + [f"{name} dir=reverse"] * bool(ruler.first > ruler.last)
    if ruler.ticks:
        options += [f"{name}tick={{{','.join(f'{tick:.10g}' for tick in ruler.ticks)}}}", f"scaled {name} ticks=false"]
        options += [f"{name}ticklabels={{{','.join(map(tex, ruler.labels))}}}"]
    elif name == "x":
        options += ["max space between ticks=55"]
    return options


def legend(job: Job) -> list[str]:
    style = job.plan.style
    below = style.margins[0] - style.legend_height
    place = {
        "right": f"at={{(1,1)}}, xshift={style.margins[1] if job.plan.kind == 'radar' else 8:.0f}pt, anchor=north west",
        "top": f"at={{(0.5,1)}}, yshift={style.font_size * 1.8}pt, anchor=south",
        "bottom": f"at={{(0.5,0)}}, yshift={-below - style.font_size:.0f}pt, anchor=north",
    }.get(style.legend, pick(job.rng, ["at={(0.98,0.98)}", "at={(0.02,0.98)}, anchor=north west"]))
    options = [
        f"legend style={{{place}{', draw=none' * often(job.rng, 0.4)}}}",
        f"legend columns={style.legend_columns}",
    ]
    return options + [f"title style={{yshift={style.legend_height + 8:.0f}pt}}"] * (style.legend == "top")


def axes(job: Job) -> list[str]:
    plan, style, (along, value) = job.plan, job.plan.style, job.plan.xy("x", "y")
    size = ["scale only axis", f"width={style.width}pt", f"height={style.height}pt"]
    options = [*size, f"title={tex(plan.title)}", *legend(job), "legend cell align=left"]
    if plan.kind == "radar":
        spokes = Ruler(0, 360, tuple(plan.series[0].places * 360 / len(plan.categories)), plan.categories)
        options += [*axis("x", spokes, ""), *axis("y", plan.value_axis, "")]
        options += [r"yticklabel style={anchor=north east, rotate=60, font=\tiny, inner sep=1pt}"]
    else:
        options += [*axis(along, plan.along, plan.along_title), *axis(value, plan.value_axis, plan.value_title)]
        size += [
            {"out": "tick align=outside", "in": "tick align=inside", "none": "tickwidth=0, subtickwidth=0"}[style.ticks]
        ]
        options += [size[-1], {"none": "", "values": f"{value}majorgrids", "both": "grid=major"}[style.grid]]
        options += ["axis y line*=left"] if plan.second_axis else [] if style.framed else ["axis lines*=left"]
        options += [f"xticklabel style={{{f'rotate={style.slant}, anchor=east' if style.slant else 'align=center'}}}"]
        options += ["log origin=infty", f"{value}bar stacked" * ("stacked" in plan.tags and plan.kind == "bar")]
    name = "polaraxis" if plan.kind == "radar" else "axis"
    lines = [rf"\begin{{{name}}}[{', '.join(filter(None, options))}]"]
    if plan.period:
        corners = pairs(plan.period, (plan.value_axis.first, plan.value_axis.last))
        lines += [rf"\fill[color={colour(PERIOD_COLOUR)}, opacity=0.7] {' rectangle '.join(corners)};"]
    for one in plan.series:
        lines += [rf"\addlegendimage{{{look(plan, one)}}}"] if one.on_second_axis else marks(plan, one)
        lines += [rf"\addlegendentry{tex(one.name)}"] * plan.has_legend
    lines += [*notes(plan), rf"\end{{{name}}}"]
    if plan.second_axis:
        options = [*size, *axis("x", plan.along, ""), *axis("y", plan.second_axis, plan.series[-1].name)]
        lines += [rf"\begin{{axis}}[{', '.join(options)}, axis y line*=right, hide x axis]"]
        lines += [*marks(plan, plan.series[-1]), r"\end{axis}"]
    return lines


def look(plan: Plan, one: Series) -> str:
    style, own = plan.style, colour(one.colour)
    if one.is_filled:
        hatch = f", postaction={{pattern={HATCHES[one.hatch]}}}" * bool(one.hatch)
        return (
            f"area legend, fill={own}, fill opacity={style.opacity}, draw={'black' if style.outlined else own}{hatch}"
        )
    marker = "none" if one.marker is None else MARKERS[one.marker]
    pen = f"color={own}, line width={style.line_width * 0.7:.2f}pt, {DASHES[one.dash]}, mark={marker}"
    pen += (
        f", mark size={style.marker_size / 2}pt, mark options={{solid, fill opacity={1 if one.sizes is None else 0.6}}}"
    )
    pen += f", fill={own}, fill opacity=0.15" * ("filled" in plan.tags)
    return pen + {"points": ", only marks", "step": ", const plot"}.get(one.shape, "")


def marks(plan: Plan, one: Series) -> list[str]:
    options, value, points = look(plan, one), plan.xy("x", "y")[1], pairs(*plan.xy(one.centres, one.values))
    if one.shape == "box":
        lines: list[str] = []
        for place, (five, outliers) in zip(one.centres, one.boxes, strict=True):
            names = ("lower whisker", "lower quartile", "median", "upper quartile", "upper whisker")
            box = ", ".join(f"{name}={own:.10g}" for name, own in zip(names, five, strict=True))
            box += f", draw position={place:.4f}, box extend={0.8 * one.width:.4f}, draw direction={value}"
            points = pairs(np.zeros(len(outliers)), outliers)
            own = f"{options}, mark=o{', forget plot' * bool(lines)}, boxplot prepared={{{box}}}"
            lines += [rf"\addplot[{own}] coordinates {{{' '.join(points)}}};"]
        return lines
    if plan.kind == "radar":
        points = pairs(one.places * 360 / len(one.places), one.values)
    elif one.shape == "area":
        points = pairs(*one.outline)
    elif one.shape == "bar":
        width = one.width / abs(plan.along.last - plan.along.first) * plan.xy(plan.style.width, plan.style.height)[0]
        options = f"{f'{value}bar, ' * ('stacked' not in plan.tags)}bar width={width:.4f}pt, bar shift=0pt, {options}"
    elif one.sizes is not None:
        points = [f"{point} [{size / 2:.4f}]" for point, size in zip(points, plan.diameters(one), strict=True)]
        options += r", scatter, point meta=explicit symbolic, scatter/@post marker code/.code={}"
        options += r", scatter/@pre marker code/.code={\pgfsetplotmarksize{\pgfplotspointmeta pt}}"
    if one.ends is not None:
        zero = np.zeros_like(one.values)
        down, up = (pairs(*plan.xy(zero, lengths)) for lengths in abs(one.ends - one.values))
        points = [f"{point} -= {low} += {high}" for point, low, high in zip(points, down, up, strict=True)]
        options += f", error bars/.cd, {value} dir=both, {value} explicit" + ", error mark=none" * (
            not plan.style.capped
        )
        options += f", error bar style={{solid, thin{', black' * one.is_filled}}}"
    closed = " -- cycle" * (plan.kind in ("radar", "area"))
    return [rf"\addplot[{options}] coordinates {{{' '.join(points)}}}{closed};"]


def notes(plan: Plan) -> list[str]:
    lines = []
    for stroke in plan.strokes:
        options = f"color={colour(stroke.colour)}, {DASHES[stroke.dash]}{', -stealth' * stroke.is_arrow}"
        lines += [rf"\draw[{options}] {' -- '.join(pairs(*plan.xy(stroke.places, stroke.values)))};"]
    for label in plan.labels:
        options = f"{'right' if label.beside else 'above'}, inner sep=0pt, text={colour(label.colour)}"
        lines += [rf"\node[{options}] at {pairs(*plan.xy([label.place], [label.value]))[0]} {tex(label.text)};"]
    return lines
