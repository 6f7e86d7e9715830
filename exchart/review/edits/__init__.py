"""What a person can do to a chart. Each edit is a function from a chart to the next.

Two laws hold for them all. Only the values that an edit names change, or else its result tells of the others. And a
typed value is the one that the table then has, or it is refused.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from pydantic import ConfigDict, ValidationError, validate_call

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.faults import checked
from exchart.core.record import first_fault
from exchart.review.edits import (
    adding,
    calibration,
    extras,
    kinds,
    marks,
    names,
    parts,
    scale_bars,
    series,
    stacks,
    status,
    templates,
)
from exchart.review.edits.asides import folded, unfolded, without_orphans
from exchart.review.edits.doubts import with_shares_checked
from exchart.review.edits.effects import Effect, Followed, effects, followed, sentences, unfollowed
from exchart.review.edits.scope import named_by
from exchart.review.edits.spots import Spot, spots_of
from exchart.review.edits.turning import with_angles

EDITS: dict[str, Callable[..., Chart]] = {
    edit.__name__: edit
    for edit in (
        *(stacks.move, marks.type_value, marks.type_x, marks.confirm, marks.use_measurement),
        *(adding.add, adding.delete, adding.reassign, adding.recategorise, stacks.stack, adding.enter_value),
        *(parts.move_part, parts.add_part, parts.type_part, parts.make_bubble, parts.drop_sizes),
        *(parts.explain_error_bars, parts.drop_error_bars, kinds.draw_series_as),
        *(names.add_series, names.rename_series, names.delete_series, names.merge_series),
        *(names.choose_axis, names.clear, names.set_letter, names.drop_exclusions, extras.add_sample),
        *(series.keep_only, series.make_fit, series.make_data, series.sample_evenly, series.drop_ends),
        *(series.drop_samples, series.type_counts, scale_bars.set_scale_bar, scale_bars.set_zero),
        *(names.add_category, names.rename_categories, names.number_categories, names.delete_category),
        *(calibration.set_axis, calibration.move_line, calibration.drop_break, calibration.drop_second_axis),
        *(calibration.set_rim, calibration.move_centre, calibration.move_spoke, calibration.drop_perspective),
        *(kinds.set_kind, templates.drop_template),
    )
}


VERDICTS = {"accept": status.accept, "reopen": status.reopen, "dismiss": status.dismiss}
MOST_STEPS = 5000


class Step(NamedTuple):
    edit: str
    arguments: dict[str, Any] = {}  # noqa: RUF012


@dataclass(frozen=True)
class Edited:
    chart: Chart
    # What changed besides the named values, and the same in a few sentences.
    effects: tuple[Effect, ...] = ()
    also: tuple[str, ...] = ()


class RefusedStepError(InputError):
    """`index` says which of the steps it was."""

    def __init__(self, cause: str, index: int) -> None:
        super().__init__(cause)
        self.index = index


def edited(chart: Chart, edit: str, /, **arguments: Any) -> Chart:
    """The chart after one of `EDITS` or `VERDICTS`. A refusal raises `InputError`."""
    return applied(chart, [Step(edit, arguments)]).chart


def applied(chart: Chart, steps: Sequence[Step]) -> Edited:
    """All of the steps or none, with the template and the status in step. Their spots are those of this chart."""
    if len(steps) > MOST_STEPS:
        raise InputError(f"no more than {MOST_STEPS:,} cells can be changed at once.")
    if len(steps) == 1 and steps[0].edit in VERDICTS:
        return Edited(VERDICTS[steps[0].edit](chart))
    after = start = followed(chart := unfolded(chart))
    named: set[tuple[Spot, str]] = set()
    for index, (edit, arguments) in sorted(enumerate(steps), key=lambda one: _turn(one[1])):
        with _refusing(index):
            before, after = after, _checking(edit)(after, **arguments)
        named.update(_named(before, edit, arguments))
    after = finished(start, without_orphans(after))
    found = tuple(effects(start, after, named))
    return Edited(folded(unfollowed(after, chart, start)), found, tuple(sentences(chart, found)))


def finished(before: Chart, after: Chart) -> Chart:
    if after == before:
        return before
    after = with_shares_checked(before, marks.remeasured(before, with_angles(before, after)))
    return status.settled(checked(templates.refitted(after)))


def _turn(step: Step) -> tuple[int, int]:
    """Rows are there before their values, and values before their parts. Marks go last, from the end of their list."""
    match step:
        case "enter_value", {"text": str(text), "spot": [_, int(key)]} if not text.strip():
            return 3, -key
    return {"enter_value": 1, "type_value": 1, "type_x": 1, "type_part": 2}.get(step.edit, 0), 0


def _named(chart: Chart, edit: str, arguments: dict[str, Any]) -> Iterator[tuple[Spot, str]]:
    """By the spots that the marks had at first."""
    marks = dict(spots_of(chart))
    for spots, fields in named_by(chart, edit, arguments):
        for mark in map(marks.get, spots):
            yield from ((mark.was, field) for field in fields if isinstance(mark, Followed))


@contextmanager
def _refusing(index: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise RefusedStepError(first_fault(error), index) from error
    except IndexError as error:
        raise RefusedStepError("the chart has no such mark, series or category.", index) from error
    except OverflowError as error:
        raise RefusedStepError("that lies too far beyond the axis.", index) from error
    except InputError as error:
        raise RefusedStepError(str(error), index) from error


@cache
def _checking(edit: str) -> Callable[..., Chart]:
    if edit not in EDITS:
        raise InputError(f"there is no edit called {edit}.")
    return validate_call(config=ConfigDict(allow_inf_nan=False, str_max_length=2000))(EDITS[edit])
