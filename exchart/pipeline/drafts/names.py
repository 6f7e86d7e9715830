"""A model's names beside the chart's own labels.

The reader takes a template's `Austria` for the label `Australia`, since its own reading may be what is wrong. A model's
name is no surer than that reading, so where the two differ, a person has to look.
"""

import unicodedata
from collections.abc import Sequence

from exchart.core.words import Role, Word
from exchart.reader import ALIKE, Wanted, labels_of, likeness

_SERIES_ROLES = (Role.LEGEND, Role.SERIES)
_CATEGORY_ROLES = (Role.X_TICK, Role.Y_TICK, Role.RIM)
_MOST_SHOWN = 3


def disputed_names(wanted: Wanted, words: Sequence[Word]) -> list[str]:
    """A doubt, if a name is nearly one of the chart's labels, or a lone series is not named as its one key is."""
    keys, ticks = (
        [label.text for role in roles for label in labels_of(words, role)] for roles in (_SERIES_ROLES, _CATEGORY_ROLES)
    )
    names = [name for name in (*wanted.series, *wanted.categories) if _letters(name)]
    shown, given = set(map(_letters, keys + ticks)), set(map(_letters, names))
    unseen = [name for name in names if _letters(name) not in shown]
    unused = [label for label in keys + ticks if _letters(label) and _letters(label) not in given]
    pairs = {}
    if unseen and unused:
        rows = zip(unseen, likeness(unseen, unused), strict=True)
        pairs = {name: unused[alike.argmax()] for name, alike in rows if alike.max() > ALIKE}
    if len(wanted.series) == len(keys) == 1 and wanted.series[0] in unseen and keys[0] in unused:
        pairs[wanted.series[0]] = keys[0]
    listed = [f'"{name}" against "{label}"' for name, label in pairs.items()]
    listed[_MOST_SHOWN:] = ["..."] * (len(listed) > _MOST_SHOWN)
    return [f"some of the model's names are not as read on the chart: check {', '.join(listed)}"] * bool(listed)


def _letters(name: str) -> str:
    """Without what the reader often misses: case, accents, punctuation, and `l` from `I`. It checks digits itself."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name).casefold())).replace("l", "i")
