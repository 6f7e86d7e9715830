"""A legend whose keys differ in kind: markers, lines, both, or patches."""

from collections.abc import Sequence
from dataclasses import replace

from numpy.random import Generator

from exchart.synth.chance import often, pick
from exchart.synth.glyphs import draw_glyph
from exchart.synth.journal.looks import Look
from exchart.synth.journal.panel import Sample
from exchart.synth.mpl.canvas import LINE_SPACING, Box, Canvas, Paint
from exchart.synth.mpl.legend import Legend
from exchart.synth.vocabulary import Vocabulary


class JournalLegend(Legend):
    def __init__(
        self, canvas: Canvas, rng: Generator, names: Sequence[str], samples: Sequence[Sample], words: Vocabulary
    ) -> None:
        super().__init__(canvas, rng, "line", names, [], words)
        self.samples, self.looks = list(samples), list[Look]()
        patches = bool({"area", "box"} & set(samples))
        self.size = canvas.style.font_size * rng.uniform(0.72, 1.05)
        self.key_height = max(self.size * rng.uniform(0.55, 1.1), canvas.style.marker_size * (not patches))
        wide = {"line", "both"} & set(samples) or (patches and often(rng, 0.5))
        self.key_width = self.size * rng.uniform(1.4, 3.6) if wide else self.key_height
        self.pitch = max(self.size * rng.uniform(1.05, 1.6), self.key_height + 2)
        self.pitch += self.size * LINE_SPACING * max(name.count("\n") for name in names)
        self.spots, self.whiskered = pick(rng, [(0.5,), (0, 1), (0, 0.5, 1), (1,)], [14, 1, 0.5, 1]), often(rng, 0.1)
        # A key may be a small box plot, or an error bar that lies on its side.
        self.miniature = often(rng, 0.5 if "box" in samples else 0.1)
        self.gap *= pick(rng, [1, 1.8], [4, 1])
        self.least_space, self.frame_width = 0.15, canvas.style.line_width * rng.uniform(0.5, 1.5)
        if often(rng, 0.3):
            # After its name, each key has room for a line, so a lone marker may stand nearer to the next name.
            self.names_first, self.gap = 1, self.size * rng.uniform(0.3, 0.9)
            self.key_width = self.size * rng.uniform(1.8, 3.6)
        self.places, self.width, self.height = self.arrange(canvas.style.legend in ("top", "bottom"))

    def draw_key(self, group: int, box: Box) -> None:
        canvas, look, sample, (x, y) = self.canvas, self.looks[group], self.samples[group], box.centre
        if canvas.style.panel != canvas.style.paper:
            canvas.polygon(
                Box(box.left - 1, y - self.pitch / 2.2, box.right + 1, y + self.pitch / 2.2).corners,
                Paint(canvas.style.panel),
            )
        if sample == "box" and self.miniature:
            pen = Paint(None, look.area.edge or canvas.style.ink, look.area.width)
            canvas.line([(x, y - self.pitch * 0.42), (x, y + self.pitch * 0.42)], pen)
            canvas.polygon(
                Box(box.left, y - self.pitch / 4, box.right, y + self.pitch / 4).corners,
                replace(look.area, edge=pen.edge),
            )
            canvas.line([(box.left, y), (box.right, y)], pen)
        elif sample in ("area", "box"):
            canvas.polygon(box.corners, look.area)
        for end in (box.left, box.right) if sample == "both" and self.miniature else ():
            canvas.line([(end, y - self.size / 4), (end, y + self.size / 4)], replace(look.line, dashes=()))
        if sample in ("line", "both"):
            canvas.line([(box.left, y), (box.right, y)], look.line)
        if sample in ("marker", "both"):
            if self.whiskered:
                canvas.line([(x, y - self.pitch * 0.45), (x, y + self.pitch * 0.45)], replace(look.line, dashes=()))
            for share in self.spots if sample == "both" else (0.5,):
                draw_glyph(canvas, (box.left + share * box.width, y), look.glyph)
