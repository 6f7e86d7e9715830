"""The vector front end: from the paths and letters of a PDF or an SVG to a scene."""

from collections.abc import Callable

from exchart.core.record import Pixels
from exchart.formats.pdf.artwork import Artwork
from exchart.reader.scene import Scene
from exchart.reader.vector.censoring import letter_ticks
from exchart.reader.vector.chains import chained, with_legs_joined
from exchart.reader.vector.contours import contours_of
from exchart.reader.vector.dashes import with_dashed_paths, with_dashes_joined
from exchart.reader.vector.expanded import as_strokes
from exchart.reader.vector.fills import with_covers, with_outlines, with_picture_fills, with_strips_as_fills
from exchart.reader.vector.hatches import with_hatches, with_textures
from exchart.reader.vector.markers import font_markers, with_compound_markers
from exchart.reader.vector.mixed_text import as_lines
from exchart.reader.vector.outlined_text import outlined_texts
from exchart.reader.vector.pictured_text import pictured_texts
from exchart.reader.vector.typeset_text import typeset_texts


def scene_of(artwork: Artwork, pixels: Callable[[], Pixels], threads: int = 0) -> Scene:
    """`pixels` draws the figure, which only gradients, colour bars and fonts that do not name their letters need."""
    zoom = artwork.zoom
    glyphs, letters = font_markers(artwork)
    shapes = contours_of(artwork.paths, zoom)
    ticks, letters = letter_ticks(artwork, letters, shapes)
    texts, shapes = typeset_texts(letters, shapes, pixels, threads)
    outlined, shapes = outlined_texts(with_dashed_paths(shapes, zoom), zoom, threads)
    outlined += pictured_texts(artwork, shapes, [*texts, *outlined], pixels, threads)
    texts, shapes = as_lines(texts, outlined, shapes)
    shapes = with_compound_markers(as_strokes(with_textures(shapes, zoom), zoom), zoom)
    shapes, pictures = with_picture_fills(with_strips_as_fills(shapes), artwork.pictures, pixels)
    shapes = with_dashes_joined(with_hatches(with_outlines(chained(with_legs_joined(shapes, zoom), zoom)), zoom), zoom)
    shapes = sorted([*shapes, *ticks, *with_compound_markers(glyphs, zoom)], key=lambda shape: shape.order)
    texts = sorted(texts, key=lambda text: text.order)
    return Scene(artwork.size, texts, with_covers(shapes, zoom), pictures, painted=pixels)
