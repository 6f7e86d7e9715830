import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


@pytest.fixture
def drawn():
    """Pixels of a chart that a function draws with matplotlib's own layout, which the reader was not trained on."""

    def draw(paint, polar=False, style=None, size=(6.4, 4.4)):
        with matplotlib.rc_context(style or {}):
            figure = Figure(figsize=size, dpi=110, layout="constrained")
            paint(figure.add_subplot(polar=polar))
            canvas = FigureCanvasAgg(figure)
            canvas.draw()
            return np.array(canvas.buffer_rgba())[..., :3]

    return draw
