"""Turning and zooming a picture so that its pixels go exactly where a `Move` says."""

import cv2
import numpy as np
from numpy.typing import NDArray

from exchart.core.perspective import Perspective, homography_of
from exchart.core.record import Move

# Levels of 255 by which ink differs from the paper.
FAINTEST_INK = 12


def paper_colour(image: NDArray[np.uint8]) -> NDArray[np.floating]:
    """The background: the median of a band along the picture's edge, wider than any frame."""
    step = max(1, min(image.shape[:2]) // 100)
    coarse = image[::step, ::step]
    band = [coarse[:5], coarse[-5:], coarse[:, :5], coarse[:, -5:]]
    return np.asarray(np.median(np.vstack([part.reshape(-1, 3) for part in band]), axis=0))


def inked_on(image: NDArray[np.uint8], ground: NDArray[np.floating], least: float) -> NDArray[np.bool_]:
    """Where any channel differs from the ground by more than so many levels."""
    if not image.size:
        return np.zeros(image.shape[:2], bool)
    return np.asarray(cv2.inRange(image, np.ceil(ground - least), np.floor(ground + least)) == 0)


def warp(image: NDArray[np.uint8], move: Move, size: tuple[int, int]) -> NDArray[np.uint8]:
    """What the picture does not cover is paper."""
    matrix, paper = move.matrix.copy(), paper_colour(image).tolist()
    if move.zoom < 1:
        # Sampling alone would lose thin lines, so average areas first.
        height, width = image.shape[:2]
        small = max(1, round(width * move.zoom)), max(1, round(height * move.zoom))
        image = np.asarray(cv2.resize(image, small, interpolation=cv2.INTER_AREA), np.uint8)
        matrix[:, :2] *= width / small[0], height / small[1]
    # OpenCV counts from the first pixel's centre, and we from its corner.
    matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5
    return np.asarray(cv2.warpAffine(image, matrix, size, flags=cv2.INTER_CUBIC, borderValue=paper), np.uint8)


def warp_in_perspective(image: NDArray[np.uint8], move: Perspective, size: tuple[int, int]) -> NDArray[np.uint8]:
    """The same for a move that does not shrink the picture."""
    # OpenCV counts from the first pixel's centre, and we from its corner.
    matrix = homography_of(Move.of(source=(0.5, 0.5))) @ move.homography @ homography_of(Move.of(target=(0.5, 0.5)))
    paper = paper_colour(image).tolist()
    return np.asarray(cv2.warpPerspective(image, matrix, size, flags=cv2.INTER_CUBIC, borderValue=paper), np.uint8)


def inked_box(image: NDArray[np.uint8]) -> tuple[int, int, int, int]:
    """Left, top, right and bottom of all that is not blank margin, with a little of the margin."""
    paper, (height, width) = paper_colour(image), image.shape[:2]
    blank = cv2.inRange(image, paper - FAINTEST_INK, paper + FAINTEST_INK)
    x, y, across, down = cv2.boundingRect(cv2.bitwise_not(blank))
    if not across:
        return 0, 0, width, height
    margin = round(0.02 * max(across, down)) + 2
    return max(0, x - margin), max(0, y - margin), min(width, x + across + margin), min(height, y + down + margin)
