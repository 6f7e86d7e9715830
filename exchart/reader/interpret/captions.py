"""Names from keys in a caption, such as `controls, ●`, `red circles: controls` or `controls (open bars)`."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence

from exchart.core.styles import Colour, Style
from exchart.formats.meta.passages import passages_of
from exchart.reader.interpret.labels import SAME_NAME, likeness
from exchart.reader.interpret.looks import SYMBOLS, Look, hue_of, is_grey, paint_of
from exchart.reader.interpret.plot import Plot, Trace

# A longer name is a part of a sentence.
MOST_WORDS = 6
# The hue in degrees at which each colour ends, with the words for it.
_HUES = (
    (15, "red brown"),
    (42, "orange brown"),
    (68, "yellow"),
    (165, "green"),
    (200, "cyan blue"),
    (255, "blue"),
    (295, "purple violet"),
    (340, "pink magenta purple"),
    (361, "red"),
)
_OPEN = ("open", "empty", "hollow", "white", "unfilled")
_COLOURS = "|".join(sorted({"black", "grey", "gray", *(word for _, words in _HUES for word in words.split())}))
_TRAITS = f"{'|'.join(_OPEN)}|filled|solid|closed|continuous|dashed|broken|dotted|hatched|{_COLOURS}"
_OUTLINES = "circle|dot|square|triangle|diamond|cross|star"
_NOUNS = f"{_OUTLINES}|line|curve|trace|bar|column|box|symbol|point"
_KEY = re.compile(
    rf"[{''.join(SYMBOLS)}]|\b(?:(?:{_TRAITS}) ){{1,2}}(?:{_NOUNS})e?s?\b|\b(?:{_OUTLINES})e?s?\b"
    rf"|(?<=\()(?:{_TRAITS})(?=\))",
    re.IGNORECASE,
)
_LINKS = r"\b(?:and|or|in|of|for|from|with|between|versus|vs\.?) "
_VERBS = r"\b(?:corresponds? to|(?:represent|indicate|show|denote)s?) "


def name_by_caption(plot: Plot, traces: Sequence[Trace]) -> None:
    """Only where each key fits just one series. What the caption says of this panel comes first."""
    if len(traces) < 2 or any(trace.name for trace in traces):
        return
    caption = plot.figure.caption
    own = " ".join(one.text for one in passages_of(caption) if plot.letter.lower() in one.letters)
    for text in (own, caption):
        offered = _names_in(text, traces)
        if len({names[0] for names in offered.values()}) == len(offered) > 1:
            for trace, names in offered.items():
                trace.name = names[0]
            if any(likeness(names[:1], names).min() < SAME_NAME for names in offered.values()):
                plot.doubt("names", "the caption has several names for one look: check the names")
            return


def _names_in(text: str, traces: Sequence[Trace]) -> dict[Trace, list[str]]:
    offered = defaultdict(list)
    for key, name in _keys_in(text):
        fitting = [trace for trace in traces if _fits(key, trace.look)]
        if len(fitting) == 1:
            offered[fitting[0]].append(name)
    return offered


def _keys_in(caption: str) -> Iterator[tuple[str, str]]:
    """Each with its name. The first key shows whether names come after their keys or before them."""
    keys, texts = [found[0].lower() for found in _KEY.finditer(caption)], _KEY.split(caption)
    if keys and re.search(r"(^|[.;:(]) ?$", texts[0]) and not re.match(r" ?[);]", texts[1]):
        names = [_name_after(text) for text in texts[1:]]
    else:
        names = [_name_before(text, key) for text, key in zip(texts, keys, strict=False)]
    for key, name in zip(keys, names, strict=True):
        prose = re.match(_LINKS, name) or re.search(rf"\b({_NOUNS})s?\b", name)
        if 0 < len(name.split()) <= MOST_WORDS and not prose:
            yield key, name


def _name_after(text: str) -> str:
    text = re.sub(rf"^[\s,:=(]*({_VERBS})?", "", text)
    return re.sub(r" (and|or)$", "", re.split(r"[;()]|[.,] |\.$", text)[0].strip())


def _name_before(text: str, key: str) -> str:
    """Words are a key only where a sign sets them apart from the sentence."""
    if key not in SYMBOLS and not re.search(r"[,:=(] ?$", text):
        return ""
    return re.split(rf"[;:()]|[.,] |{_LINKS}|{_VERBS}", text.rstrip(" ,:=("))[-1].strip()


def _fits(key: str, look: Look) -> bool:
    if key in SYMBOLS:
        return SYMBOLS[key] == (look.symbol, _has("filled", look, look.solid))
    words = key.split()
    style = look.line if words[-1].startswith(("line", "curve", "trace")) else look.solid or look.line
    return all(_has(word, look, style) for word in words)


def _has(word: str, look: Look, style: Style | None) -> bool:
    """Whether the word is true of the look, of which this is the part that the key speaks of."""
    if style is None:
        return False
    if re.fullmatch(rf"({_OUTLINES})e?s?", word):
        return look.symbol[:3] == word.replace("dot", "circle")[:3]
    if re.match(_NOUNS, word):
        return not word.startswith(("bar", "column", "box")) or bool(look.patch)
    if style is look.line:
        dotted = bool(style.dashes) and style.dashes[0] < 1.6 * style.width
        pens = ("dotted" if dotted else "dashed", "broken") if style.dashes else ("solid", "continuous")
        return word in (*pens, *_words_for(style.colour))
    if style.pattern:
        return word == "hatched"
    if paint_of(style)[0] is None:
        return word in _OPEN or (word in _words_for(style.colour) and not is_grey(style.colour))
    return word in ("filled", "solid", "closed", *_words_for(style.colour))


def _words_for(colour: Colour) -> list[str]:
    if is_grey(colour):
        return ["black"] if max(colour[:3]) < 70 else ["grey", "gray"]
    return _HUES[bisect([end for end, _ in _HUES], hue_of(colour))][1].split()
