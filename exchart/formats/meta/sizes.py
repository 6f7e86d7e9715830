"""The size of each group, as a label or a caption gives it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from exchart.core.source import Source
from exchart.formats.meta.passages import AVERAGES, BARS, agreed, said_of

Names = frozenset[str]
# A name of a series or a category, and where a sentence has it.
Place = tuple[str, re.Match[str]]

_WHOLE = r"(?:\d{1,3}(?:,\d{3})+|\d{1,7})(?!\d)"
_AND = r"(?:, and |, | and |/)"
_EQUALS = re.compile(
    rf"""(?<![\w/])(?P<n>[nN])\ ?(?:=|(?P<about>[≥≤><≈~]=?))\ ?
    (?P<sizes>{_WHOLE}(?:{_AND.replace(" ", "[ ]")}\d{{1,7}}(?![\d%-]|\.\d))*)
    (?P<range>\.\d+|\ ?(?:[-–—−‐~±+×]|to\b|or\b)\ ?\d+|\ or\ more)?""",
    re.VERBOSE,
)
_NUMBERS = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER = rf"(?:\d{{1,4}}|{'|'.join(_NUMBERS)})"
_UNITS = (
    r"(?:(?:experiment|replicate|replication|repeat|repetition|sample|measurement|determination|run|trial|animal|rat|"
    r"plant|plot|cell|culture|subject|participant|patient|donor|individual)s|mice)"
)
_WORDS = re.compile(
    rf"(?P<about>at least |more than |up to |{_NUMBER}(?: to | or |[-–]))?(?<![\w.,])(?P<sizes>{_NUMBER}) "
    rf"(?:(?:independent|biological|technical|separate|different|replicate)(?:ly)? )*{_UNITS}\b"
    r"|\b(?P<fold>du|tri|quadru)plicates?\b",
    re.IGNORECASE,
)
_GROUP = r"(?:group|treatment|condition|genotype|arm|bar|point|time ?point|dose|strain|species|site)"
_EACH = re.compile(
    rf"(?: [\w-]+){{0,3}}?(?:(?: per | ?/ ?){_GROUP}|,? (?:(?:for|in) )?(?:each|every|all (?:other )?\w+s|both))\b"
)
_TOTAL = re.compile(r"\b(?:total|overall|altogether|in all[,.)])", re.IGNORECASE)
# Among the settings of a model, as in `δ = 1; n = 500`, n is one more. A test has letters of its own.
_PARAMETER = re.compile(r"(?<!\w)(?![nNpPFtrR])[^\W\d] ?= ?\d")
_SIDE = re.compile(r"\b(?:left|right|top|bottom|upper|lower)(?:[,:)]| panel)", re.IGNORECASE)
_IN_LABEL = re.compile(rf"[\s,;]*[(\[]?(?<![^\W\d])[nN]\s?=\s?({_WHOLE})\s?[)\]]?(?=\s|$)(?!\s?(?:[-–]|to\b))")


@dataclass(frozen=True)
class Size:
    """One mention of a group's size."""

    # None for a range, a bound or a total.
    n: int | None
    # The series, the category, or both, that it is said of.
    names: Names = frozenset()
    # The names stand right beside it.
    near: bool = False
    # It says that it holds for each group.
    of_each: bool = False
    # It stands where a size of each group would, so that it is one if the caption has no other.
    in_place: bool = False
    # It is written as `n = 5`, which counts before `five replicates`.
    explicit: bool = True


def split_label(label: str) -> tuple[str, int | None]:
    """`Control` and 12, of `Control (n = 12)`."""
    if len(found := _IN_LABEL.findall(label)) != 1:
        return label, None
    return _IN_LABEL.sub("", label).strip() or label, int(found[0].replace(",", "")) or None


class CaptionSizes:
    """What a chart's caption says of the sizes of its groups."""

    def __init__(self, source: Source, series: Sequence[str], categories: Sequence[str]) -> None:
        self._counts = {len(series), len(categories), len(series) * len(categories)}
        # A bare number in a caption is seldom a group's name.
        sides = [Names(name for name in side if re.search(r"[^\W\d]", name)) for side in (series, categories)]
        caption = _spelled_out(source.caption, sides[0] | sides[1])
        self._panels = said_of(source.but(caption=caption), partial(_sizes_in, sides=sides))

    def of(self, series: str, category: str) -> int | None:
        return agreed(self._among(sizes, Names((series, category))) for sizes in self._panels)

    def _among(self, sizes: Sequence[Size], own: Names) -> int | None:
        sizes = [size for size in sizes if size.explicit] or sizes
        if len(sizes) == 1 and not sizes[0].near:
            sizes = [replace(sizes[0], names=Names())]
        if named := [size for size in sizes if size.names and size.names <= own]:
            most = max(len(size.names) for size in named)
            return agreed(size.n for size in named if len(size.names) == most)
        rest = [size for size in sizes if not size.names]
        one_a_group = len(rest) > 1 and len(rest) in self._counts
        no_other = len(rest) == len(sizes) and (one_a_group or any(size.in_place for size in rest))
        return agreed(size.n for size in rest) if no_other or any(size.of_each for size in rest) else None


def _spelled_out(caption: str, names: Names) -> str:
    """`n = 5 (WT) and 7 (KO)` with an `n =` before each number."""
    whose = rf" (?:\(|for |in |{_any_of(names)})"
    further = re.compile(
        rf"(\b[nN] ?= ?\d+(?: [a-z]+)?{whose}[^=;.]{{0,40}}?(?:,|;| and| or) )(?=\d+(?: mice)?{whose})"
    )
    while (longer := further.sub(r"\1n = ", caption)) != caption:
        caption = longer
    return caption


def _any_of(names: Names) -> str:
    """A name of one or two letters counts only in its own case."""
    words = (rf"(?{'i' if len(name) > 2 else ''}:{re.escape(name)})" for name in sorted(names, key=len, reverse=True))
    return rf"(?<!\w)(?:{'|'.join(words) or '(?!)'})(?=s?(?!\w))"


def _sizes_in(text: str, sides: Sequence[Names]) -> list[Size]:
    mentions = list(_EQUALS.finditer(text)) or [one for one in _WORDS.finditer(text) if _is_a_size(one)]
    by_case = {name.casefold(): name for side in sides for name in side}
    places = [
        (by_case[found[0].casefold()], found)
        for found in re.finditer(_any_of(sides[0] | sides[1]), text)
        if found[0].casefold() in by_case
    ]
    sizes, start = list[Size](), 0
    for mention, following in zip(mentions, [*mentions[1:], None], strict=False):
        size, numbers = _unnamed(mention), _numbers(mention)
        before = [place for place in places if start <= place[1].start() and place[1].end() <= mention.start()]
        end = following.start() if following else len(text)
        after = _right_after(mention, [place for place in places if mention.end() <= place[1].start() < end])
        start = after[-1][1].end() if after else mention.end()
        if len(set(numbers)) > 1:
            sizes += _respectively(size, numbers, [name for name, _ in after or before], sides)
        elif after:
            sizes += _named(replace(size, near=True, in_place=True), after, sides)
        elif before and not (size.of_each and not _is_near(before[-1][1], mention)):
            sizes += _named(replace(size, near=_is_near(before[-1][1], mention)), _last_run(before, size), sides)
        else:
            sizes.append(size)
    return sizes


def _is_a_size(words: re.Match[str]) -> bool:
    """And not a count of the times that the whole experiment was repeated, or of what went into one dot."""
    before = words.string[: words.start()]
    if re.search(
        r"\b(?:representative|one|typical|similar|each (?:dot|circle|symbol))\b[^,;]*$", before, re.IGNORECASE
    ):
        return False
    per_group = re.match(rf"(?: (?:per|in each|for each) |/){_GROUP}", words.string[words.end() :])
    return bool(per_group or AVERAGES.search(before) or BARS.search(before))


def _numbers(mention: re.Match[str]) -> list[int]:
    parts = mention.groupdict()
    if fold := parts.get("fold"):
        return [2 + ("du", "tri", "quadru").index(fold.lower())]
    if (word := parts["sizes"].lower()) in _NUMBERS:
        return [2 + _NUMBERS.index(word)]
    return [int(number.replace(",", "")) for number in re.findall(_WHOLE, word)]


def _unnamed(mention: re.Match[str]) -> Size:
    text, parts = mention.string, mention.groupdict()
    before, after = text[: mention.start()], text[mention.end() :]
    of_each = bool(_EACH.match(after))
    averaged = bool(AVERAGES.search(before) or BARS.search(before))
    # `Patients (n = 40) were randomised` gives a total, and `n = 5 for controls` one group's size.
    in_passing = before.count("(") > before.count(")") and not re.match(r"[^()]*\)\W*(?:$|and\W*$|;)", after)
    of_one = re.match(r"(?: [a-z]+)? (?:for |in |\([\w -]+\))", after) and not of_each
    # A capital N is as often a total as not.
    doubtful = in_passing or parts.get("n") == "N" or _PARAMETER.search(text)
    in_place = not (of_one or _SIDE.search(text)) and (averaged or not doubtful)
    inexact = parts["about"] or parts.get("range") or (_TOTAL.search(before[-20:] + after[:25]) and not of_each)
    if re.search(r"\b(?:except|unless)\b(?!.*\b[nN] ?=)", after):
        inexact = True
    n = None if inexact else _numbers(mention)[0] or None
    return Size(n, of_each=of_each, in_place=in_place, explicit="n" in parts)


def _right_after(mention: re.Match[str], places: Sequence[Place]) -> list[Place]:
    """As in `n = 5 WT mice`, `n = 5 (WT)` and `n = 5 mice for WT and KO`."""
    text = mention.string
    lead = r"(?: (?!and\b|or\b)[a-z]+)?(?:,? respectively,?)? (?:\(|(?:for|in|of) (?:the )?)?"
    if not places or not re.fullmatch(lead, text[mention.end() : places[0][1].start()]):
        return []
    # What is named right before a further size is that one's.
    further = (
        r" \([nN] ?=" if re.search(r" (?:for|in) ", text[mention.end() : places[0][1].start()]) else r"[,:]? \(?[nN] ?="
    )
    own = [one for one in places if one is places[0] or not re.match(further, text[one[1].end() :])]
    breaks = (i for i in range(1, len(own)) if not _are_joined(own[i - 1], own[i]))
    return own[: next(breaks, len(own))]


def _last_run(places: Sequence[Place], size: Size) -> Sequence[Place]:
    """The names that are listed together last. A comma alone joins none: `Unlike WT, KO (n = 5) grew`."""
    first = len(places) - 1
    while first and _are_joined(places[first - 1], places[first]):
        first -= 1
    run = places[first:]
    listed = run[0][1].string[run[0][1].end() : run[-1][1].start()]
    return run[-1:] if "," in listed and " and " not in listed and not size.of_each else run


def _are_joined(first: Place, second: Place) -> bool:
    return bool(re.fullmatch(rf"s?(?:{_AND}| or |[ -])", first[1].string[first[1].end() : second[1].start()]))


def _is_near(name: re.Match[str], mention: re.Match[str]) -> bool:
    return bool(re.fullmatch(r"s?(?: \w+)?\)?[,:]? ?\(?", name.string[name.end() : mention.start()]))


def _named(size: Size, places: Sequence[Place], sides: Sequence[Names]) -> Iterator[Size]:
    """A size for each group that is named. To name all the series, or all the categories, is to single none out."""
    names = {name for name, _ in places}
    series, categories = (sorted(side & names) if side - names else [] for side in sides)
    if not (series or categories):
        yield size
        return
    for one in series or [""]:
        yield from (replace(size, names=Names({one, other} - {""})) for other in categories or [""])


def _respectively(size: Size, numbers: Sequence[int], names: Sequence[str], sides: Sequence[Names]) -> list[Size]:
    for side in sides:
        if size.n and len(own := [name for name in names if name in side]) == len(numbers) == len(set(own)):
            return [Size(n, Names({name}), near=True) for n, name in zip(numbers, own, strict=True)]
    return [replace(size, n=None)]
