"""Loading the networks before they are needed."""

import threading
from contextlib import suppress
from functools import cache

from exchart.core.errors import InputError
from exchart.reader.raster.network.runtime import session
from exchart.reader.raster.network.weights import FIRST, FOLDER, SECOND
from exchart.reader.raster.ocr.model_files import CLASSIFIER, RECOGNISER, rapidocr_file


def load_networks(threads: int) -> None:
    """In the order in which a picture needs them. Those for an unclear chart wait until there is one."""
    session(FIRST.reader, threads)
    # The first picture that has text says what is wrong with RapidOCR.
    with suppress(InputError):
        for name in (CLASSIFIER, RECOGNISER):
            session(rapidocr_file(name), threads)
    for file in sorted(set(FOLDER.glob("*.onnx")) - set(SECOND)):
        session(file, threads)


@cache
def start_loading(threads: int) -> None:
    """On another core, while this one imports the rest of the reader and looks at the first picture."""
    if threads != 1:
        threading.Thread(target=load_networks, args=[threads]).start()
