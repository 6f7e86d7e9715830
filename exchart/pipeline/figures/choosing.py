"""The figures and panels that were asked for by number and letter."""

from collections.abc import Sequence

from exchart.core.chart import Chart, Source
from exchart.core.issues import noted
from exchart.pipeline.reading import Choice


def letters_wanted(choices: Sequence[Choice], source: Source, alone: bool) -> frozenset[str] | None:
    """Those of the figure's panels: none for all of them, and None if the figure is not wanted.

    A file that is one figure `alone` has no caption to give its number, and answers to any.
    """
    own = {one.letter for one in choices if alone or one.number in ("", source.figure.upper())}
    return None if choices and not own else frozenset() if "" in own else frozenset(own)


def may_be_wanted(sources: Sequence[Source], letters: frozenset[str]) -> list[bool]:
    """For each of a figure's panels, in order. One without a letter may have any between those of its neighbours."""
    known = [source.letter.lower() for source in sources]

    def may_be(index: int, letter: str) -> bool:
        if known[index]:
            return known[index] == letter
        return max(known[:index], default="") <= letter < next(filter(None, known[index:]), "~")

    return [not letters or any(may_be(index, letter) for letter in letters) for index in range(len(known))]


def chosen(charts: Sequence[Chart], letters: frozenset[str]) -> list[Chart]:
    doubt = noted(
        "other", f"no letter was read beside this chart: check that it is panel {' or '.join(sorted(letters))}"
    )
    wanted = may_be_wanted([chart.source for chart in charts], letters)
    return [
        chart.doubted(*doubt) if letters and not chart.source.letter else chart
        for chart, is_wanted in zip(charts, wanted, strict=True)
        if is_wanted
    ]
