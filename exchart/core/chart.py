"""The one type in the middle: the generator's truth, the reader's result and the saved document."""

from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from pydantic import PrivateAttr

from exchart.core.atomic import write_atomically
from exchart.core.document import chart_json, parsed, read_json
from exchart.core.layouts import table_of
from exchart.core.long_layout import long_table
from exchart.core.marks import Box, ErrorBar, Mark, Origin, Stated
from exchart.core.notebook import chart_html
from exchart.core.plotted import FORMAT_VERSION, Form, Plotted, Status
from exchart.core.record import Pixels
from exchart.core.series import AtRisk, Guide, Kind, Series
from exchart.core.source import Source
from exchart.core.table import Table

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = [
    "FORMAT_VERSION",
    "AtRisk",
    "Box",
    "Chart",
    "ErrorBar",
    "Form",
    "Guide",
    "Kind",
    "Mark",
    "Origin",
    "Series",
    "Source",
    "Stated",
    "Status",
]


@dataclass(frozen=True)
class _Held:
    """The picture that a chart was read from, as a file's bytes or as pixels. It is neither saved nor compared."""

    picture: bytes | Pixels | None = field(default=None, compare=False, repr=False)


class Chart(Plotted):
    """One panel, with its tables, its overlay and its document."""

    _held: _Held = PrivateAttr(_Held())

    @property
    def table(self) -> Table:
        """The filled template, a grid, points, boxes or bins. A failed chart raises `InputError` with its reasons."""
        return self._described(table_of(self))

    @property
    def table_with_error_bars(self) -> Table:
        """The same, with columns for the ends of the error bars."""
        return self._described(table_of(self, error_bars=True))

    @property
    def long_table(self) -> Table:
        """A row per value, with the same columns for every kind of chart."""
        return self._described(long_table([self]))

    def _described(self, table: Table) -> Table:
        own = {name: getattr(self, name) for name in ("status", "confidence", "reviewed", "error_bars")}
        return replace(table, attrs=own | {"reasons": list(self.reasons), "source": dict(self.source)})

    def with_picture(self, picture: bytes | Pixels) -> Self:
        """A copy that holds its picture in memory, for `overlay`."""
        chart = self.but()
        chart._held = _Held(picture)
        return chart

    def overlay(self) -> "Image":
        """The marks and the calibration drawn on the picture: the one held in memory, or else `source.file`."""
        from exchart.formats.overlay import draw_overlay

        return draw_overlay(self, self._held.picture)

    def save(self, path: str | PathLike[str]) -> None:
        write_atomically(Path(path), chart_json(self, Path(path).parent))

    @staticmethod
    def load(path: str | PathLike[str]) -> "Chart":
        return parsed(Chart, read_json(Path(path)), Path(path))

    def _repr_html_(self) -> str:
        return chart_html(self, self.overlay)
