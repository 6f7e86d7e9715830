"""The text of a forest plot: each row's name, subgroup, weight and printed numbers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from exchart.reader.interpret.keys import joined
from exchart.reader.scene import Text

_NUMBER = r"[-−–]? ?\d+(?:[.,·]\d+)?"
_BRACKETED = re.compile(rf"{_NUMBER} ?[(\[] ?{_NUMBER} ?(?:[-−–—,;]|to) ?{_NUMBER} ?[)\]]")
_YEAR = re.compile(r"\(?(19|20)\d\d[a-z]?\)?")
# The titles of the first column, and the statistics between the rows.
_NO_HEADING = re.compile(
    r"(study|studies|(first )?author|trial|source|subgroup|name|id|variable|characteristic)s?"
    r"( ?(id|name|or subgroup|and year|[,(/].*))?$|test (for|of)|total (events|\()|note\b|favou?rs|prediction|"
    r"not estimable|.*(heterogen|\b(p|df|Q|z) ?[=<]|[²2] ?=|squared)",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"overall|total\b|all (patients|studies|participants|subjects)|combined|pooled|summary", re.IGNORECASE
)
POOLED = re.compile(r"(sub)?total\b|overall|pooled|summary|combined|(random|fixed|common).effects?|[RF]E model", re.I)


@dataclass(frozen=True)
class Printed:
    """A number, and half of its last digit."""

    value: float
    rounding: float


def name_in(cells: Sequence[Text]) -> str:
    """Of the cells at the left of a row's mark: the first, and those after it that are words or a year."""
    kept = list(cells[:1])
    for before, cell in pairwise(cells):
        worded = re.search(r"[^\W\d]{2}", cell.text) and not _BRACKETED.search(cell.text)
        if worded or (_YEAR.fullmatch(cell.text) and before is kept[-1]):
            kept.append(cell)
    # In most fonts, a capital I looks just like a small l.
    return re.sub(r"(?<=% C)[l1|]", "I", _BRACKETED.sub("", joined(kept))).strip()


def has_interval(cells: Sequence[Text]) -> bool:
    return bool(_BRACKETED.search(" ".join(cell.text for cell in cells)))


def triples_in(cells: Sequence[Text]) -> Iterator[list[Printed]]:
    """Each way to take three numbers in a row for an estimate and its ends. A dash before the last may join them."""
    text = " ".join(cell.text for cell in cells).replace("−", "-").replace("–", "-").replace("·", ".")
    for written in dict.fromkeys((text, re.sub(r"(?<=\d),(?=\d)", ".", text))):
        numbers = [
            Printed(float(found[0].replace(" ", "")), 0.5 * 10 ** -len(found[1] or ""))
            for found in re.finditer(r"(?:- ?)?\d+(?:\.(\d+))?", written)
        ]
        for estimate, low, high in zip(numbers, numbers[1:], numbers[2:], strict=False):
            yield [estimate, low, high]
            if high.value < 0:
                yield [estimate, low, Printed(-high.value, high.rounding)]


def weight_in(cells: Sequence[Text], heading: Text | None) -> float | None:
    """The number under the heading, or without one the only percentage that stands by itself."""
    words = [word for cell in cells for word in cell.words or [cell]]
    if heading:
        under = (word for word in words if word.box.common(heading.box.grown(0.3 * heading.size)).width > 0)
        numbers = [word.text for word in under if re.fullmatch(r"\d+([.,·]\d+)?%?", word.text)][-1:]
    else:
        alone = (_BRACKETED.sub("", cell.text).strip() for cell in cells)
        numbers = [text for text in alone if re.fullmatch(r"\d+[.,·]\d+ ?%", text)]
    weight = float(re.sub("[,·]", ".", numbers[0]).rstrip(" %")) if len(numbers) == 1 else None
    return weight if weight is not None and weight <= 100.5 else None


def subgroups(rows: Sequence[tuple[float, str, bool]], headings: Sequence[Text]) -> list[str]:
    """For each level, name and whether it is pooled. A subgroup runs from its heading to its pooled estimate."""
    headings = [
        one for one in headings if not _NO_HEADING.match(one.text) and re.search(r"[^\W\d]|\d\.\d+\.\d", one.text)
    ]
    names: list[str] = []
    closed, pooled_names = None, list[str]()
    for index, (level, name, pooled) in enumerate(rows):
        heading = max((one for one in headings if one.centre[1] < level), key=lambda one: one.centre[1], default=None)
        if not (heading and names and names[-1] == heading.text):
            pooled_names = []
        # A subgroup may have an estimate for each model, which the other subgroups then have too.
        usual = pooled and name not in pooled_names and [one for _, one, _ in rows].count(name) > 1
        if (pooled_names and not usual) or (index == len(rows) - 1 and _TOTAL.match(name) and not usual):
            closed = heading
        pooled_names += [name] * pooled
        names.append(heading.text if heading and heading is not closed else "")
    return [name or "overall" for name in names] if len(set(names) - {""}) > 1 else [""] * len(rows)
