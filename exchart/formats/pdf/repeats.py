"""Signs that lie on each other in one run of text. PDFium takes them for a bold one, though they may be markers."""

from collections import defaultdict
from ctypes import addressof, c_double, c_float, cast

from pypdfium2 import raw

from exchart.core.rects import Rect
from exchart.formats.pdf.page import Letter, Page

_SIGNS = ("+", "|")


def with_repeats(page: Page, letters: list[Letter]) -> list[Letter]:
    """Each run of one sign has a letter for every time that it is set."""
    runs: dict[int, list[Letter]] = defaultdict(list)
    for letter in letters:
        runs[letter.setting.order].append(letter)
    signs = {order: run for order, run in runs.items() if "".join({one.text.strip() for one in run}) in _SIGNS}
    if not signs:
        return letters
    more = []
    for order, places in _places(page, set(signs)).items():
        like, seen = signs[order][0], [letter.origin[0] for letter in signs[order]]
        for x in (like.origin[0] + (place - places[0]) * page.zoom for place in places):
            # Those that are far from every letter were clipped or painted over.
            if (same := next((one for one in seen if abs(one - x) < 0.01), None)) is not None:
                seen.remove(same)
            elif any(0 <= x - letter.origin[0] + 0.01 < 0.1 * like.size for letter in signs[order]):
                shift = x - like.origin[0]
                rect = Rect(like.rect.left + shift, like.rect.top, like.rect.right + shift, like.rect.bottom)
                more.append(like._replace(rect=rect, origin=(x, like.origin[1])))
    return sorted(letters + more, key=lambda letter: letter.setting.order) if more else letters


def _places(page: Page, orders: set[int]) -> dict[int, list[float]]:
    """The x of every letter of these runs. Letters are merged within a share of their size, which is made 0."""
    own = {address: one.order for address, one in page.objects.settings.items() if one.order in orders}
    sizes = [(cast(address, raw.FPDF_PAGEOBJECT), c_float()) for address in own]
    places: dict[int, list[float]] = defaultdict(list)
    for item, size in sizes:
        raw.FPDFTextObj_GetFontSize(item, size)
        raw.FPDFTextObj_SetFontSize(item, 0)
    try:
        text = page.handle.get_textpage()
    finally:
        for item, size in sizes:
            raw.FPDFTextObj_SetFontSize(item, size)
    for index in range(text.count_chars()):
        owner = raw.FPDFText_GetTextObject(text.raw, index)
        if owner and addressof(owner.contents) in own and raw.FPDFText_GetUnicode(text.raw, index) > ord(" "):
            raw.FPDFText_GetCharOrigin(text.raw, index, x := c_double(), c_double())
            places[own[addressof(owner.contents)]].append(x.value)
    text.close()
    return places
