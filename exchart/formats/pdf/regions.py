"""From the ink that is neither prose nor caption to the figures: each with all its panels, labels and legends."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from exchart.core.record import Floats
from exchart.core.rects import Rect, around
from exchart.formats.pdf.captions import Caption
from exchart.formats.pdf.ink import GRID, bounds, groups, inside, joined, shapes_among

# Points. Blots this near are one thing; columns of text are further apart.
_CLOSE = 8
# How far a label or a legend lies from its chart, a panel from the next, and a caption from its figure, at most.
_LABEL_GAP, _PANEL_GAP, CAPTION_GAP = 22, 60, 70
# A taller block of text over or under a chart is a listing, a table or a set of equations.
_TALLEST_LABEL = 45
# Boxes of text and of drawings overlap by this much on a page that was scanned askew.
_SLACK = 5
_SMALLEST = 60, 40
# Prose covers no more than this share of a figure's box.
_MOST_PROSE = 0.3
# The share of a page of text, from its top, in which nothing belongs to a figure unless it touches one.
_RUNNING_HEAD = 0.075


@dataclass(frozen=True)
class Region:
    rect: Rect
    drawings: int = 0
    rules: int = 0
    caption: Caption | None = None

    def joined(self, other: "Region") -> "Region":
        counts = self.drawings + other.drawings, self.rules + other.rules
        return Region(around((self.rect, other.rect)), *counts, self.caption or other.caption)


def regions_in(blots: Floats, page: Rect, prose: Sequence[Rect], captions: Sequence[Caption]) -> list[Region]:
    """In reading order."""
    # A ligature may cut the first words of a caption off, which then pass for one of their own.
    captions = [one for one in captions if not any(_is_part(one.rect, other.rect) for other in captions)]
    walls = [*_trimmed(prose, blots), *(part.rect for caption in captions for part in caption.parts)]
    clusters = _clusters(_clear_of(_without_head_rule(blots, page) if prose else blots, walls), page)
    regions = _with_rules_joined([one for one in clusters if not _runs_round(one.rect, prose)], walls)
    for table in (caption for caption in captions if not caption.of_figure):
        near = [one for one in regions if table.rect.gap(one.rect) < _LABEL_GAP and _across(table.rect, one.rect) > 0]
        if near:
            regions.remove(own := min(near, key=lambda one: table.rect.gap(one.rect) + 10 * (not one.rules)))
            walls.append(own.rect)
    cores = [region for region in regions if region.drawings or region.rules >= GRID]
    head = _RUNNING_HEAD * max(page) * bool(walls)
    # A page that was turned for its figure has its running head at the right.
    body = page._replace(top=head, right=page.right - head * (page.width > page.height))
    labels = [region for region in regions if region not in cores and region.rect.gap(body) < 0]
    for caption in (one for one in captions if one.of_figure):
        cores += _ruled_figure(caption.rect, labels, cores, walls)
    figures = _merged(_captioned(cores, walls, [caption for caption in captions if caption.of_figure]), walls)
    figures = [
        _with_labels(figure, labels, [*walls, *(other.rect for other in figures if other is not figure)])
        for figure in figures
        if figure.drawings or figure.caption
    ]
    return _in_reading_order([_with_margin(figure, walls, page) for figure in figures if _is_figure(figure, page)])


def _trimmed(prose: Sequence[Rect], blots: Floats) -> list[Rect]:
    """A line of text may have run together with the markers or labels of the chart in the next column."""
    walls = list(prose)
    for drawing in map(Rect._make, blots[(blots[:, 2:] - blots[:, :2]).min(axis=1) > _SMALLEST[1]].tolist()):
        met = [index for index, wall in enumerate(walls) if wall.gap(drawing) < 0]
        if all(_across(walls[index], drawing) < 0.25 * min(walls[index].width, drawing.width) for index in met):
            for index in met:
                left = walls[index].centre[0] < drawing.centre[0]
                walls[index] = walls[index]._replace(**{"right": drawing.left} if left else {"left": drawing.right})
    return walls


def _clear_of(blots: Floats, walls: Sequence[Rect]) -> Floats:
    """Without the text itself, and without the frames, shading and watermarks that run around or across it."""
    for wall in walls:
        overlap = np.minimum(blots[:, 2:], wall[2:]) - np.maximum(blots[:, :2], wall[:2])
        blots = blots[~(inside(blots, wall.grown(2)) | (overlap > _SLACK).all(axis=1))]
    return blots


def _without_head_rule(blots: Floats, page: Rect) -> Floats:
    """The rule under a running head may all but touch a figure at the top of a column."""
    left, top, right, bottom = blots.T
    return blots[(right - left < 0.6 * page.width) | (bottom - top > _SLACK) | (bottom > _RUNNING_HEAD * max(page))]


def _clusters(blots: Floats, page: Rect) -> list[Region]:
    labels = joined(blots + np.array([-1, -1, 1, 1]) * (_CLOSE - 1) / 2, page, 1)
    return [Region(bounds(rects), *shapes_among(rects)) for rects in groups(blots, labels)]


def _runs_round(rect: Rect, prose: Sequence[Rect]) -> bool:
    """As the bars do that adorn the margins of a page, and meet in its corner."""
    return sum(rect.share_in(paragraph) for paragraph in prose) > _MOST_PROSE


def _with_rules_joined(regions: list[Region], walls: Sequence[Rect]) -> list[Region]:
    """The rules of one table, and the lines of one grid, end alike however far they are apart."""
    done = [region for region in regions if not region.rules]
    for region in sorted((region for region in regions if region.rules), key=lambda region: region.rect.top):
        for other in done:
            both = other.joined(region)
            alike = other.rules and _across(other.rect, region.rect) > 0.7 * both.rect.width
            bare = not (other.drawings and region.drawings) and other.rect.gap(region.rect) < _PANEL_GAP
            if alike and bare and _is_free(both.rect, walls):
                done.remove(other)
                region = both
                break
        done.append(region)
    return done


def _ruled_figure(
    caption: Rect, blots: Sequence[Region], cores: Sequence[Region], walls: Sequence[Rect]
) -> list[Region]:
    """A forest plot is only rules, specks and text. It is what stands over a caption that has no drawing near it."""
    if any(core.rect.gap(caption) < 2 * CAPTION_GAP for core in cores):
        return []
    own: list[Region] = []
    for blot in sorted((one for one in blots if one.rect.bottom < caption.top), key=lambda one: -one.rect.bottom):
        so_far = around([one.rect for one in own]) if own else caption
        near = so_far.top - blot.rect.bottom < (_LABEL_GAP if own else CAPTION_GAP)
        if near and _is_free(around([blot.rect, *(one.rect for one in own)]), walls):
            own.append(blot)
    return [Region(around([one.rect for one in own]), drawings=1)] if any(one.rules for one in own) else []


def _captioned(cores: list[Region], walls: Sequence[Rect], captions: Sequence[Caption]) -> list[Region]:
    """Captions stand under their figures, unless more of this page's stand over theirs. The rest stand beside."""
    by_rect = {part.rect: caption for caption in captions for part in caption.parts}

    def facing(rect: Rect, down: bool) -> Caption | None:
        ahead = (wall for wall in walls if _across(wall, rect) > 0 and (wall.centre[1] > rect.centre[1]) == down)
        return by_rect.get(min(ahead, key=rect.gap, default=rect))

    under, over = ([facing(core.rect, down) for core in cores] for down in (True, False))
    first, second = (over, under) if len({*over, None}) > len({*under, None}) else (under, over)
    own = [one or (None if other in first else other) for one, other in zip(first, second, strict=True)]
    for caption in (caption for caption in captions if caption not in own):
        gaps = [(caption.rect.gap(core.rect), i) for i, core in enumerate(cores) if not own[i]]
        if gaps and min(gaps)[0] < CAPTION_GAP:
            own[min(gaps)[1]] = caption
    return [replace(core, caption=caption) for core, caption in zip(cores, own, strict=True)]


def _merged(cores: list[Region], walls: Sequence[Rect]) -> list[Region]:
    """The nearest are joined first, unless they have different captions or text lies between them."""
    owners, regions = list(range(len(cores))), dict(enumerate(cores))
    pairs = ((cores[i].rect.gap(cores[j].rect), i, j) for i, j in combinations(range(len(cores)), 2))
    for _, i, j in sorted(pair for pair in pairs if pair[0] < 2 * _PANEL_GAP):
        if (i := owners[i]) == (j := owners[j]):
            continue
        one, other = regions[i], regions[j]
        same = one.caption is other.caption is not None
        near = not (one.caption and other.caption) and one.rect.gap(other.rect) < _PANEL_GAP
        if (same or near) and _is_free(one.joined(other).rect, walls):
            regions[i] = one.joined(regions.pop(j))
            owners = [i if owner == j else owner for owner in owners]
    return list(regions.values())


def _with_labels(figure: Region, labels: Sequence[Region], walls: Sequence[Rect]) -> Region:
    """Tick labels, then the axes' titles, then a legend."""
    rect = figure.rect
    walls = [wall for wall in walls if wall.gap(rect) > -_SLACK]
    for _ in range(3):
        so_far = rect
        for label in (label.rect for label in labels if label.rect.gap(so_far) < 2 * _LABEL_GAP):
            common, reach = label.common(so_far), label.common(so_far.grown(2 * _LABEL_GAP))
            beside = common.height > 0 and reach.height == label.height
            # Whatever stands between a figure and its caption is the figure's, however tall it is.
            own = figure.caption and around((so_far, figure.caption.rect)).holds(label)
            stacked = reach.width == label.width and (label.height < _TALLEST_LABEL or own)
            # Without an axis line, tick labels may stand well to the left of the first mark.
            near = label.gap(so_far) < _LABEL_GAP or (label.right < so_far.left and label.width < _TALLEST_LABEL)
            if near and (beside or stacked) and _is_free(around((rect, label)), walls):
                rect = around((rect, label))
    return replace(figure, rect=rect)


def _is_figure(figure: Region, page: Rect) -> bool:
    """And not a journal's emblem, or a bracket in an equation."""
    rect = figure.rect
    in_margin = rect.bottom < 0.15 * page.height or rect.top > 0.88 * page.height
    return rect.width > _SMALLEST[0] and rect.height > _SMALLEST[1] and bool(figure.caption or not in_margin)


def _with_margin(figure: Region, walls: Sequence[Rect], page: Rect) -> Region:
    left, top, right, bottom = rect = figure.rect
    grown = rect.grown(_CLOSE - 2).common(page)
    for wall in (wall for wall in walls if wall.gap(grown) < 1):
        if _across(wall, rect) > wall.common(rect).height:
            cut = {"top": min(wall.bottom + 1, top)} if wall.top < top else {"bottom": max(wall.top - 1, bottom)}
        else:
            cut = {"left": min(wall.right + 1, left)} if wall.left < left else {"right": max(wall.left - 1, right)}
        grown = grown.common(grown._replace(**cut))
    return replace(figure, rect=grown)


def _in_reading_order(figures: list[Region]) -> list[Region]:
    """Down each column in turn, between the figures that span both."""
    if len(figures) < 2:
        return figures
    for start, end in ((0, 2), (1, 3)):
        figures = sorted(figures, key=lambda figure: figure.rect[start])
        for count in range(1, len(figures)):
            if max(figure.rect[end] for figure in figures[:count]) < figures[count].rect[start] + 2 * _CLOSE:
                return _in_reading_order(figures[:count]) + _in_reading_order(figures[count:])
    return figures


def _is_part(rect: Rect, other: Rect) -> bool:
    return other.grown(1).holds(rect) and rect.width < other.width


def _across(one: Rect, other: Rect) -> float:
    return one.common(other).width


def _is_free(rect: Rect, walls: Sequence[Rect]) -> bool:
    return all(rect.gap(wall) > -_SLACK for wall in walls)
