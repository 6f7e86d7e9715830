"""Labels: lines of text joined, and tied to the ticks, keys or marks that they name."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from rapidfuzz import fuzz, process

from exchart.core.record import Floats, Move, Point, point
from exchart.core.words import Role, Word
from exchart.reader.interpret.assignment import pair_up
from exchart.reader.polylines import distances

# From this likeness two names are one, perhaps misread or corrected.
SAME_NAME = 0.7
_DIGITS = {"O": "0", "o": "0", "l": "1", "I": "1"}


@dataclass(frozen=True)
class Label:
    text: str
    # What it names, roughly.
    anchor: Point
    centre: Point
    width: float
    height: float
    level: bool
    second_text: str = ""
    angle: float = 0


def labels_of(words: Iterable[Word], *roles: Role, wrapped: bool = True, count: int = 0) -> list[Label]:
    """Lines that stand one under the other and point at the same place are one label.

    Where the `count` of labels is known, the likeliest lines are joined until there are so many.
    """
    lines = sorted((word for word in words if word.role in roles), key=lambda word: word.centre[::-1])
    joints = sorted((parting(lines[i], lines[j]), i, j) for i, j in combinations(range(len(lines) * wrapped), 2))
    owners = list(range(len(lines)))
    for doubt, first, second in joints:
        if doubt > (4 if count else 1) or len(set(owners)) <= count:
            break
        owners = [owners[first] if owner == owners[second] else owner for owner in owners]
    return [
        label_of([line for line, own in zip(lines, owners, strict=True) if own == owner])
        for owner in dict.fromkeys(owners)
    ]


def parting(first: Word, second: Word) -> float:
    """How much speaks against two lines being one label: under 1, they are."""
    height = first.height
    if math.dist(first.centre, second.centre) > (first.width + second.width) / 2 + 2 * height:
        return math.inf
    along, down = np.abs(Move.of(turn=-first.angle, source=first.centre)(second.centre))
    if (
        along > (first.width + second.width) / 2
        or not 0.6 * height < down < (2.1 if first.role == Role.RIM else 1.6) * height
    ):
        return math.inf
    x, y = np.abs(np.subtract(first.anchor or first.centre, second.anchor or second.centre)) / height
    if first.role == Role.X_TICK:
        # Slanted labels all reach up to the axis. A long second line may too, but it points where the first does.
        tops = [word.corners()[:, 1].min() for word in (first, second)]
        apart = math.dist(first.anchor or first.centre, second.anchor or second.centre) > 0.25 * height
        if apart and abs(math.sin(2 * first.angle)) > 0.5 and abs(tops[0] - tops[1]) < 0.25 * height:
            return math.inf
        # Level labels that are stacked share their tick, while turned ones stand side by side.
        return 0 if abs(first.angle) < 0.15 and along < height else float(x / 0.45)
    return float(math.hypot(x, y) / 1.1 if first.role == Role.RIM else y / 0.5)


def label_of(lines: list[Word]) -> Label:
    first = lines[0]
    upright = Move.of(1 / first.height, -first.angle, first.centre)
    lines = sorted(lines, key=lambda word: (round(upright(word.centre)[1]), upright(word.centre)[0]))
    text = " ".join(word.text for word in lines).replace("- ", "-") if len(lines) > 1 else first.text
    anchor = np.mean([word.anchor or word.centre for word in lines], axis=0)
    centre = np.mean([word.centre for word in lines], axis=0)
    width, second = max(word.width for word in lines), first.second_text if len(lines) == 1 else ""
    return Label(text, point(anchor), point(centre), width, first.height, abs(first.angle) < 0.15, second, first.angle)


def text_of(words: Iterable[Word], role: Role) -> str:
    return " ".join(word.text for word in sorted(words, key=lambda word: word.centre[::-1]) if word.role == role)


def nearest(labels: Sequence[Label], places: Floats, most: float) -> dict[int, int]:
    """The place that each label names, if one lies within so many pixels of its anchor."""
    return pair_up(distances([label.anchor for label in labels], places) ** 2, most**2)


def likeness(first: Sequence[str], second: Sequence[str]) -> Floats:
    """From 0 to 1 for each pair of names, blind to case, spaces and underscores. A blank is like nothing."""
    left, right = (["".join(name.casefold().replace("_", " ").split()) for name in names] for names in (first, second))
    return np.asarray(process.cdist(left, right, scorer=fuzz.ratio) / 100 * np.array(list(map(bool, left)))[:, None])


def with_their_digits(names: Sequence[str]) -> list[str]:
    """Among `CT1` and `CT2`, a recognised `CTO` is `CT0`. Among words, `0ak` is `Oak`."""
    # Among genes, `116` is `Il6`.
    if sum(bool(re.fullmatch(r"[A-Z][a-z]+\d\w*", name)) for name in names) > 1:
        names = [re.sub(r"^[Il1|]{2}(?=\d)", "Il", name) for name in names]
    if sum(bool(re.search(r"\d", name)) for name in names) == 1 < sum(name[:1].isupper() for name in names):
        return [re.sub(r"^0(?=[a-z]{2})", "O", name) for name in names]
    forms = Counter(re.sub(r"\d", "0", name) for name in names if re.search(r"\d", name))

    def restored(name: str) -> str:
        ways = (name[:i] + _DIGITS[letter] + name[i + 1 :] for i, letter in enumerate(name) if letter in _DIGITS)
        return next((way for way in ways if len(way) > 1 and forms[re.sub(r"\d", "0", way)] > 1), name)

    return [name if forms[re.sub(r"\d", "0", name)] > 1 else restored(name) for name in names]


def quoted(texts: Sequence[str], most: int = 5) -> str:
    return ", ".join(f'"{text}"' for text in texts[:most]) + ", ..." * (len(texts) > most)
