"""A picture of what each stage saw."""

import json
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from exchart.core.chart import Chart
from exchart.core.words import Word
from exchart.reader.raster.network.channels import Heat
from exchart.reader.raster.network.layout import Layout


def show_layout(folder: Path, layout: Layout, words: Sequence[Word]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    picture = layout.picture.copy()
    faint = cv2.resize(picture, layout.heat.shape[:0:-1], interpolation=cv2.INTER_AREA) * 0.4 + 153
    tiles = []
    for heat in Heat:
        share = layout.heat[heat][..., None]
        tile = (faint * (1 - share) + share * (220, 0, 60)).astype(np.uint8)
        tiles.append(cv2.putText(tile, heat.name.lower(), (4, 14), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0)))
    tiles += [np.full_like(tiles[0], 255)] * (-len(tiles) % 4)
    Image.fromarray(np.vstack([np.hstack(tiles[i : i + 4]) for i in range(0, len(tiles), 4)])).save(
        folder / "1-locate.png"
    )
    ink = layout.heat[[Heat.POINT, Heat.KEY, Heat.LINE, Heat.BODY]].max(axis=0)[..., None]
    spread = layout.appearance - np.average(layout.appearance, axis=(0, 1), weights=ink[..., 0] + 1e-6)
    _, _, directions = np.linalg.svd((spread * ink).reshape(-1, spread.shape[-1]), full_matrices=False)
    colours = 255 + ink * ((128 + 45 * spread @ directions[:3].T).clip(0, 255) - 255)
    Image.fromarray(colours.astype(np.uint8)).resize(picture.shape[1::-1]).save(folder / "1-series.png")
    for word in layout.words:
        colour = cv2.applyColorMap(np.array([[word.role * 23]], np.uint8), cv2.COLORMAP_TURBO)[0, 0].tolist()
        cv2.polylines(picture, [word.corners().round().astype(np.int32)], True, colour)
    for word in words:
        way = np.round([word.centre, word.anchor or word.centre]).astype(np.int32)
        cv2.polylines(picture, [way], False, (255, 0, 255))
    Image.fromarray(picture).save(folder / "2-text.png")
    listed = [
        {"role": word.role.name.lower(), "text": word.text, "centre": np.round(word.centre).tolist()} for word in words
    ]
    (folder / "2-text.json").write_text(json.dumps(listed, indent=1, ensure_ascii=False), encoding="utf-8")


def show_chart(folder: Path, name: str, layout: Layout, chart: Chart) -> None:
    chart.moved(layout.move.inverse).with_picture(layout.image).overlay().save(folder / f"{name}.png")
