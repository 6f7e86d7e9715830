"""What a chart is called among the others of its file."""

from pathlib import Path

from exchart.core.chart import Source


def label_of(source: Source, longest: int = 200) -> str:
    """Such as `paper-p3-b`. It is the file's name that gives way to `longest`."""
    place = "".join(f"-{part}" for part in (source.page and f"p{source.page}", source.letter or source.panel) if part)
    return ((Path(source.file).stem or "chart")[: max(longest - len(place), 1)] + place)[:longest]
