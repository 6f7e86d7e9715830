"""WebPlotDigitizer projects, in and out."""

from exchart.formats.wpd.archive import is_project, is_project_archive
from exchart.formats.wpd.reading import read_project
from exchart.formats.wpd.writing import project_json, project_tar

__all__ = ["is_project", "is_project_archive", "project_json", "project_tar", "read_project"]
