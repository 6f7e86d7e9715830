"""What a caption says that the error bars stand for."""

import re

_COUNT = r"(?<![\w.=])(?<!figure )(?<!fig\. )(?P<times>\d(?:\.\d+)?|one|two|three|twice the)"
_TIMES = rf"(?:{_COUNT}\s*(?:[×x*]|times(?: the)?)?\s*)?"
_LEVEL = r"(?:(?P<level>\d\d(?:\.\d+)?)\s*(?:%|per ?cent)\s*(?:bootstrap\w* )?)?"
# `SEM images` are micrographs, `SD rats` a strain, `Se` is selenium, and a difference has another standard error.
_OTHER = r"(?![\w-]|\.d\b|\.? (?:image|micrograph|photo|rats?\b|asia|of (?:the |a )?diff))"
_TERMS = {
    "SD": rf"{_TIMES}(?:standard deviations?|(?<![a-z.])(?:s\.? ?d|std?\.? ?dev|std)s?){_OTHER}",
    "SE": rf"{_TIMES}(?:standard errors?|(?<![a-z.])(?!(?-i:Se\b))(?:s\.? ?e(?:\.? ?m)?|std\.? ?err(?:or)?)s?){_OTHER}",
    "CI": rf"{_LEVEL}(?:confidence (?:interval|limit)s?|(?<![a-z.])c\.?i\.?s?){_OTHER}",
}
_NUMBERS = {"one": "1", "two": "2", "twice the": "2", "three": "3"}
_CLAUSE_END = re.compile(r";|(?<=[a-zA-Z)\d])\. (?=[A-Z(][\w )])")
# A clause may be about the error bars if it speaks of them or of means, and not of a band around a fitted line.
_BARS = re.compile(r"\b(?:bars?|vertical lines?|whiskers?)\b", re.IGNORECASE)
_MEANS = re.compile(r"\bmeans?\b|\baverage|±|\+/-", re.IGNORECASE)
_BAND = re.compile(r"\b(?:bands?|shad\w+|ribbons?)\b", re.IGNORECASE)


def error_bars_in(caption: str) -> str:
    """`SD`, `SE`, `CI` (95%, or of no stated level), or the likes of `2 SE` and `90% CI`.

    Empty where the caption names none of them, or several.
    """
    clauses = _CLAUSE_END.split(caption)
    said = (one for one in clauses if _BARS.search(one) or (_MEANS.search(one) and not _BAND.search(one)))
    meanings = {meaning for clause in said for meaning in _meanings(clause)}
    return meanings.pop() if len(meanings) == 1 else ""


def _meanings(clause: str) -> list[str]:
    meanings = []
    for name, term in _TERMS.items():
        for match in re.finditer(term, clause, re.IGNORECASE):
            times, level = (match.groupdict().get(part) or "" for part in ("times", "level"))
            times = _NUMBERS.get(times.lower(), times)
            meanings.append(f"{times} " * (times not in ("", "1")) + f"{level}% " * (level not in ("", "95")) + name)
    # What is no SD, SE or CI still makes the caption say two things.
    return meanings + [""] * bool(re.search(r"\b(?:LSD|IQR|interquartile|quartiles?|ranges?)\b", clause))
