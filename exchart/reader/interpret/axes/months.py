"""Names for the months between those that an axis labels."""

import calendar
import re

from exchart.core.dates import month_number

LABEL = re.compile(r"([A-Za-z]{3,9})(?:([-/ '’]+)(\d\d|\d{4}))?")


def months_between(names: tuple[str, ...]) -> tuple[str, ...]:
    """Blanks between labels such as `Sep-10` and `Nov-10` are written like them, if a step is a month."""
    known = {index: LABEL.fullmatch(name) for index, name in enumerate(names) if name}
    starts, like = set(), None
    for index, like in known.items():
        if not (like and (month := month_number(like[1].casefold()))):
            return names
        start = 12 * int(like[3] or 0) + month - 1 - index
        starts.add(start if like[3] else start % 12)
    if len(known) < 2 or len(starts) > 1 or not like:
        return names
    words = calendar.month_name if max(len(one[1]) for one in known.values() if one) > 4 else calendar.month_abbr
    start, joint, digits = starts.pop(), like[2] or "", len(like[3] or "")

    def written(count: int) -> str:
        word = words[count % 12 + 1]
        return (word.upper() if names[min(known)][:3].isupper() else word) + (
            f"{joint}{count // 12 % 10**digits:0{digits}}" if digits else ""
        )

    return tuple(name or written(start + index) for index, name in enumerate(names))
