"""Whether a table that was read is the table that was drawn."""

from datetime import datetime

import numpy as np

from exchart.core.record import Floats
from exchart.core.table import Entry, Table
from exchart.scoring.pairing import cheapest_pairs

# Of a column's largest number. Files round their coordinates, and Vega moves its ticks to whole pixels.
TOLERANCE = 0.01
# The share of its vertices that a thinned curve keeps, and in tolerances how far those lie from the others.
FEWEST_LEFT, FARTHEST_LEFT_OUT = 0.2, 6
_DAY = 86_400


def same_table(read: Table, true: Table, thinned: bool = False) -> bool:
    """Rows and columns may come in any order, and spaces and capitals in names do not count.

    A curve may have been `thinned` by its tool, which leaves out the vertices that would not show.
    """
    ours, theirs = _columns(read), _columns(true)
    fewest = FEWEST_LEFT * len(true.rows) if thinned else len(true.rows)
    if not fewest <= len(read.rows) <= len(true.rows) or ours.keys() != theirs.keys():
        return False
    misses = np.max([_misses(ours[name], theirs[name]) for name in theirs], axis=0)
    if thinned:
        return bool(misses.min(axis=1).max() <= 1 and misses.min(axis=0).max() <= FARTHEST_LEFT_OUT)
    return bool(misses[cheapest_pairs(misses.clip(max=2) ** 2)].max() <= 1)


def plain(text: str) -> str:
    return "".join(text.casefold().replace("−", "-").split())


def _columns(table: Table) -> dict[str, list[Entry]]:
    """Those that are not empty. A box's outliers are a list, of which only the length is compared."""
    columns = {plain(name): table.column(name) for name in table.header}
    columns = {name: cells for name, cells in columns.items() if any(cell not in (None, "") for cell in cells)}
    if "outliers" in columns:
        columns["outliers"] = [str(len(str(cell or "").split())) for cell in columns["outliers"]]
    return columns


def _misses(read: list[Entry], true: list[Entry]) -> Floats:
    """Of each cell that was read from each true one, in tolerances."""
    ours, theirs = (np.array([_number(cell) for cell in cells]) for cells in (read, true))
    if np.isnan(theirs).all():
        ours, theirs = (np.array([plain(str(cell or "")) for cell in cells]) for cells in (read, true))
        return np.where(ours[:, None] != theirs, np.inf, 0)
    dated = any(isinstance(cell, str) for cell in true)
    size = np.nanmax(theirs) - np.nanmin(theirs) if dated else np.nanmax(abs(theirs))
    misses = abs(ours[:, None] - theirs) / (TOLERANCE * size + (_DAY if dated else 1e-12))
    return np.where(np.isnan(misses), np.where(np.isnan(ours)[:, None] != np.isnan(theirs), np.inf, 0), misses)


def _number(cell: Entry) -> float:
    """A date in seconds, and nan for a name or an empty cell."""
    if not isinstance(cell, str):
        return np.nan if cell is None else float(cell)
    try:
        return datetime.fromisoformat(cell).timestamp()
    except ValueError:
        return np.nan
