"""An SVG as a PDF of one page, so that there is one parser of vector art. It opens no other file and runs no script."""

import re
from functools import cache, lru_cache
from typing import Any
from xml.etree import ElementTree

from exchart.core.errors import InputError
from exchart.formats.fonts import roboto_file
from exchart.formats.pdf import MAX_PATHS
from exchart.formats.pdf.contents import is_whole

MAX_BYTES = 32 * 2**20
_DEEPEST = 200
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
# Text whose font the machine lacks would be lost, so all of it is set in ours. Filters would turn paths into pixels.
_STYLE = "* { font-family: Roboto !important; filter: none !important; }"
_IN_ROBOTO = re.compile(r"[\0-\u024f\u0391-\u04ff\u2010-\u2027\u2212]*")


@lru_cache(maxsize=1)
def as_pdf(content: bytes) -> bytes:
    """Errors name no file."""
    import svg2pdf_py

    root = _parsed(content)
    for element in root.iter():
        for name in ("href", f"{{{_XLINK}}}href"):
            if not re.match(r"#|data:image/(png|jpe?g|gif|webp)[;,]", element.get(name, "#")):
                del element.attrib[name]
    _count(root, {element.get("id"): element for element in root.iter()}, {}, 0)
    rare_letters = not _IN_ROBOTO.fullmatch("".join(root.itertext()))
    ElementTree.SubElement(root, f"{{{_SVG}}}style").text = _STYLE
    try:
        pdf = bytes(svg2pdf_py.svg_to_pdf(ElementTree.tostring(root, "unicode"), _fonts(rare_letters)))
    except (ValueError, RuntimeError) as error:
        raise InputError(f"the SVG cannot be drawn ({error}).") from error
    if root.find(f".//{{{_SVG}}}marker") is not None:
        # A marker is drawn at each vertex of a path, so these can only be counted now.
        is_whole(pdf, 1)
    return pdf


def _parsed(content: bytes) -> ElementTree.Element:
    if len(content) > MAX_BYTES:
        raise InputError(f"the SVG is larger than {MAX_BYTES // 2**20} MB, which is the limit.")
    if len(re.findall(rb"<[^/]", content)) > 2 * MAX_PATHS:
        raise _too_many()
    try:
        # Expat fetches no external entity, and stops entities that expand without end.
        root = ElementTree.fromstring(content.lstrip())
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"the SVG is malformed ({error}). Save it again.") from error
    if root.tag == "svg":
        # As copied out of a web page.
        for element in root.iter():
            element.tag = element.tag if element.tag.startswith("{") else f"{{{_SVG}}}{element.tag}"
    if root.tag != f"{{{_SVG}}}svg":
        raise InputError("the file is XML, but no SVG.")
    return root


def _count(element: ElementTree.Element, by_id: dict[Any, Any], known: dict[int, int], depth: int) -> int:
    """The shapes that it draws, each as often as it is used."""
    if depth > _DEEPEST:
        raise InputError(f"the SVG's elements use themselves, or lie more than {_DEEPEST} deep.")
    if id(element) not in known:
        link = element.get("href") or element.get(f"{{{_XLINK}}}href") or ""
        used = [by_id[link[1:]]] if element.tag.endswith("}use") and link[1:] in by_id else []
        known[id(element)] = sum(_count(child, by_id, known, depth + 1) for child in (*element, *used)) or 1
    if known[id(element)] > MAX_PATHS:
        raise _too_many()
    return known[id(element)]


def _too_many() -> InputError:
    return InputError(f"the SVG draws more than {MAX_PATHS:,} paths, which is the limit. Save the figure as a picture.")


@cache
def _fonts(rare_letters: bool) -> Any:
    """The machine's own fonts take a while to list, and serve only for letters that Roboto lacks."""
    import svg2pdf_py

    fonts = svg2pdf_py.FontDatabase()
    fonts.load_font_file(str(roboto_file()))
    if rare_letters:
        fonts.load_system_fonts()
    return fonts
