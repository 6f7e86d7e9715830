"""A chart's numbers as a header and rows."""

import csv
import html
import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

# Narrower than what a tick may say: a spreadsheet would compute `-10^3`, and show an error for `-5 kg`.
_PLAIN_NUMBER = re.compile(r"[-+][\d.,]+(?:[eE][-+]?\d+)?%?")


class Figure(float):
    """A number that keeps the digits it was written with: `Figure("1.50")` equals 1.5 and prints as 1.50."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text


# A label or an ISO date, a number, or nothing.
Entry = str | float | None


@dataclass(frozen=True)
class Table:
    header: tuple[str, ...]
    rows: tuple[tuple[Entry, ...], ...]
    # What its DataFrame is told of where it came from.
    attrs: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)

    def column(self, name: str) -> list[Entry]:
        if name not in self.header:
            raise KeyError(f"no column {name!r}; the table has {', '.join(map(repr, self.header))}")
        index = self.header.index(name)
        return [row[index] for row in self.rows]

    def to_pandas(self) -> "pd.DataFrame":
        """Columns of numbers are floats, with NaN where a cell is empty."""
        import pandas as pd

        def plain(entry: Entry) -> str | float:
            return float("nan") if entry is None else float(entry) if isinstance(entry, Figure) else entry

        frame = pd.DataFrame([[plain(entry) for entry in row] for row in self.rows], columns=list(self.header))
        frame.attrs.update(self.attrs)
        return frame

    def to_csv(self, separator: str = ",") -> str:
        """CSV text. A label that a spreadsheet would run as a formula gets an apostrophe in front."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=separator, lineterminator="\n")
        writer.writerows(map(_inert, row) for row in (self.header, *self.rows))
        return text.getvalue()

    def _repr_html_(self) -> str:
        def line(tag: str, row: tuple[Entry, ...]) -> str:
            cells = (html.escape("" if entry is None else str(entry)) for entry in row)
            return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line("td", row) for row in self.rows)
        return f"<table><thead>{line('th', self.header)}</thead><tbody>{body}</tbody></table>"


def _inert(entry: Entry) -> str:
    text = "" if entry is None else str(entry)
    formula = isinstance(entry, str) and len(text) > 1 and text.lstrip().startswith(("=", "+", "-", "@"))
    return "'" + text if formula and not _PLAIN_NUMBER.fullmatch(text.strip()) else text
