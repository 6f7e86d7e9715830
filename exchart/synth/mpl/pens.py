"""How each series is painted."""

from dataclasses import dataclass

from numpy.random import Generator

from exchart.synth.chance import often, pick
from exchart.synth.mpl.canvas import Paint
from exchart.synth.spec import Colour, Data, Style
from exchart.synth.style import grey, mix

DASHES = ((4, 2), (3, 3), (1, 1.6), (6, 2, 1, 2), (2, 2))
HATCHES = ("//", "\\\\", "xx", "..", "///", "++", "o")


@dataclass(frozen=True)
class Pen:
    colour: Colour
    area: Paint
    line: Paint
    marker: Paint
    shape: str


def open_dashes(rng: Generator, style: Style) -> tuple[float, float]:
    """Gaps as long as the dashes, or longer: wide apart on a thin line, or squares on a thick one."""
    length = pick(rng, [rng.uniform(7, 30) / max(style.line_width, 1), rng.uniform(1.2, 2)], [3, 1])
    return length, length * rng.uniform(0.8, 1.6)


def random_pens(rng: Generator, data: Data, style: Style) -> list[Pen]:
    count = len(style.colours)
    shapes = [pick(rng, "osD^v", [14, 2, 1, 1, 0.4])] * count
    if often(rng, 0.35):
        shapes = [str(shape) for shape in rng.permutation(list("oosDD^^v<>Xx+*Pp"))][:count]
    inside = pick(rng, ["solid", "paper", "none", "pale", "ringed"], [58, 12, 7, 14, 9])
    outline = pick(rng, ["none", "paper", "dark", "own"], [50, 45 if data.kind == "pie" else 9, 14, 14])
    opacity = pick(rng, [1, rng.uniform(0.4, 0.9)], [1, 2 if outline == "own" else 0.15])
    dashed, hatched = often(rng, 0.22 * style.oddity**0.5), data.kind == "bar" and often(rng, 0.05 * style.oddity)
    width, faint = pick(rng, [0.7, 1, 1, 1.5, 2]), rng.uniform(0.35, 0.8)
    patterns, pens = (*DASHES, *[open_dashes(rng, style)] * 3) if style.oddity > 1 else DASHES, []
    for colour, shape in zip(style.colours, shapes, strict=True):
        edge = {"none": None, "paper": style.paper, "dark": grey(0.1), "own": colour}[outline]
        marker = {
            "solid": Paint(colour),
            "paper": Paint(style.panel, colour, min(style.line_width, style.marker_size / 4)),
            "none": Paint(None, colour, width),
            "pale": Paint(colour, colour if outline != "paper" else None, 1, faint),
            "ringed": Paint(colour, edge or mix(colour, grey(0), 0.5), 0.8),
        }[inside]
        pens.append(
            Pen(
                colour,
                Paint(colour, edge, width, opacity, hatch=pick(rng, HATCHES) if hatched else ""),
                Paint(None, colour, style.line_width, dashes=pick(rng, patterns) if dashed and often(rng, 0.6) else ()),
                Paint(None, colour, max(width, 1.2)) if shape in "x+" else marker,
                shape,
            )
        )
    return pens
