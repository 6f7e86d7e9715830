"""Dot plots: groups of dots without bars or boxes, each with or without a mark that sums it up."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from exchart.core.marks import ErrorBar
from exchart.core.record import Floats, Indices
from exchart.reader.interpret.axes.slots import label_places, nearest_of
from exchart.reader.interpret.kinds.dots.averages import Summary, find_summaries
from exchart.reader.interpret.kinds.dots.cloud import Cloud, cloud_of, crowded
from exchart.reader.interpret.kinds.dots.pairs import Links, are_subjects, in_pairs, links_in
from exchart.reader.interpret.looks import Look
from exchart.reader.interpret.names import keys_for
from exchart.reader.interpret.plot import Plot, Solids, Trace, pixel
from exchart.reader.scene import Shape

# With more markers than this, it is a cloud of points.
MOST_DOTS = 20_000
# In steps from label to label: jitter keeps this near to its own.
WIDEST_JITTER = 0.43


@dataclass(frozen=True)
class _Group:
    place: float
    members: Indices
    summary: Summary | None = None


def find_dot_plot(plot: Plot, along: int, markers: list[Trace]) -> tuple[Solids, list[Trace]] | None:
    """A mark for each group, with its samples, and the markers that are something else."""
    side = plot.sides[along]
    if not (plot.sides[1 - along].axis and 2 < sum(len(trace.points) for trace in markers) < MOST_DOTS):
        return None
    cloud = cloud_of(plot, markers, along)
    labels = np.sort(label_places(side, cloud.places)) if side.row else np.array([plot.area.centre[along]])
    pitch = float(np.median(np.diff(labels))) if len(labels) > 1 else plot.area[along + 2] - plot.area[along]
    owners = np.array(nearest_of(cloud.places, labels))
    usual = crowded(cloud, owners)
    usual &= ~cloud.signs if (usual & ~cloud.signs).any() else True
    summaries, parts = find_summaries(cloud, usual, pitch)
    dots = ~parts & (usual | ~cloud.signs)
    groups = _round_summaries(cloud, dots, summaries, labels, pitch)
    borne_out = sum(cloud.bears_out(one.members, one.summary.level) for one in groups if one.summary)
    grouped = sum(len(one.members) for one in groups) / max(dots.sum(), 1)
    summed_up = borne_out > max(0.5 * len(groups), bool(side.axis)) and grouped > (0.8 if side.axis else 0.5)
    if not summed_up and not (usual[dots].sum() > 0.6 * dots.sum() and _keep_to_labels(cloud, dots, labels, pitch)):
        return None
    links = links_in(cloud, owners, WIDEST_JITTER * pitch)
    if _have_error_bars(cloud, dots) or (not summed_up and _are_on_lines(cloud, dots, links, owners)):
        return None
    rest = dots.copy()
    rest[[dot for group in groups for dot in group.members]] = False
    groups += _by_label(cloud, rest, owners, labels)
    plot.claim(shape for group in groups if group.summary for shape in group.summary.shapes)
    plot.claim((*links, *_joining(cloud, groups)))
    if plot.figure.scene.located:
        _doubt_hidden_lines(plot, groups, labels)
    plot.form = plot.form or "dots"
    width = float(np.median([one.summary.width for one in groups if one.summary] or [0.3 * pitch]))
    plot.used_keys.update(keys_for(cloud.traces, plot.keys).values())
    return Solids(along, width, list(_traces(cloud, groups, links))), cloud.without(dots | parts)


def _doubt_hidden_lines(plot: Plot, groups: list[_Group], labels: Floats) -> None:
    """In a picture, dots may hide what the other groups show."""
    summaries = [summary for one in groups if (summary := one.summary) and len(one.members) > 2]
    if len({(one.ends[0] < one.level) + (one.ends[1] > one.level) for one in summaries}) > 1:
        plot.doubt("error bars", "some groups lack an error bar or one of its arms, which their dots may hide")
    places = np.array([one.place for one in groups if one.summary])
    if summaries and len(set(Counter(nearest_of(places, labels)).values())) > 1:
        plot.doubt("marks", "some categories have fewer mean lines than others: dots may hide one")


def _keep_to_labels(cloud: Cloud, dots: np.ndarray, labels: Floats, pitch: float) -> bool:
    """Over numbers, only jitter shows that they are groups: columns of points at exact x stay points."""
    places, side = cloud.places[dots], cloud.plot.sides[cloud.along]
    owners = nearest_of(places, labels)
    off = abs(places - labels[owners]) / pitch
    if not side.axis:
        return bool((off > WIDEST_JITTER).mean() < 0.07 or (len(places) < 40 and off.max() < 0.5))
    counts, jittered = np.bincount(owners, minlength=len(labels)), np.median(off) * pitch > cloud.plot.slack
    return bool(jittered and off.max() < WIDEST_JITTER - 0.1 and counts.min() > 3 and len(places) > 20)


def _are_on_lines(cloud: Cloud, dots: np.ndarray, links: Links, owners: Indices) -> bool:
    """Whether they are the markers of series."""
    plot = cloud.plot
    if len({dot for own in links.values() for dot in own}) > 0.5 * dots.sum() and not are_subjects(links):
        return True
    curves = (one for one in plot.free if not one.closed and len(one.points) > 1.5 * len(set(owners.tolist())) + 4)
    return any(one.size > 0.5 * plot.area.width for one in curves)


def _have_error_bars(cloud: Cloud, dots: np.ndarray) -> bool:
    """Dots that have a stem each are means themselves."""
    plot, along = cloud.plot, cloud.along
    stems = (
        plot.figure.rules[1 - along].at(at[along], plot.slack, at[1 - along], at[1 - along])
        for at in cloud.points[dots][:50]
    )
    own = {rule.shape for rules in stems for rule in rules if rule.shape not in plot.figure.claimed}
    return len(own) > 0.8 * min(dots.sum(), 50)


def _round_summaries(
    cloud: Cloud, dots: np.ndarray, summaries: list[Summary], labels: Floats, pitch: float
) -> list[_Group]:
    """A dot goes to the nearest in its category, and before that to one whose own dots look like it."""
    if not summaries or not dots.any():
        return []
    places = np.array([one.place for one in summaries])
    apart = abs(cloud.places[:, None] - places)
    reach = [min(0.5 * pitch, abs(places - place)[places != place].min(initial=np.inf)) for place in places]
    same = np.equal.outer(nearest_of(cloud.places, labels), nearest_of(places, labels))
    fit = np.array([dots & (one.look is None or cloud.looks == one.look) for one in summaries]).T
    costs = np.where((apart < reach) & (same | (apart < 0.25 * pitch)) & fit, apart, np.inf)
    nearest = np.where(np.isfinite(costs.min(axis=1)), costs.argmin(axis=1), -1)
    looks = [np.bincount(cloud.looks[nearest == index], minlength=1).argmax() for index in range(len(places))]
    alike = costs + pitch * (cloud.looks[:, None] != looks)
    options = [
        [_Group(one.place, np.flatnonzero(owners == index), one) for index, one in enumerate(summaries)]
        for owners in (np.where(nearest < 0, -1, alike.argmin(axis=1)), nearest)
    ]
    best = max(
        options,
        key=lambda own: sum(
            cloud.bears_out(one.members, summary.level) for one, summary in zip(own, summaries, strict=True)
        ),
    )
    return [group for group in best if len(group.members)]


def _by_label(cloud: Cloud, dots: np.ndarray, owners: Indices, labels: Floats) -> Iterator[_Group]:
    """Looks are told apart where the legend names them, or where they stand side by side."""
    plot = cloud.plot
    named = any(len(keys_for(cloud.traces, keys)) > 1 for keys in (plot.keys, *plot.other_keys[:1]))
    for owner in np.unique(owners[dots]).tolist():
        own = np.flatnonzero(dots & (owners == owner))
        parts = sorted(
            (own[cloud.looks[own] == look] for look in np.unique(cloud.looks[own])),
            key=lambda part: cloud.places[part].mean(),
        )
        edges = [edge for part in parts for edge in (cloud.places[part].min(), cloud.places[part].max())]
        beside = min(map(len, parts)) > 2 and edges == sorted(edges) and np.ptp(edges) > cloud.size
        if not (named or beside) and sum(len(part) > 2 for part in parts) > 1:
            plot.doubt("series", "the dots of one category have several looks, and were given as one group")
        for members in parts if named or beside else [own]:
            gaps = np.diff(np.sort(cloud.places[members]))
            if len(gaps) > 7 and gaps[3:-3].max() > max(0.6 * gaps.sum(), 2 * cloud.size):
                plot.doubt("categories", "the dots of one category stand in two groups, and were given as one")
            yield _Group(float(labels[owner] if plot.sides[cloud.along].row else cloud.places[members].mean()), members)


def _joining(cloud: Cloud, groups: list[_Group]) -> Iterator[Shape]:
    """The lines from one group's average to the next."""
    marks = np.array([pixel(cloud.along, one.place, one.summary.level) for one in groups if one.summary])
    for stroke in (one for one in cloud.plot.free if not one.closed and 1 < len(one.points) <= len(marks)):
        if abs(stroke.points[:, None] - marks).max(axis=2).min(axis=1).max() < 2 * cloud.plot.slack:
            yield stroke


def _traces(cloud: Cloud, groups: list[_Group], links: Links) -> Iterator[Trace]:
    along, alike = cloud.along, defaultdict[tuple[Look, bool], list[_Group]](list)
    lined = any(one.summary for one in groups)
    # Dots that each have a look of their own are subjects, and say nothing of their group's series.
    pure = np.mean([np.bincount(cloud.looks[one.members]).max() / len(one.members) for one in groups]) > 0.8
    for group in sorted(groups, key=lambda one: one.place):
        if lined and not group.summary and len(group.members) == 1:
            level = float(cloud.levels[group.members[0]])
            group = replace(group, summary=Summary(group.place, level, 0, (level, level), ()))
        alike[cloud.look_of(group.members if pure else groups[0].members), bool(group.summary)].append(group)
    everywhere = in_pairs([one.members for own in alike.values() for one in own], links)
    for (look, summed_up), own in alike.items():
        pairs = [everywhere.pop(0) for _ in own] if everywhere else in_pairs([one.members for one in own], links)
        members = pairs or [one.members for one in own]
        levels = [one.summary.level if one.summary else float(np.median(cloud.levels[one.members])) for one in own]
        first = cloud.traces[cloud.looks[members[0][0]]]
        name = next(trace.name for trace in cloud.traces if trace.look == look)
        points = np.array([pixel(along, one.place, level) for one, level in zip(own, levels, strict=True)])
        trace = Trace("scatter", look, points, first.order, first.uncertainty, name, paired=bool(pairs))
        if not summed_up and any(cloud.doubted[one].any() for one in members):
            cloud.plot.doubt("marks", "some dots crowd, and may hide others")
        trace.stands_for = "samples" if summed_up else "dots"
        for index, fields in enumerate(cloud.described(list(zip(members, levels, strict=True)))):
            trace.add(index, **fields, **_error_bar(cloud, own[index].summary))
        yield trace


def _error_bar(cloud: Cloud, summary: Summary | None) -> dict[str, ErrorBar]:
    if summary is None:
        return {}
    along, drawn = cloud.along, [abs(end - summary.level) > 0.3 * cloud.plot.slack for end in summary.ends]
    ends = [pixel(along, summary.place, end) if own else None for end, own in zip(summary.ends, drawn, strict=True)]
    low, high = ends if along else ends[::-1]
    return {"x_error" if along else "y_error": ErrorBar(low=low, high=high)} if any(drawn) else {}


def as_dots(trace: Trace) -> Trace:
    """Groups that nothing sums up have their dots for marks."""
    if trace.stands_for != "dots" or trace.categories is None:
        return trace
    own = [(category, trace.more[index]) for index, category in enumerate(trace.categories)]
    dots = [(dot, category, fields["hides_samples"]) for category, fields in own for dot in fields["samples"]]
    more = {index: {"hides_samples": True} for index, (*_, hides) in enumerate(dots) if hides}
    return replace(trace, points=np.array([dot for dot, *_ in dots]), categories=[one for _, one, _ in dots], more=more)
