"""The part of a project's JSON that says what the values are."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from exchart.core.chart import Kind
from exchart.core.faults import FARTHEST
from exchart.core.record import Point

# WebPlotDigitizer reads a stacked segment as its whole stack and a wedge as an angle, so this column has their sizes.
OWN_SIZE = "own size"
# Further columns of ours: a bubble's size and its radius in pixels, and what the error bars mean.
SIZE, RADIUS, ERROR_BARS = "size", "radius in pixels", "error bars"
# And why a value needs a look.
DOUBT = "doubt"
MILLISECONDS_A_DAY = 86_400_000

_Coordinate = Annotated[float, Field(gt=-FARTHEST, lt=FARTHEST)]


class _Part(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, allow_inf_nan=False, defer_build=True)


class CalibrationPoint(_Part):
    px: _Coordinate
    py: _Coordinate
    dx: str | float | None = None
    dy: str | float | None = None

    @property
    def at(self) -> Point:
        return self.px, self.py


class Axes(_Part):
    name: str = ""
    type: str
    calibration_points: list[CalibrationPoint] = []
    is_log_x: bool = False
    is_log_y: bool = False
    is_log: bool = False
    no_rotation: bool = False
    is_rotated: bool = False
    is_degrees: bool = True
    is_clockwise: bool = False
    # The index of its picture.
    file: int = 0
    # Ours, which WebPlotDigitizer passes over.
    chart_type: Kind | None = None
    reasons: tuple[str, ...] = ()


class DataPoint(_Part):
    x: _Coordinate
    y: _Coordinate
    # Null stands for a value that is not finite.
    value: list[float | None] | None = None
    metadata: dict[str, Any] | list[Any] | None = None
    tuple: int | None = None
    group: int = 0


class Dataset(_Part):
    name: str = ""
    axes_name: str | None = None
    metadata_keys: list[str] = []
    group_names: list[str] = []
    data: list[DataPoint] = []
    chart_type: Kind | None = None

    def notes(self, point: DataPoint) -> dict[str, Any]:
        """A point's metadata by lower-case key. Before format 4.2 it is a list."""
        if isinstance(point.metadata, dict):
            return {key.lower(): note for key, note in point.metadata.items()}
        return dict(zip(map(str.lower, self.metadata_keys), point.metadata or (), strict=False))


class Project(_Part):
    axes_coll: list[Axes]
    dataset_coll: list[Dataset] = []


def project_of(fields: dict[str, Any]) -> Project:
    if isinstance(old := fields.get("wpd"), dict):
        # Format 3 has one set of axes.
        axes = {"type": old.get("axesType"), "calibrationPoints": old.get("calibration") or []}
        axes |= old.get("axesParameters") or {}
        fields = {"axesColl": [axes], "datasetColl": [one | {"axesName": ""} for one in old.get("dataSeries") or []]}
    return Project.model_validate(fields)
