"""What a person can do to a chart. Each edit is a function from a chart to the next."""

from collections.abc import Callable
from functools import cache
from typing import Any

from pydantic import ConfigDict, ValidationError, validate_call

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.core.faults import checked
from exchart.core.record import first_fault
from exchart.review.edits import adding, calibration, kinds, marks, names, parts, stacks, status, templates

EDITS: dict[str, Callable[..., Chart]] = {
    edit.__name__: edit
    for edit in (
        *(marks.move, marks.type_value, marks.type_x, marks.confirm, marks.use_measurement),
        *(adding.add, adding.delete, adding.reassign, adding.recategorise, stacks.stack, adding.enter_value),
        *(parts.move_part, parts.add_part, parts.type_part, parts.make_bubble, parts.drop_sizes),
        *(parts.explain_error_bars, parts.drop_error_bars, kinds.draw_series_as),
        *(names.add_series, names.rename_series, names.delete_series, names.merge_series),
        *(names.choose_axis, names.clear),
        *(names.add_category, names.rename_categories, names.delete_category),
        *(calibration.set_axis, calibration.move_line, calibration.drop_break, calibration.drop_second_axis),
        *(calibration.set_rim, calibration.move_centre, calibration.move_spoke),
        *(kinds.set_kind, templates.drop_template, status.accept),
    )
}


def edited(chart: Chart, edit: str, /, **arguments: Any) -> Chart:
    """The chart after one of `EDITS`, with its template and status in step. A refusal raises `InputError`."""
    if edit not in EDITS:
        raise InputError(f"there is no edit called {edit}.")
    try:
        after = _checking(edit)(chart, **arguments)
    except ValidationError as error:
        raise InputError(first_fault(error)) from error
    except IndexError as error:
        raise InputError("the chart has no such mark, series or category.") from error
    except OverflowError as error:
        raise InputError("that lies too far beyond the axis.") from error
    return after if edit == "accept" else finished(chart, after)


def finished(before: Chart, after: Chart) -> Chart:
    if after == before:
        return before
    return status.settled(before, checked(templates.refitted(marks.remeasured(before, after))))


@cache
def _checking(edit: str) -> Callable[..., Chart]:
    return validate_call(config=ConfigDict(allow_inf_nan=False, str_max_length=2000))(EDITS[edit])
