"""How a chart shows itself in a notebook."""

import base64
import html
import io
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from exchart.core.errors import InputError
from exchart.core.layouts import table_of
from exchart.core.plotted import Plotted

if TYPE_CHECKING:
    from PIL.Image import Image


def chart_html(chart: Plotted, overlay: Callable[[], "Image"]) -> str:
    """The status and its reasons, above the overlay and the table."""
    panels = []
    # A chart whose picture has gone still has its table.
    with suppress(InputError):
        png = io.BytesIO()
        overlay().save(png, "PNG")
        data = base64.b64encode(png.getvalue()).decode()
        panels.append(f'<img src="data:image/png;base64,{data}" alt="overlay" style="width:640px;max-width:100%">')
    if chart.status != "failed":
        panels.append(f'<div style="max-height:480px;overflow:auto">{table_of(chart)._repr_html_()}</div>')
    return (
        f"<div><p><b>{chart.status}</b> {html.escape(' '.join(chart.reasons))}</p>"
        f'<div style="display:flex;flex-wrap:wrap;gap:1em;align-items:flex-start">{"".join(panels)}</div></div>'
    )
