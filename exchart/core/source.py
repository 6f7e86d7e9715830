"""Where a chart comes from."""

import re
from typing import Literal

from exchart.core.record import Record

# A word or three, and then a number such as `2`, `S3`, `4.1` or `IV`.
_NUMBERED = re.compile(r"(?:[^\W\d]+[-.,]? ?){1,3}?((?:(?<![A-Z])[A-Z][.-]?)?\d+(?:[.-]\d+)*|(?<=[ .])[IVX]+\b)")
_SUPPLEMENT = re.compile(r"supp", re.IGNORECASE)


class Source(Record):
    """The picture that the pixels refer to, and the chart's place in it."""

    file: str = ""
    sha256: str = ""
    size: tuple[int, int] | None = None
    page: int | None = None
    panel: int | None = None
    # The panel's own, such as `b`.
    letter: str = ""
    caption: str = ""
    # The sentence of the paper's methods that says what the error bars are, where the caption does not.
    methods: str = ""
    # The picture of a PDF's figure is this part of its page: left, top, right and bottom, in points from the top left
    # corner, once the page as it is shown has been turned clockwise by so many degrees.
    region: tuple[float, float, float, float] | None = None
    turn: Literal[0, 90, 180, 270] = 0

    @property
    def figure(self) -> str:
        """The figure's number in its caption: `2` for `Fig. 2. Yield`, and `S2` for `Supplementary Figure 2`."""
        if not (found := _NUMBERED.match(self.caption)):
            return ""
        return "S" * bool(_SUPPLEMENT.match(self.caption) and found[1][0].isdigit()) + found[1]
