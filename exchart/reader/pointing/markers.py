"""All markers of a picture that look like one of them."""

from dataclasses import replace

import numpy as np

from exchart.core.chart import Kind, Mark, Series
from exchart.core.record import Floats, Point, point
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.pointing.found import Found, markers_along
from exchart.reader.pointing.fused import fused_markers
from exchart.reader.pointing.seen import Seen
from exchart.reader.polylines import distances, distances_to
from exchart.reader.raster.appearance import groups_of, settled, unlikeness
from exchart.reader.raster.error_bars.ends import with_error_bars
from exchart.reader.raster.markers.candidates import seen_candidates, with_hidden
from exchart.reader.raster.markers.detection import CLEAR, LIKELY, NEARLY, STRANGE, in_plot
from exchart.reader.raster.markers.glyph_search import SCALES, SURE, of_any_size
from exchart.reader.raster.markers.glyphs import Glyphs, together
from exchart.reader.raster.markers.grouping import DISTINCT, TIGHT, gap, natural_groups
from exchart.reader.raster.markers.series import key_costs, looks_of, marked_keys
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.maps import sample
from exchart.reader.raster.tracing import Tracing
from exchart.reader.scene import box_of

# Two halves of a group are parted from this `gap`. The reader by itself asks for 1, but nobody has pointed for it.
PARTED = 0.7
# Of a marker's size: within this, two are one.
SAME_PLACE = 0.3
# Pixels: on a line, a marker no larger than this is one of its bends.
BEND = 3.5
# So many lone markers give the shape of their series.
_MODELS = 15
# So many markers are a cloud, in which this share of a true series stands alone.
_CLOUD, _LONE = 40, 0.15
FUSED = "the marker runs together with others, and was placed by its outline"


def glyph_at(seen: Seen, at: Point, reach: float, is_key: bool = False) -> Glyphs | None:
    """Close up, a bend or a dash of a line may pass for a marker, so on a line the main network must agree."""
    near = of_any_size(seen.layout, np.array([at]), SCALES[:5])
    near = together([seen.markers[seen.markers.chances > LIKELY], near[near.chances > NEARLY]])
    apart = distances(at, near.centres)[0] / (near.sizes / 2 + reach / 2)
    for index in np.argsort(apart - near.chances)[: (apart < 1).sum()]:
        centre, chance = point(near.centres[index]), near.chances[index]
        alone = chance > CLEAR and seen.heat_near(Heat.LINE, centre) < 0.4
        if apart[index] < 1 and (is_key or alone or seen.heat_near(Heat.MARKER, centre) > 0.1):
            return near[index : index + 1]
    return None


def markers_like(seen: Seen, glyph: Glyphs, is_key: bool = False, fused: bool = True) -> Found | None:
    """Also `fused` ones, if asked. A key, which may be larger or smaller than its markers, is none of them."""
    layout, known, pointed_at = seen.layout, seen.markers, glyph
    usual = np.median(known.sizes[known.chances > LIKELY].tolist() or glyph.sizes)
    glyph = replace(glyph, sizes=np.array([usual])) if is_key else glyph
    size, seed = float(glyph.sizes[0]), looks_of(layout, glyph)
    found = _with_missed(seen, seed, size, glyph[:0] if is_key else glyph)
    if not (found.chances > LIKELY).any():
        return None
    looks = looks_of(layout, found)
    centres, own = _groups(looks[found.chances >= min(CLEAR, found.chances.max())], seed, is_key)
    _, candidates = seen_candidates(layout, found, [""] * len(centres), unlikeness(looks, centres), more_series=False)
    if not is_key:
        pointed = int(distances(glyph.centres, found.centres).argmin())
        candidates[pointed] = replace(candidates[pointed], series=own, doubt="")
    kept = [one for one in with_hidden(layout, found[found.chances > LIKELY], candidates) if one.chance > LIKELY]
    marks = [[Mark(at=point(one.at), doubt=one.doubt) for one in kept if one.series == i] for i in range(len(centres))]
    if fused and layout.kind in ("scatter", "line") and size > BEND:
        marks[own] += _fused(seen, pointed_at, marks, own, found[found.chances > LIKELY])
    if not marks[own]:
        return None
    return _found(seen, [marks[own], *marks[:own], *marks[own + 1 :]], size, _name(seen, centres, own, size))


def _fused(seen: Seen, pointed: Glyphs, marks: list[list[Mark]], own: int, found: Glyphs) -> list[Mark]:
    """Further ones of that series, shaped as those that stand alone, or else as the one that was pointed at."""
    members = [distances(found.centres, [one.at for one in some]).min(axis=1, initial=np.inf) < 1 for some in marks]
    alone = (distances(found.centres, found.centres) < 1.2 * found.sizes).sum(axis=1) == 1
    if not (crowded := [*found.centres[~alone], *(one.at for one in marks[own] if one.doubt)]):
        return []
    # In a cloud, a look that is hardly ever seen alone is that of markers that overlap.
    least = _LONE if len(marks[own]) > _CLOUD else 0
    known = found[np.any([members[own], *(one for one in members if (one & alone).sum() >= least * one.sum())], axis=0)]
    models = found[members[own] & alone][:_MODELS]
    centres = fused_markers(seen, models if len(models) > 2 else pointed, known, box_of(np.array(crowded)))
    centres = centres[distances(centres, [mark.at for mark in marks[own]]).min(axis=1, initial=np.inf) > 1.5]
    return [Mark(at=point(at), doubt=FUSED) for at in centres]


def markers_on(seen: Seen, line: Floats, reach: float) -> Found | None:
    """Those of the commonest look along a line, if it runs through markers."""
    likely = seen.markers[(seen.markers.chances > LIKELY) & (seen.markers.sizes > BEND)]
    if not len(near := markers_along(line, likely.centres, reach)):
        return None
    looks = looks_of(seen.layout, likely)
    alike = np.exp(-unlikeness(looks[near], looks) / TIGHT)
    on = alike @ np.exp(-((2 * distances_to(line, likely.centres) / reach) ** 2))
    # Where two series run together, the stroke means the one that it never leaves.
    typical = int((on * np.sqrt(on / alike.sum(axis=1))).argmax())
    if not (found := markers_like(seen, likely[near[typical : typical + 1]], fused=False)):
        return None
    gaps = distances_to(line, np.array([mark.at for mark in found.series.marks]))
    marks = tuple(mark for mark, apart in zip(found.series.marks, gaps, strict=True) if apart < reach)
    marks = without_false_x_ends(marks, seen.layout.horizontal)
    return replace(found, series=found.series.but(marks=marks)) if len(marks) > 2 else None


def markers_under(seen: Seen, line: Floats, reach: float) -> Found:
    """Of any look, with those that the reader passed over."""
    likely = seen.markers[(seen.markers.chances > LIKELY) & (seen.markers.sizes > BEND)]
    size = float(np.median(likely.sizes)) if len(likely) else seen.layout.em
    slack, more = SAME_PLACE * size + 1, seen.glyphs(size)
    every = together([likely, more[more.chances > CLEAR]])
    kept: list[Point] = []
    for at in every.centres[distances_to(line, every.centres) < reach]:
        if all(np.hypot(*(at - one)) > slack for one in kept):
            kept.append(point(at))
    return Found(Series(marks=tuple(Mark(at=at) for at in kept), kind="scatter"), slack)


def _with_missed(seen: Seen, seed: Floats, size: float, pointed: Glyphs) -> Glyphs:
    """The reader's markers, and the glyphs that it passed over though they look like the seed. Likeliest first."""
    layout, known, more = seen.layout, seen.markers, seen.glyphs(size)
    more = more[(more.chances > NEARLY) & in_plot(layout, seen.keys, more.centres)]
    # From afar, a row of dots that touch looks like a word.
    more = more[(sample(layout.heat[Heat.TEXT], more.centres) < 0.5) | (more.chances > SURE)]
    if len(more):
        more = more[unlikeness(looks_of(layout, more), seed)[:, 0] < DISTINCT * np.where(more.chances > CLEAR, 1, 0.5)]
    likely = known[known.chances > LIKELY]
    for new in (more, pointed):
        unknown = distances(new.centres, likely.centres).min(axis=1, initial=np.inf) > SAME_PLACE * size + 1
        likely = together([likely, replace(new, chances=new.chances.clip(1.2 * LIKELY))[unknown]])
    return likely[np.argsort(-likely.chances, kind="stable")]


def _groups(looks: Floats, seed: Floats, is_key: bool) -> tuple[Floats, int]:
    """The typical look of each series, and which is the seed's."""
    centres = natural_groups(looks)
    apart = unlikeness(seed, centres)[0]
    if apart.min() > STRANGE and not is_key:
        return settled(looks, np.vstack([centres, seed])), len(centres)
    members = looks[unlikeness(looks, centres).argmin(axis=1) == apart.argmin()]
    if len(members) > 3 and len(halves := groups_of(members, 2, reach=2 * TIGHT)) == 2:
        sides = unlikeness(members, halves).argmin(axis=1)
        if gap(members[sides == 0], members[sides == 1]) > PARTED:
            centres = np.vstack([np.delete(centres, apart.argmin(), axis=0), halves])
    return centres, int(unlikeness(seed, centres).argmin())


def _name(seen: Seen, centres: Floats, own: int, size: float) -> str:
    keys, glyphs = marked_keys(seen.layout, seen.keys, size, len(centres)) if seen.keys else ([], None)
    if not keys or glyphs is None:
        return ""
    named = pair_up(key_costs(looks_of(seen.layout, glyphs), centres))
    return next((keys[key].name for key, centre in named.items() if centre == own), "")


def _found(seen: Seen, marks: list[list[Mark]], size: float, name: str) -> Found:
    """The first of these series. The others help to tell whose error bars are whose."""
    kind: Kind = "line" if seen.layout.kind == "line" else "scatter"
    series = tuple(Series(marks=tuple(sorted(some, key=lambda mark: mark.at[0]))) for some in marks if some)
    tracing = with_error_bars(seen.layout, Tracing(kind, series, marker=size), (0, 1))
    own = without_false_x_ends(tracing.series[0].marks, seen.layout.horizontal)
    return Found(tracing.series[0].but(name=name, marks=own, kind="scatter"), SAME_PLACE * size + 1)


def without_false_x_ends(marks: tuple[Mark, ...], horizontal: bool) -> tuple[Mark, ...]:
    """Unless most markers have them on both sides, they are pieces of the lines between the markers."""
    arms = 1 if horizontal else 2
    whole = [bar for mark in marks if (bar := mark.x_error) and bool(bar.low) + bool(bar.high) >= arms]
    return marks if 2 * len(whole) >= len(marks) else tuple(mark.but(x_error=None) for mark in marks)
