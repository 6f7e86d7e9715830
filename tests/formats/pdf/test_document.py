import io

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.errors import InputError
from exchart.formats.pdf import is_pdf, page_ranges
from exchart.formats.pdf.document import page_numbers


def blank(count):
    document = pypdfium2.PdfDocument.new()
    for _ in range(count):
        document.new_page(100, 100).close()
    document.save(file := io.BytesIO())
    return file.getvalue()


def encrypted():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
    return blank(1).replace(b"/Root", lock + b"/Root")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (encrypted, "is encrypted"),
        (lambda: blank(3)[:200], "damaged or cut off"),
        (lambda: b"", "damaged or cut off"),
        (lambda: b"<html>Please sign in</html>", "is no PDF"),
        (lambda: blank(2001), "2,001 pages, and at most 2,000"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(content, cause, tmp_path):
    (path := tmp_path / "paper.PDF").write_bytes(content())
    assert is_pdf(path)
    with pytest.raises(InputError, match=cause):
        page_numbers(path)


def test_a_pdf_is_known_under_any_name(tmp_path):
    (path := tmp_path / "download").write_bytes(blank(1))
    assert (is_pdf(path), is_pdf(tmp_path / "missing.png"), is_pdf(b"\x89PNG")) == (True, False, False)


def test_pages_come_once_and_in_order_and_those_past_the_end_are_left_out():
    assert page_numbers(blank(9), "8-, 2–3,3,40") == ([2, 3, 8, 9], 9)
    assert page_numbers(blank(9), range(2, 4))[0] == [2, 3]
    with pytest.raises(InputError, match="its last is 9"):
        page_numbers(blank(9), 10)


@pytest.mark.parametrize("pages", ["", "0", "-2", "5-3", "1,,2", "iv", "1.5", []])
def test_what_names_no_page_is_refused(pages):
    with pytest.raises(InputError, match="names no page"):
        page_ranges(pages)


@settings(max_examples=40, derandomize=True)
@given(st.lists(st.tuples(st.integers(1, 3000), st.integers(0, 50)), min_size=1, max_size=4))
def test_ranges_hold_both_their_ends(spans):
    text = ",".join(f"{first}-{first + more}" if more else str(first) for first, more in spans)
    assert [(one[0], len(one) - 1) for one in page_ranges(text)] == spans
