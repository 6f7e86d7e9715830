"""Scripts that draw a case in a random style with ggplot2 or gnuplot, neither of which the generator uses."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cases import GREYS, PALETTES, QUANTITIES, X_TITLES, Case, Layer
from numpy.random import Generator

DAY = 86_400


@dataclass(frozen=True)
class Style:
    size: tuple[int, int]
    font: str
    zoom: float
    grey: bool
    fills: tuple[str, ...]
    inks: tuple[str, ...]
    capped: bool
    outlined: bool
    # Of the x, y and second y axes.
    titles: tuple[str, ...]
    dates: str


def style_of(case: Case, rng: Generator) -> Style:
    width, grey, colours = int(rng.integers(600, 1300)), rng.random() < 0.4, PALETTES[rng.integers(len(PALETTES))]
    titles = [layer.name for layer in case.layers] if case.layers[-1].second else [str(rng.choice(QUANTITIES)), ""]
    x_title = "" if case.categories or case.x_scale == "date" else str(rng.choice(X_TITLES))
    # Every format has the year, without which a date cannot be known.
    formats = ["%Y-%m-%d", "%d %b %Y"] if np.ptp(case.layers[0].x) < 200 else ["%Y-%m-%d", "%b %Y", "%Y-%m"]
    return Style(
        size=(width, int(width * rng.uniform(0.62, 0.82))),
        font=str(rng.choice(["Liberation Sans", "Liberation Serif", "DejaVu Sans", "Carlito"])),
        zoom=width / rng.uniform(560, 760),
        grey=grey,
        fills=GREYS[int(len(case.layers) < 3 and rng.random() < 0.5) :] if grey else colours,
        inks=("#000000",) * 3 if grey else colours,
        capped=rng.random() < 0.7,
        outlined=grey or rng.random() < 0.5,
        titles=(x_title, *titles),
        dates=str(rng.choice(formats)),
    )


def vector(values: object) -> str:
    return "c(" + ",".join(map(repr, np.asarray(values).tolist())) + ")"


def ggplot_script(case: Case, file: Path, rng: Generator) -> str:
    style, names = style_of(case, rng), [layer.name or "value" for layer in case.layers]
    # ggplot2 draws a second axis as a multiple of the first.
    factor = case.layers[-1].y.max() / case.layers[0].y.max() * rng.uniform(0.9, 1.4) if case.layers[-1].second else 1
    parts = ["ggplot(mapping=aes(x=x, y=y))"]
    for layer, name in zip(case.layers, names, strict=True):
        parts += ggplot_layers(case, layer, name, style, factor if layer.second else 1)
    shapes = rng.permutation([16, 17, 15, 1, 2])[:3]
    for aesthetic, values in (("fill", style.fills), ("colour", style.inks), ("shape", shapes)):
        named = ",".join(f"{name!r}={value!r}" for name, value in zip(names, np.asarray(values).tolist(), strict=False))
        if any(f"{aesthetic}=s" in part for part in parts):
            parts.append(f"scale_{aesthetic}_manual(NULL, values=c({named}))")
    # Powers are labelled only where there are enough whole ones.
    spans = (np.ptp(np.log10([getattr(one, axis) for one in case.layers])) for axis in case.log_axes)
    powers = "scales::label_log(), breaks=10^(-9:9)" if min(spans, default=0) > 2.5 else "waiver()"
    labels = rng.choice(["waiver()", powers, "scales::label_number(drop0trailing=TRUE, big.mark=',')"])
    logarithmic = f"log10(labels={labels}, guide={rng.choice(['waiver()', 'guide_axis_logticks()'])})"
    second = f"sec.axis=sec_axis(~.*{factor}, name={style.titles[2]!r})" if case.layers[-1].second else ""
    parts.append(f"scale_y_{logarithmic}" if case.y_scale == "log" else f"scale_y_continuous({second})")
    if case.categories:
        breaks = vector(range(len(case.categories)))
        parts.append(f"scale_x_continuous(breaks={breaks}, labels={vector(case.categories)}, minor_breaks=NULL)")
    elif case.x_scale == "date":
        guide = rng.choice(["check.overlap=TRUE", "angle=30", "angle=45"])
        parts.append(f"scale_x_date(date_labels={style.dates!r}, guide=guide_axis({guide}))")
    elif case.x_scale == "log":
        parts.append(f"scale_x_{logarithmic}")
    theme = rng.choice(["classic", "classic", "bw", "grey", "minimal", "light"])
    legend = str(rng.choice(["right", "top", "bottom"])) if len(names) > 1 else "none"
    parts += ["coord_flip()"] * case.horizontal + [
        f"labs(x={style.titles[0]!r}, y={style.titles[1]!r})",
        f"theme_{theme}(base_size=13, base_family={style.font!r})",
        f"theme(legend.position={legend!r}, plot.margin=margin(10, 30, 8, 8))",
    ]
    device = f"ragg::agg_png({str(file)!r}, {style.size[0]}, {style.size[1]}, res={96 * style.zoom})"
    return f"{device}\nprint({' + '.join(parts)})\ninvisible(dev.off())\n"


def ggplot_layers(case: Case, layer: Layer, name: str, style: Style, factor: float) -> list[str]:
    x = f"as.Date({vector(layer.x)}, origin='1970-01-01')" if case.x_scale == "date" else vector(layer.x + layer.dodge)
    more = "".join(f", {key}={vector(values)}" for key, values in ({"low": layer.y} | layer.more).items())
    data = f"data=data.frame(s={name!r}, x={x}, y={vector(layer.y / factor)}{more})"
    ink = "colour='black'" if layer.mark in ("bar", "box") else f"colour={ink_of(case, layer, style)!r}"
    cap = style.capped * (0.4 * layer.width or 0.03 * np.ptp(layer.x))
    parts = []
    if layer.mark == "bar":
        parts.append(f"geom_col(aes(fill=s), {data}, width={layer.width}{', colour=1' * style.outlined})")
    if "high" in layer.more:
        parts.append(f"geom_errorbar(aes(ymin=low, ymax=high), {data}, width={cap}, {ink})")
    if "x_high" in layer.more:
        cap = style.capped * 0.035 * max(one.y.max() for one in case.layers)
        parts.append(f"geom_errorbar(aes(xmin=x_low, xmax=x_high), {data}, width={cap}, orientation='y', {ink})")
    if layer.mark == "box":
        statistics = "y=NULL, ymin=low, lower=q1, middle=y, upper=q3, ymax=high, group=x, fill=s"
        parts.append(
            f"geom_boxplot(aes({statistics}), {data}, stat='identity', width={layer.width}, position='identity')"
        )
    if len(layer.outliers):
        places, values = layer.outliers.T
        parts.append(f"geom_point(data=data.frame(x={vector(places + layer.dodge)}, y={vector(values)}))")
    if layer.mark in ("line", "both"):
        dashes = 2 if style.grey and layer is not case.layers[0] and case.layers[0].mark != "bar" else 1
        parts.append(f"geom_line(aes(colour=s), {data}, linetype={dashes}, linewidth=0.7)")
    if layer.mark in ("points", "both"):
        parts.append(f"geom_point(aes(colour=s, shape=s), {data}, size=2.6)")
    return parts


def ink_of(case: Case, layer: Layer, style: Style) -> str:
    return next(ink for ink, other in zip(style.inks, case.layers, strict=False) if other is layer)


def gnuplot_script(case: Case, file: Path, rng: Generator) -> str:
    """gnuplot has no horizontal bars or boxes, so its charts are all upright."""
    style, xs = style_of(case, rng), np.concatenate([layer.x for layer in case.layers])
    size, zoom = "{},{}".format(*style.size), style.zoom
    lines = [
        "reset",
        f"set terminal pngcairo size {size} font '{style.font},11' fontscale {zoom} lw {zoom} dl {zoom}",
        f"set output '{file}'; set pointsize {1.2 * zoom}; set errorbars {1.5 * zoom * style.capped} front",
        # Or else an error bar paints a disc of paper over the marker that was drawn before it.
        "set pointintervalbox 0.001",
        f"set xlabel '{style.titles[0]}'; set ylabel '{style.titles[1]}'",
        f"set key {rng.choice(['outside right top', 'above', 'below height 1'])} {rng.choice(['', 'reverse Left'])}",
        str(rng.choice(["", "set grid", "set border 11; set tics out nomirror", "set tics out"])),
    ]
    if case.categories:
        ticks = ", ".join(f"'{name}' {index}" for index, name in enumerate(case.categories))
        lines.append(f"set xtics ({ticks}); set xrange [-0.6:{len(case.categories) - 0.4}]")
    elif case.x_scale == "date":
        lines.append(f"set xdata time; set timefmt '%s'; set format x '{style.dates}'")
        lines.append(f"set xtics rotate by {rng.choice([30, 45, 90])} right")
    elif case.x_scale == "linear":
        lines.append(f"set xrange [{xs.min() - 0.12 * np.ptp(xs)}:{xs.max() + 0.12 * np.ptp(xs)}]")
    for axis in case.log_axes:
        lines.append(f"set logscale {axis}; set format {axis} '{rng.choice(['%h', '%g', '10^{%L}'])}'")
    if case.layers[0].mark == "bar":
        lines.append(f"set yrange [{int(case.y_scale == 'log')}:*]")
    if case.layers[-1].second:
        lines.append(f"set ytics nomirror; set y2tics; set y2label '{style.titles[2]}'")
    shapes, hatched, plots = rng.permutation([7, 9, 5, 6, 4]), style.grey and rng.random() < 0.5, []
    for index, layer in enumerate(case.layers):
        ends = {"low": layer.y, "high": layer.y, "x_low": layer.x, "x_high": layer.x, "q1": layer.y, "q3": layer.y}
        x = layer.x * DAY if case.x_scale == "date" else layer.x + layer.dodge
        blocks = {"d": np.column_stack([x, layer.y, *(ends | layer.more).values()])}
        for name, rows in (blocks | {"o": np.add(layer.outliers, (layer.dodge, 0))}).items():
            lines += [f"${name}{index} << END", *(" ".join(f"{cell:.12g}" for cell in row) for row in rows), "END"]
        fill = f"pattern {(1, 4, 0)[index]} lc 'black'" if hatched else f"solid border -1 lc '{style.fills[index]}'"
        plots += gnuplot_layers(layer, index, style, fill, shapes[index])
    return "\n".join([*lines, "plot " + ", ".join(plots), "unset output\n"])


def gnuplot_layers(layer: Layer, index: int, style: Style, fill: str, shape: int) -> list[str]:
    data, title = f"$d{index} using", f"title '{layer.name}'"
    if layer.mark == "box":
        caps = "whiskerbars 0.5" * style.capped
        return [
            f"{data} 1:7:3:4:8:({layer.width}) with candlesticks {caps} fs {fill} {title}",
            f"{data} 1:2:2:2:2:({layer.width}) with candlesticks lc 'black' lw 2 notitle",
            *[f"$o{index} using 1:2 with points pt 6 ps {style.zoom} lc 'black' notitle"] * bool(len(layer.outliers)),
        ]
    ink = "black" if layer.mark == "bar" else style.inks[index]
    if layer.mark == "bar":
        fill = fill if style.outlined else fill.replace("border -1", "noborder")
        plots = [f"{data} 1:2:({layer.width}) with boxes fs {fill} {title}"]
    else:
        way = {"points": "points", "line": "lines", "both": "linespoints"}[layer.mark]
        marker, dashes = f"pt {shape}" * (layer.mark != "line"), 1 + index * style.grey
        plots = [f"{data} 1:2 axes x1y{1 + layer.second} with {way} {marker} dt {dashes} lw 1.5 lc '{ink}' {title}"]
    if "high" in layer.more:
        columns = "5:6:3:4 with xyerrorbars" if "x_high" in layer.more else "3:4 with yerrorbars"
        plots.append(f"{data} 1:2:{columns} pt -1 lc '{ink}' notitle")
    return plots
