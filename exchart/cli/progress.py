"""What a run tells the terminal as it goes, in lines that are safe to show there."""

import sys


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def printable(line: str) -> str:
    """File names and text from a picture or a model may hold line breaks and terminal escapes."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)
