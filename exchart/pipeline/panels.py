"""A figure's panels as pictures of their own."""

from exchart.core.record import Move, Pixels
from exchart.reader.cutouts import cut_out, legends_of
from exchart.reader.figure import letter_of
from exchart.reader.locate import locate
from exchart.reader.panels import gap, panels_of


def panel_pictures(pixels: Pixels, threads: int) -> list[tuple[Pixels, Move, str]]:
    """Each with the way back to the figure's pixels, and its letter. None for a picture that is no chart."""
    layout = locate(pixels, threads)
    panels = panels_of(layout, threads)
    if len(panels) < 2:
        return [(pixels, Move.of(), "")] * bool(layout.kind or layout.unread)
    pictures = []
    for panel in panels:
        legend = min(legends_of(layout), key=lambda names: gap(panel.plot, names[0].centre), default=[])
        pictures.append((*cut_out(layout, panel, panels, legend), letter_of(layout, panel, threads)))
    return pictures
