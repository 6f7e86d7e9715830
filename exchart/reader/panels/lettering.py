"""The letters and headings that name a figure's panels."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exchart.core.numbers import parse_multiplier
from exchart.core.words import TICKS, Role, Word
from exchart.reader.panels.plots import Panel, gap, plot_areas, strip_of
from exchart.reader.raster.network.layout import Layout
from exchart.reader.raster.ocr.text import read_text

ALONE = re.compile(r"[(\[（]? ?([A-Za-z]) ?[)\]）.:]?")
OPENING = re.compile(r"[(\[（]?([A-Za-z])[)\]）.:] ")
# In its heights: how wide a letter in brackets is, and how far it stands over or under its plot's top.
WIDEST, FARTHEST = 3, 3.5


def with_letters(layout: Layout, threads: int) -> Layout:
    """Each lone letter at a plot's top left, or in brackets, has that role and its text, whatever it was taken for."""
    plots = plot_areas(layout)

    def lettered(word: Word) -> Word:
        if word.role == Role.MULTIPLIER and not any(parse_multiplier(one.text) for one in read(layout, word, threads)):
            word = replace(word, role=Role.OTHER)
        if word.width > WIDEST * word.height or word.role in (Role.LEGEND, Role.VALUE, Role.SERIES):
            return word
        offsets = (np.array([plot[0] for plot in plots]) - word.centre) / word.height
        if word.role in TICKS:
            # Over the top label of a y axis, or in the gap where the x labels of the panel above would be.
            likely = ((offsets[:, 1] > 0.6) & (abs(offsets) < FARTHEST).all(axis=1)).any()
        else:
            near = word.role == Role.LETTER and min(gap(plot, word.centre) for plot in plots) < 1.5 * word.height
            likely = near or (abs(offsets) < (2 * FARTHEST, FARTHEST)).all(axis=1).any()
        if not likely and word.role in TICKS:
            return word
        found = ALONE.fullmatch(text_in(layout, replace(word, angle=0), threads))
        if found and (len(found[0]) > 1 or (likely and word.role != Role.X_TICK)):
            return replace(word, role=Role.LETTER, text=found[1])
        return word

    return replace(layout, words=tuple(map(lettered, layout.words)))


def letter_of(layout: Layout, panel: Panel, threads: int) -> str:
    """The one nearest to its top left corner, or else that which opens its title."""
    alone = sorted(panel.own(Role.LETTER), key=lambda word: (not word.text, *abs(word.centre - panel.plot[0])[::-1]))
    if alone and alone[0].text:
        return alone[0].text
    titles = (OPENING.match(text_in(layout, word, threads)) for word in panel.own(Role.LETTER, Role.TITLE))
    return next((found[1] for found in titles if found), "")


def lone_letter(layout: Layout, threads: int) -> str:
    """That of a picture's only chart, which may have been cropped from a larger figure."""
    if len(plots := plot_areas(layout)) != 1:
        return ""
    # A level y title, such as `n`, stands by the axis's middle, and a letter by its top.
    own = (
        word for word in layout.words if word.role not in TICKS and word.centre[1] < plots[0][0, 1] + 2 * word.height
    )
    lettered = with_letters(replace(layout, words=tuple(own)), threads)
    return letter_of(lettered, Panel(plots[0], lettered.words), threads)


def heading_of(layout: Layout, panel: Panel, panels: Sequence[Panel], threads: int) -> str:
    """A facet's name: the strip over it or over its column, and the one at the end of its row."""
    names = []
    for along in (0, 1):
        in_line = [one for one in panels if one.lines_up(panel, along) and strip_of(one, along)]
        if strip_of(panel, along) or len(in_line) == 1:
            lines = strip_of(panel, along) or strip_of(in_line[0], along)
            # A strip at the right reads downwards.
            lines = (
                [replace(word, angle=np.pi / 2, width=word.width + word.height / 2) for word in lines]
                if along
                else lines
            )
            names.append(" ".join(text_in(layout, word, threads) for word in lines))
    return ", ".join(filter(None, names))


def text_in(layout: Layout, word: Word, threads: int) -> str:
    return "".join(one.text for one in read(layout, replace(word, role=Role.TITLE), threads))


def read(layout: Layout, word: Word, threads: int) -> tuple[Word, ...]:
    return read_text(replace(layout, words=(word,)), threads)
