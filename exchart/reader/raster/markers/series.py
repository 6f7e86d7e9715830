"""Which series the markers form: the legend's, or groups of one shape, fill, size and colour."""

from collections.abc import Sequence

import numpy as np

from exchart.core.record import Floats
from exchart.core.words import Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.raster.appearance import groups_of, marker_looks, settled, unlikeness
from exchart.reader.raster.legend import Key, legend_of
from exchart.reader.raster.markers.detection import CLEAR
from exchart.reader.raster.markers.glyph_search import KEYED, SURVEYED, on_glyphs
from exchart.reader.raster.markers.glyphs import FILL, INK, LOOK, Glyphs, chances_of, together
from exchart.reader.raster.markers.grouping import DISTINCT, TIGHT, by_columns, natural_groups, shaded_by_size
from exchart.reader.raster.markers.occlusion import neighbours
from exchart.reader.raster.network.channels import EMBEDDING
from exchart.reader.raster.network.layout import Layout

# Of the ink's colour, in which black is 2 from white, of its tint, and of the size's logarithm.
INK_WEIGHT, TINT_WEIGHT, SIZE_WEIGHT = 1.5, 0.6, 3.0
# So many markers that stand free show every series.
PLENTY = 60


def series_among(
    layout: Layout, words: Sequence[Word], markers: Glyphs, count: int = 0, any_size: bool = False
) -> tuple[list[str], Floats]:
    """The series' names, and how unlike each of them each marker is. `count` is how many there are, if it is known."""
    size, looks = float(np.median(markers.sizes[:SURVEYED])), looks_of(layout, markers, any_size)
    sure = markers.chances >= min(CLEAR, 0.8 * markers.chances.max())
    free = np.bincount(neighbours(markers.centres, size)[0], minlength=len(markers)) == 0
    # Markers in a crowd look like each other, and not like their series.
    sure &= free | ((sure & free).sum() < PLENTY)
    clear = looks[sure]
    if count:
        groups = groups_of(clear, count, reach=2 * TIGHT)
    else:
        groups = by_columns(markers[sure], clear, natural_groups(clear), layout.kind == "line")
    keys, glyphs = marked_keys(layout, legend_of(layout, words), size, len(groups))
    if not keys:
        if any_size and not count and shaded_by_size(markers.sizes[sure], unlikeness(clear, groups).argmin(axis=1)):
            return [""], np.zeros((len(markers), 1))
        return [""] * len(groups), unlikeness(looks, groups)
    if len(keys) < count:
        centres = groups
    elif glyphs is None:
        centres = groups_of(clear, len(keys), reach=2 * TIGHT)
    else:
        centres = keyed_groups(clear, looks_of(layout, glyphs, any_size))
    if not count and len(groups) > len(centres):
        # A legend may lack a series, or have been read in part. A lone key's look has then settled between the series.
        centres = groups[unlikeness(centres, groups).argmin(axis=1)] if len(centres) == 1 else centres
        centres = settled(clear, np.vstack([centres, groups[unlikeness(groups, centres).min(axis=1) > 2 * DISTINCT]]))
    unlike = unlikeness(looks, centres)
    if glyphs is None:
        named = pair_up(colours_apart(layout, keys, markers, unlike))
    else:
        named = pair_up(key_costs(looks_of(layout, glyphs, any_size), centres))
    order = [*named.values(), *(index for index in range(len(centres)) if index not in named.values())]
    return [keys[key].name for key in named] + [""] * (len(order) - len(named)), unlike[:, order]


def looks_of(layout: Layout, glyphs: Glyphs, any_size: bool = False) -> Floats:
    if any_size:
        # Bubbles are often translucent, or shaded by their size, so their hue counts most.
        ink = glyphs.traits[:, INK]
        hues = ink / (np.linalg.norm(ink, axis=1, keepdims=True) + 0.1)
        return np.hstack([1.5 * chances_of(glyphs.traits[:, FILL]), 4 * hues, 0.8 * ink])
    sizes = SIZE_WEIGHT * np.log(glyphs.sizes)
    # The network is less sure of a thin rim's hue than the picture is.
    tints = TINT_WEIGHT * marker_looks(layout, glyphs.centres)[:, EMBEDDING:-3]
    return np.column_stack([glyphs.traits[:, LOOK], INK_WEIGHT * glyphs.traits[:, INK], tints, sizes])


def key_costs(keys: Floats, centres: Floats) -> Floats:
    """Keys may all be larger or darker than their markers."""
    shift = (centres.mean(axis=0) - keys.mean(axis=0)) * (len(keys) == len(centres))
    return np.asarray(np.sqrt(unlikeness(keys + shift, centres)))


def marked_keys(layout: Layout, keys: list[Key], size: float, groups: int) -> tuple[list[Key], Glyphs | None]:
    """The keys that stand for markers, and their glyphs unless so many groups need the patches of colour too."""
    # A doubtful glyph, such as a dot of a dotted line, counts only if there are groups enough.
    for least in (KEYED, KEYED / 3):
        moved, glyphs = on_glyphs(layout, keys, size, least)
        marked = [key for key, own in zip(moved, glyphs, strict=True) if len(own)]
        if len(marked) >= min(groups, len(keys)):
            break
    keys = moved
    patches = [key for key, own in zip(keys, glyphs, strict=True) if not len(own) and not is_stroke(layout, key)]
    if patches and len(marked) < groups:
        return [key for key in keys if key in marked or key in patches], None
    return marked, together([own for key, own in zip(keys, glyphs, strict=True) if key in marked])


def is_stroke(layout: Layout, key: Key) -> bool:
    """Whether a key is only a line, as that of a fit is."""
    offsets = np.dstack(np.meshgrid(np.linspace(-0.8, 0.8, 17), np.linspace(-0.55, 0.55, 23))) * key.size
    colours = layout.colours(offsets + key.at)
    ink = np.linalg.norm(colours - np.median(colours[[0, -1]], axis=(0, 1)), axis=2)
    return bool((ink.max(axis=1) > 0.5 * ink.max()).mean() < 0.3)


def colours_apart(layout: Layout, keys: list[Key], markers: Glyphs, unlike: Floats) -> Floats:
    """How unlike each series each key is, by colour and by the main network's embedding."""
    typical = np.argsort(unlike, axis=0)[:3].T
    own = np.median(marker_looks(layout, markers.centres[typical.ravel()]).reshape(*typical.shape, -1), axis=1)
    return np.sqrt(unlikeness(marker_looks(layout, np.array([key.at for key in keys])), own))


def keyed_groups(looks: Floats, keys: Floats) -> Floats:
    """Keys lead to the right groups unless they look unlike their markers, and then the markers alone group better."""
    keys = np.column_stack([keys[:, :-1], keys[:, -1] - np.median(keys[:, -1]) + np.median(looks[:, -1])])

    def misfit(centres: Floats) -> float:
        apart = key_costs(keys, centres)
        to_keys = np.mean([apart[pair] for pair in pair_up(apart).items()])
        return float(np.sqrt(unlikeness(looks, centres).min(axis=1)).mean() + 0.5 * to_keys)

    options = (settled(looks, keys), groups_of(looks, len(keys), reach=2 * TIGHT))
    return min((centres for centres in options if len(centres) == len(keys)), key=misfit)
