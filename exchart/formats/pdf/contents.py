"""A look at a page's instructions before PDFium loads them, which it does whole and without a word of damage."""

import io
import logging
import re
import zlib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from exchart.core.errors import InputError
from exchart.formats.pdf import MAX_PATHS, PdfInput

MAX_INSTRUCTIONS = 64 * 2**20
_DEEPEST_FORM = 15
_PAINTS = re.compile(rb"\s(?:[SsF]|[fBb]\*?)(?=\s)")
_CALLS = re.compile(rb"(/[^\s/]+)\s+Do\b")


class _Load(NamedTuple):
    paths: int = 0
    size: int = 0
    damaged: bool = False


def is_whole(file: PdfInput, number: int) -> bool:
    """False where the page's instructions break off. A page that is too heavy to load is refused, naming no file."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    with io.BytesIO(file) if isinstance(file, bytes) else Path(file).open("rb") as opened:
        try:
            page = pypdf.PdfReader(opened).pages[number - 1]
            contents = page.get("/Contents", pypdf.generic.ArrayObject()).get_object()
            load = _load(contents if isinstance(contents, list) else [contents], page.get("/Resources"), {}, 0)
        except InputError:
            raise
        except Exception:
            # PDFium mends files that pypdf cannot open, and says so if it cannot either.
            return True
    return not load.damaged


def _load(streams: list[Any], resources: Any, known: dict[int, _Load], depth: int) -> _Load:
    """A form counts as often as it is drawn."""
    load, calls = _Load(), Counter[bytes]()
    for stream in streams:
        content, damaged = _inflated(stream.get_object())
        load = _added(load, _Load(0, len(content), damaged))
        load = _added(load, _Load(_PAINTS.subn(b"", content, MAX_PATHS + 1)[1]))
        calls.update(_CALLS.findall(content))
    forms = resources.get_object()["/XObject"] if calls and depth < _DEEPEST_FORM else {}
    for name, count in calls.items():
        form = forms[key] if (key := name.decode("latin-1")) in forms else {}
        if form.get("/Subtype") == "/Form":
            if id(form) not in known:
                known[id(form)] = _Load()
                known[id(form)] = _load([form], form.get("/Resources", resources), known, depth + 1)
            load = _added(load, known[id(form)], count)
    return load


def _added(load: _Load, more: _Load, times: int = 1) -> _Load:
    load = _Load(load.paths + times * more.paths, load.size + times * more.size, load.damaged or more.damaged)
    if load.paths > MAX_PATHS or load.size > MAX_INSTRUCTIONS:
        raise InputError(
            f"the page draws more than {MAX_PATHS:,} paths or has over {MAX_INSTRUCTIONS // 2**20} MB of instructions, "
            "which is the limit. Save the figure as a picture."
        )
    return load


def _inflated(stream: Any) -> tuple[bytes, bool]:
    """And whether it is damaged, which pypdf would pass over."""
    if stream.get("/Filter") not in ("/FlateDecode", ["/FlateDecode"]) or "/DecodeParms" in stream:
        return stream.get_data(), False
    try:
        # Without the header and the checksum, which some writers get wrong.
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        content = inflater.decompress(stream._data[2:], MAX_INSTRUCTIONS + 1)
        return content, bool(content) and not inflater.eof
    except zlib.error:
        return stream.get_data(), True
