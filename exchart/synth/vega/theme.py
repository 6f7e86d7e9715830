"""Vega's own look, varied, in the style's colours and font."""

import numpy as np

from exchart.synth.spec import Colour, Style
from exchart.synth.vega.channels import Json
from exchart.synth.vega.lettering import css_family


def css(colour: Colour) -> str:
    return "#" + "".join(f"{round(255 * part):02x}" for part in colour)


def random_config(style: Style, framed: bool, rng: np.random.Generator) -> Json:
    ink, size = css(style.ink), style.font_size
    weight = str(rng.choice(["bold", "normal"], p=[0.65, 0.35]))
    titles = {"titleColor": ink, "titleFontSize": size * rng.uniform(1, 1.2), "titleFontWeight": weight}
    # A limit of 0 is none: no label is cut short.
    text = {"labelColor": ink, "labelFontSize": size, "labelLimit": 0, "titleLimit": 0, **titles}
    axis = _axis(style, rng) | text
    return {
        "font": css_family(style.font),
        "view": {
            "fill": css(style.panel) if framed else None,
            "stroke": css(style.grid) if framed and rng.random() < 0.55 else None,
        },
        "axis": axis,
        "axisBand": {"tickOffset": axis["tickOffset"]},
        "axisX": {"domain": bool(rng.random() < 0.8), "tickOpacity": int(rng.random() < 0.75)},
        "axisY": {"domain": bool(rng.random() < 0.65), "tickOpacity": int(rng.random() < 0.7)},
        "legend": {
            **text,
            "symbolSize": (size * rng.uniform(0.75, 1.15)) ** 2,
            "symbolLimit": 0,
            "rowPadding": int(rng.integers(2, 8)),
            "columnPadding": int(rng.integers(10, 20)),
            "offset": int(rng.integers(8, 20)),
        },
        "title": {
            "color": ink,
            "fontSize": size * rng.uniform(1.15, 1.5),
            "fontWeight": weight,
            "anchor": str(rng.choice(["middle", "start"])),
            "offset": int(rng.integers(4, 16)),
        },
        "text": {"fontSize": size * rng.uniform(0.85, 1)},
    }


def _axis(style: Style, rng: np.random.Generator) -> Json:
    # Left alone, Vega rounds ticks and then shifts them by half a pixel, but not marks, so that the two disagree by
    # up to a pixel. Crisp ticks here go to the nearest pixel's centre; the others are exact.
    crisp = bool(rng.random() < 0.6)
    strength = rng.choice([0.47, rng.uniform(0.4, 1)])
    red, green, blue = strength * np.array(style.ink) + (1 - strength) * np.array(style.paper)
    stroke, width = css((red, green, blue)), 1 if crisp else rng.uniform(1, 1.8)
    return {
        "translate": 0.5 if crisp else 0,
        "tickOffset": -0.5 if crisp else 0,
        "tickRound": crisp,
        "tickColor": stroke,
        "tickWidth": width,
        "tickSize": 5 if rng.random() < 0.5 else int(rng.integers(3, 8)),
        "domainColor": stroke,
        "domainWidth": width,
        "gridColor": css(style.grid),
        "gridDash": [[], [4, 3], [1, 2]][rng.choice(3, p=[0.8, 0.12, 0.08])],
        # Large labels of the two axes would otherwise meet at the corner.
        "labelPadding": max(int(rng.integers(2, 6)), round(style.font_size / 2) - 3),
        "labelOverlap": False,
        "titlePadding": int(rng.integers(4, 12)),
    }
