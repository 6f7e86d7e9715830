"""HTML in which every string is text, unless it was built here."""

from collections.abc import Iterable
from html import escape


class Markup(str):
    __slots__ = ()


Content = str | None | Iterable["Content"]


def tag(name: str, /, *children: Content, **attributes: object) -> Markup:
    """`class_` is `class` and `text_anchor` is `text-anchor`. An attribute that is None is left out."""
    settings = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(f"{value:.1f}" if isinstance(value, float) else str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{settings}>" + ("" if name in ("img", "meta") else f"{joined(children)}</{name}>"))


def joined(content: Content) -> Markup:
    if content is None or isinstance(content, str):
        return content if isinstance(content, Markup) else Markup(escape(content or ""))
    return Markup("".join(map(joined, content)))
