"""Choosing the paper for a transparent picture."""

import numpy as np
from PIL import Image

_WHITE = (255, 255, 255)
_DARK = (24, 24, 24)

# Grey levels: ink this light vanishes on white, and ink this dark was meant for it.
_LIGHT_INK = 190
_DARK_INK = 140
# Channels that differ by more than this make a colour, which shows on either paper.
_GREY_SPREAD = 60
# Pale curved gridlines can outnumber dark text a few times over.
_LIGHT_MAJORITY = 4


def flatten(image: Image.Image) -> Image.Image:
    """An RGBA picture on white, or on near black where its text is light."""
    paper = Image.new("RGB", image.size, _DARK if _text_is_light(np.asarray(image)) else _WHITE)
    paper.paste(image, mask=image)
    return paper


def _text_is_light(rgba: np.ndarray) -> bool:
    # Letters are full of corners against the clear ground; panels, bars and straight gridlines have almost none.
    ink = rgba[..., 3] >= 128
    corners = ink[1:-1, 1:-1] & ~(ink[:-2, 1:-1] & ink[2:, 1:-1]) & ~(ink[1:-1, :-2] & ink[1:-1, 2:])
    colours = rgba[1:-1, 1:-1][corners][:, :3]
    greys = colours[np.ptp(colours, axis=1) <= _GREY_SPREAD].mean(axis=1)
    return bool((greys >= _LIGHT_INK).sum() > _LIGHT_MAJORITY * (greys <= _DARK_INK).sum())
