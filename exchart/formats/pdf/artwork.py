"""A figure's own share of its page's paths, letters and pictures, in the pixels of the figure's picture."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from exchart.core.rects import Rect
from exchart.formats.pdf.objects import Embedded, Paths, Setting
from exchart.formats.pdf.page import Letter, Page
from exchart.formats.pdf.repeats import with_repeats


@dataclass(frozen=True)
class Artwork:
    size: tuple[int, int]
    # Pixels to a point.
    zoom: float
    paths: Paths
    letters: list[Letter]
    # Every run of text. The letters lack those that lie on others like them, as markers from a font may.
    settings: list[Setting]
    pictures: list[Embedded]


def artwork_in(page: Page, rect: Rect, size: tuple[int, int]) -> Artwork:
    zoom, objects, paths = size[0] / rect.width, page.objects, page.objects.paths

    @cache
    def placed(box: Rect) -> Rect:
        return Rect(*((side - start) * zoom for side, start in zip(box, rect[:2] * 2, strict=True)))

    def meets(box: Rect) -> bool:
        return box.left < rect.right and box.right > rect.left and box.top < rect.bottom and box.bottom > rect.top

    boxes, counts = paths.boxes, np.diff(paths.starts, append=len(paths.points))
    own = (boxes[:, :2] <= rect[2:]).all(axis=1) & (boxes[:, 2:] >= rect[:2]).all(axis=1)
    indices, kept = np.flatnonzero(own).tolist(), np.repeat(own, counts)
    styles = {style: style.scaled(zoom) for style in set(paths.styles)}
    cut = Paths(
        (paths.points[kept] - rect[:2]) * zoom,
        paths.kinds[kept],
        paths.closes[kept],
        np.cumsum(counts[own]) - counts[own],
        paths.orders[own],
        (paths.origins[own] - rect[:2]) * zoom,
        [styles[paths.styles[index]] for index in indices],
        [placed(paths.clips[index]) for index in indices],
        paths.rounding[own] * zoom,
    )
    letters = [
        one._replace(
            rect=placed(one.rect),
            origin=placed(Rect(*one.origin * 2))[:2],
            size=one.size * zoom,
            advance=one.advance * zoom,
        )
        for one in with_repeats(page, [letter for letter in page.letters if letter.drawn and meets(letter.rect)])
    ]
    settings = [one for one in objects.settings.values() if one.drawn and meets(one.rect)]
    pictures = [one for one in objects.pictures if meets(one.rect.common(one.clip))]
    return Artwork(
        size,
        zoom,
        cut,
        letters,
        [one._replace(rect=placed(one.rect), clip=placed(one.clip)) for one in settings],
        [one._replace(rect=placed(one.rect), clip=placed(one.clip)) for one in pictures],
    )
