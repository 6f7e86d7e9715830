"""Why a source is left out."""

# Characters. Libraries put whole specifications and tables into their messages.
LONGEST_REASON = 300
# Beyond this no person reads a chart mark by mark, and no model's answer has room for the table.
MOST_MARKS = 500

SEVERAL_PLOTS = "it has several plots (facets, subplots, an inset, a second axis or a colour bar); draw one"
MIXED_MARKS = "it mixes kinds of mark; draw only bars, lines, points, a pie or a radar"
COVERED = "its legend covers a mark; move the legend"
NOT_EXACT = "its marks are not read back exactly as they were drawn"
CLIPPED = "a mark lies beyond the axis limits; widen them"


class UnusableSourceError(Exception):
    """The message is the reason: one line for the user, to follow the source's name."""

    def __init__(self, reason: str) -> None:
        line = " ".join(reason.split())
        super().__init__(line if len(line) <= LONGEST_REASON else line[: LONGEST_REASON - 1] + "…")
