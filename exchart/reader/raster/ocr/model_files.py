"""RapidOCR's files, pinned: the network of alphabets reads the outputs of this very recogniser."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from exchart.core.errors import InputError

RELEASE = "3.10.0"
RECOGNISER, CLASSIFIER = "PP-OCRv6_rec_small.onnx", "ch_ppocr_mobile_v2.0_cls_mobile.onnx"
SHA256 = {
    RECOGNISER: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
    CLASSIFIER: "e47acedf663230f8863ff1ab0e64dd2d82b838fceb5957146dab185a89d6215c",
}


@cache
def rapidocr_file(name: str) -> Path:
    spec = find_spec("rapidocr")
    return pinned(Path(spec.origin if spec and spec.origin else "rapidocr/__init__.py").parent / "models" / name)


def pinned(file: Path) -> Path:
    """Raises `InputError` where it is missing or is another release's."""
    advice = f'so text in pictures cannot be read. Run: pip install "rapidocr=={RELEASE}"'
    if not file.is_file():
        raise InputError(f"the installed RapidOCR has no {file.name}, {advice}")
    with file.open("rb") as opened:
        if hashlib.file_digest(opened, "sha256").hexdigest() != SHA256[file.name]:
            raise InputError(f"the installed RapidOCR has another {file.name} than ExChart needs, {advice}")
    return file
