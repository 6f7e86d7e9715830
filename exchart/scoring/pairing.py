"""What RNSS and RMS share: tables of any shape, and the cheapest pairing of their parts."""

from typing import TYPE_CHECKING

from exchart.formats.answers import Rows, answer_block, csv_rows

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# Pairing takes more than linear time, and noise that is long enough holds every true number. So an answer counts as
# empty when it is both this many times the size of the true table and over these sizes, which 1,024 tokens never are.
MAX_TIMES_THE_TRUTH = 10
MAX_CHARACTERS = 20_000
MAX_CELLS = 2_000


def loose_tables(answer: str | None, table: str) -> tuple[Rows, Rows]:
    """The answer's cells and the true ones. These metrics ask for no fence: models made for charts write none."""
    true, text = _rows(table), answer_block(answer or "") or answer or ""
    if len(text) > max(MAX_CHARACTERS, MAX_TIMES_THE_TRUTH * len(table)):
        return [], true
    given = _rows(text)
    return ([] if is_oversized(given, true) else given), true


def is_oversized(given: Rows, true: Rows) -> bool:
    return _area(given) > max(MAX_CELLS, MAX_TIMES_THE_TRUTH * _area(true))


def cheapest_pairs(costs: "NDArray[np.floating]") -> tuple["NDArray[np.intp]", "NDArray[np.intp]"]:
    from scipy.optimize import linear_sum_assignment

    return linear_sum_assignment(costs)


def _rows(text: str) -> Rows:
    """CSV, or DePlot's own form, with ` | ` between cells and perhaps its token for a line break."""
    lines = [line for line in text.replace("<0x0A>", "\n").splitlines() if line.strip()]
    if " | " in text and all("|" in line for line in lines[:2]):
        return [[cell.strip() for cell in line.split("|")] for line in lines]
    return csv_rows(text)


def _area(rows: Rows) -> int:
    return len(rows) * max(map(len, rows), default=0)
