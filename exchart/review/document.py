"""A saved chart that is open for editing. The file is the truth: nothing is shown that is not in it."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from exchart.core.chart import Chart
from exchart.core.errors import InputError
from exchart.pipeline.batch.jobs import digest
from exchart.pipeline.output.corrections import catch_up, save_correction, update_summary
from exchart.pipeline.output.folder import OutputFolder, read_receipt
from exchart.pipeline.output.saved import Saved
from exchart.review.edits import Edited, Step, applied
from exchart.review.edits.categories import one_mark_a_cell
from exchart.review.edits.dots import gathered
from exchart.review.edits.kinds import type_of
from exchart.review.edits.status import with_codes

_UNDO_STEPS = 500
# Charts share their folder's summary, so they are written one at a time.
WRITING = threading.RLock()


class ConflictError(Exception):
    """An edit was made on a state of the chart that has since been replaced."""


@dataclass(frozen=True)
class State:
    chart: Chart
    # The hash of the file, which an edit names to say what it was made on.
    revision: str
    can_undo: bool = False
    can_redo: bool = False
    # Files that were edited by hand and stood in the way of the last save, where they are now.
    set_aside: tuple[Path, ...] = ()
    # What the last edit changed besides the values that it named.
    also: tuple[str, ...] = ()
    # What the last gesture did, to which series, and whether it gave a name.
    told: str = ""
    pointed: int | None = None
    named: bool = False


class _Undone(NamedTuple):
    """The chart on the far side of a step of the history."""

    chart: Chart
    # The step only changed the type.
    retyped: bool


class Document:
    def __init__(self, path: Path, folder_at: Callable[[Path], OutputFolder]) -> None:
        self.path = path
        # As it was last seen; None until the chart is opened.
        self.known: State | None = None
        self._folder_at = folder_at
        self._lock = threading.RLock()
        self._past: deque[_Undone] = deque(maxlen=_UNDO_STEPS)
        self._future: list[_Undone] = []

    def state(self) -> State:
        with self._lock:
            revision = digest(self.path)
            if self.known is None or self.known.revision != revision:
                [chart] = Saved(self.path, "chart").charts()
                self._past.clear()
                self._future.clear()
                receipt = read_receipt(self.path.parent, self.path.stem)
                # An untouched chart has nothing to catch up, and must not wait while another is being saved.
                if receipt and (receipt.by_hand or chart.reviewed):
                    # A folder that cannot be written shows when there is an edit to save.
                    with WRITING, suppress(OSError):
                        catch_up(folder := self._folder_at(self.path.parent), self.path.stem, chart)
                        update_summary(folder, self.path.stem)
                self.known = State(one_mark_a_cell(with_codes(chart)), digest(self.path))
            return self.known

    def edit(self, revision: str, steps: Sequence[Step]) -> State:
        """As one step of the history."""
        with self._lock:
            result, retyped = applied(self.at(revision), steps), [step.edit for step in steps] == ["set_kind"]
            if retyped and (left := self._left_as(result.chart)):
                result = Edited(left)
            return replace(self.change(revision, lambda _: result.chart, retyped), also=result.also)

    def change(self, revision: str, edit: Callable[[Chart], Chart], retyped: bool = False) -> State:
        with self._lock:
            before = self.at(revision)
            if (after := one_mark_a_cell(edit(before))) != before:
                # Tracing takes seconds, in which another program may have saved the chart.
                self.at(revision)
                set_aside = self._save(after, before)
                self._past.append(_Undone(before, retyped))
                self._future.clear()
                return self._saved(after, set_aside)
            return self.state()

    def step(self, revision: str, forward: bool) -> State:
        """Undo, or redo."""
        with self._lock:
            before = self.at(revision)
            source, target = (self._future, self._past) if forward else (self._past, self._future)
            if not source:
                raise InputError(f"there is nothing to {'redo' if forward else 'undo'}.")
            set_aside = self._save(source[-1].chart, before)
            target.append(source[-1]._replace(chart=before))
            return self._saved(source.pop().chart, set_aside)

    def _left_as(self, wanted: Chart) -> Chart | None:
        """The chart as it was when it last had that type, if no marks have been worked on since."""
        later = self.state().chart
        if type_of(later) == type_of(wanted):
            return None
        for chart, retyped in reversed(self._past):
            if not retyped and (_has_marks(later) or _has_marks(chart)):
                return None
            if type_of(chart) == type_of(wanted):
                return chart
            later = chart
        return None

    def at(self, revision: str) -> Chart:
        """Raises `ConflictError` if the chart has changed since."""
        if (state := self.state()).revision != revision:
            raise ConflictError
        return state.chart

    def _save(self, chart: Chart, before: Chart) -> list[Path]:
        with WRITING:
            folder = self._folder_at(self.path.parent)
            return save_correction(folder, self.path.stem, gathered(chart), gathered(before))

    def _saved(self, chart: Chart, set_aside: list[Path]) -> State:
        self.known = State(chart, digest(self.path), bool(self._past), bool(self._future))
        return replace(self.known, set_aside=tuple(set_aside))


def _has_marks(chart: Chart) -> bool:
    return any(series.marks for series in chart.series)
