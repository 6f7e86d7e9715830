"""The reader and DePlot on the same pictures, blind, in one run on the CPU: time, and error by three measures."""

import argparse
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PIL import Image

import exchart
from exchart.core.template import Template
from exchart.formats.answers import csv_rows, csv_text
from exchart.formats.chart_sets import PICTURE_ENDINGS
from exchart.formats.true_tables import read_true_table
from exchart.models.chat import MAX_NEW_TOKENS
from exchart.models.draft import draft_of
from exchart.models.prompts import fenced
from exchart.models.tables import table_in
from exchart.scoring import adaptive_mape, rms, rnss
from exchart.scoring.truth import Truth

MODEL, REVISION = "google/deplot", "6e76d62430da16986be3426bae32301fb9115397"
# The task that it was trained with, which its processor prints above the picture.
TASK = "Generate underlying data table of the figure below:"


def load_reader(picture: Path) -> Callable[[Path], str]:
    def read(path: Path) -> str:
        chart = exchart.extract(path)
        return "" if chart.status == "failed" else chart.table.to_csv()

    read(picture)
    return read


def load_deplot(tokens: int) -> Callable[..., str]:
    import torch
    from matplotlib.font_manager import FontProperties, findfont
    from torchvision.transforms.functional import pil_to_tensor
    from transformers import AutoProcessor, Pix2StructForConditionalGeneration
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    processor = AutoProcessor.from_pretrained(MODEL, revision=REVISION)
    model = Pix2StructForConditionalGeneration.from_pretrained(MODEL, revision=REVISION).eval()
    # Left to print the task itself, the processor downloads Arial. Liberation Sans has the same measures.
    images, font = (
        processor.image_processor,
        findfont(FontProperties(family=["Arial", "Liberation Sans", "sans-serif"])),
    )
    images.is_vqa = False

    def read(path: Path, **settings: object) -> str:
        headed = images.render_header(pil_to_tensor(Image.open(path).convert("RGB")), TASK, font_path=font)
        with torch.inference_mode():
            answer = model.generate(**images(headed, return_tensors="pt"), max_new_tokens=tokens, **settings)
        lines = processor.decode(answer[0], skip_special_tokens=True).split("<0x0A>")
        # True tables have no title.
        return csv_text(map(str.strip, line.split("|")) for line in lines if not line.startswith("TITLE"))

    return read


def filled(table: str, true: str) -> str:
    """The true table's blanks, filled by their labels from a table in any layout."""
    rows = Truth.of(true).template()
    with suppress(exchart.InputError):
        for (i, j), value in draft_of(table_in(fenced(table)), Template.of(rows)).values.items():
            rows[i][j] = f"{value:.12f}"
    return fenced(csv_text(rows))


def measure(name: str, read: Callable[[Path], str], pictures: list[Path], show: bool) -> float:
    """Prints a row, and returns the mean seconds a chart."""
    truths, tables, seconds = [read_true_table(path.with_suffix(".csv")) for path in pictures], [], []
    for path in pictures:
        start = time.perf_counter()
        tables.append(read(path))
        seconds.append(time.perf_counter() - start)
        if show:
            print(f"{path.name}, {seconds[-1]:.2f} s:", csv_rows(tables[-1]))
    error = adaptive_mape(list(map(filled, tables, truths)), truths)["adaptive_mape"]
    scores = "".join(f"{score:15.2f}%" for score in (error, rnss(tables, truths)["rnss"], rms(tables, truths)["f1"]))
    print(f"{name:12}{statistics.mean(seconds):12.3f} s{scores}", flush=True)
    return statistics.mean(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    examples = Path(__file__).parent.parent / "examples"
    parser.add_argument(
        "--pictures", type=Path, default=examples, metavar="DIR", help="each beside its true <stem>.csv"
    )
    parser.add_argument("--charts", type=int, metavar="N", help="only the first N")
    parser.add_argument("--tokens", type=int, default=MAX_NEW_TOKENS // 2, metavar="N", help="where DePlot is cut off")
    parser.add_argument("--show", action="store_true", help="print every table")
    options = parser.parse_args()
    pictures = [path for path in sorted(options.pictures.iterdir()) if path.suffix.lower() in PICTURE_ENDINGS]
    if not (pictures := [path for path in pictures if path.with_suffix(".csv").exists()][: options.charts]):
        parser.error(f"{options.pictures} has no picture with a table beside it.")
    print(f"{f'{len(pictures)} charts':12}{'a chart':>14}{'Adaptive MAPE':>16}{'RNSS':>16}{'RMS F1':>16}")
    ours = measure("the reader", load_reader(pictures[0]), pictures, options.show)
    deplot = load_deplot(options.tokens)
    published = measure("DePlot", deplot, pictures, options.show)
    # Its published settings compute every earlier token again for each new one.
    cached = measure("  use_cache", partial(deplot, use_cache=True), pictures, options.show)
    print(f"The reader is {published / ours:.0f} times as fast as DePlot is as published (must: 100),")
    print(f"and {cached / ours:.0f} times as fast as it is with its cache turned on. Loading is not counted.")


if __name__ == "__main__":
    main()
