"""The reader and DePlot on the same charts, blind, in one run on the CPU: time, and error by three measures."""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PIL import Image
from timing import command

import exchart
from exchart.core.template import Template
from exchart.formats.answers import csv_text
from exchart.formats.chart_sets import PICTURE_ENDINGS
from exchart.formats.true_tables import read_true_table
from exchart.hub.real_tools import MOST_SEEDS, tool_chart
from exchart.models.draft import draft_of
from exchart.models.prompts import fenced
from exchart.models.tables import table_in
from exchart.scoring import adaptive_mape, rms, rnss
from exchart.scoring.truth import Truth

MODEL, REVISION = "google/deplot", "6e76d62430da16986be3426bae32301fb9115397"
# The task that it was trained with, which its processor prints above the picture.
TASK = "Generate underlying data table of the figure below:"
# The length of answer that its model card asks for.
MOST_TOKENS = 512
# Of the charts: the last of the benchmark's seeds, on which nothing was tuned.
SEED = MOST_SEEDS - 1


def draw(folder: Path, count: int) -> None:
    """Charts by real tools, whose five types take turns: `pictures` with their true tables, and `vectors`."""
    for name in ("pictures", "vectors"):
        (folder / name).mkdir()
    for index in range(count):
        (row,) = tool_chart(SEED, count, "test", index).values()
        (folder / "pictures" / f"{index:04}.png").write_bytes(row["image"]["bytes"])
        (folder / "pictures" / f"{index:04}.csv").write_text(row["table"], encoding="utf-8")
        (folder / "vectors" / f"{index:04}.{row['vector_format']}").write_bytes(row["vector"])


def in_a_batch(files: list[Path], out: Path) -> tuple[float, list[str]]:
    """The command's seconds for each file, with its start and its saving, and each file's table."""
    seconds = command("extract", *files, "--out", out, times=1, may_fail=True).seconds
    tables = [out / f"{file.stem}.csv" for file in files]
    return seconds / len(files), [path.read_text(encoding="utf-8-sig") if path.exists() else "" for path in tables]


def load_deplot(tokens: int) -> Callable[[Path], str]:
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

    def read(path: Path) -> str:
        headed = images.render_header(pil_to_tensor(Image.open(path).convert("RGB")), TASK, font_path=font)
        with torch.inference_mode():
            # Its published settings leave the cache off, and compute every earlier token again for each new one.
            answer = model.generate(**images(headed, return_tensors="pt"), max_new_tokens=tokens, use_cache=True)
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


def report(name: str, seconds: float, tables: list[str], truths: list[str]) -> None:
    tables = tables[: len(truths)]
    error = adaptive_mape(list(map(filled, tables, truths)), truths)["adaptive_mape"]
    scores = "".join(f"{score:15.2f}%" for score in (error, rnss(tables, truths)["rnss"], rms(tables, truths)["f1"]))
    print(f"{name:24}{seconds:12.3f} s{scores}", flush=True)


def compare(folder: Path, options: argparse.Namespace) -> None:
    if not options.pictures:
        draw(folder, options.batch)
    files = sorted((options.pictures or folder / "pictures").iterdir())
    pictures = [one for one in files if one.suffix.lower() in PICTURE_ENDINGS and one.with_suffix(".csv").exists()]
    if not (shared := pictures[: options.charts]):
        raise SystemExit(f"{options.pictures} has no picture with a table beside it.")
    truths, ours = [read_true_table(path.with_suffix(".csv")) for path in shared], {}
    print(f"The reader reads {len(pictures)} charts and DePlot the first {len(shared)}, on which the errors are taken.")
    print(f"{'':24}{'a chart':>14}{'Adaptive MAPE':>16}{'RNSS':>16}{'RMS F1':>16}")
    for form, own in {"pictures": pictures, "vector files": sorted(folder.glob("vectors/*"))}.items():
        if own:
            ours[form], tables = in_a_batch(own, folder / f"{form} read")
            report(f"the reader, {form}", ours[form], tables, truths)
    deplot, start = load_deplot(options.tokens), time.perf_counter()
    tables = list(map(deplot, shared))
    report("DePlot", theirs := (time.perf_counter() - start) / len(shared), tables, truths)
    for form, seconds in ours.items():
        print(f"On {form} the reader is {theirs / seconds:.0f} times as fast. DePlot's loading is not counted.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="each beside its true <stem>.csv")
    parser.add_argument("--batch", type=int, default=100, metavar="N", help="charts to draw, without --pictures")
    parser.add_argument("--charts", type=int, default=20, metavar="N", help="DePlot reads the first N")
    parser.add_argument("--tokens", type=int, default=MOST_TOKENS, metavar="N", help="where DePlot is cut off")
    with tempfile.TemporaryDirectory() as scratch:
        compare(Path(scratch), parser.parse_args())


if __name__ == "__main__":
    main()
