import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart.core.errors import InputError
from exchart.formats.templates import read_template

ROWS = (("category", "Café", "€"), ("Zürich, Nord", "____", ""), ("Mar '20", "", "____"))
TEXT = 'category,Café,€\n"Zürich, Nord",____,\nMar \'20,,____\n'


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_a_template_reads_alike_however_it_was_saved(tmp_path_factory, separator, encoding, line_end, quoting):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(ROWS)
    path = tmp_path_factory.mktemp("saved") / "t.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert read_template(path).rows == ROWS


@pytest.mark.parametrize("text", ["Sales,,\n,,\n" + TEXT, TEXT + ",,\n \n\n", TEXT.replace("\n", ",,\n")])
def test_the_rest_of_the_sheet_is_left_out(tmp_path, text):
    (tmp_path / "t.csv").write_text(text, encoding="utf-8")
    assert read_template(tmp_path / "t.csv").rows == ROWS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"PK\x03\x04\x14\0\0\0\x08", "Save it as CSV"),
        (b"a,b\n1,2\n", "no cell"),
        (b"notes", "line up"),
        pytest.param(b"a,b\n" * 2_500_001, "over 10 MB", id="long"),
        pytest.param(b"a,b\n" * 1001 + b"," * 1000 + b"c\n", "over 1,000,000 cells", id="wide"),
    ],
)
def test_a_bad_template_is_named_with_its_cause(tmp_path, content, cause):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(InputError, match=f"t.csv: .*{cause}"):
        read_template(tmp_path / "t.csv")


@pytest.mark.parametrize("above", ["sep=;\n", "Harvest\nExported in March\n\n"])
def test_lines_typed_above_the_header_are_left_out(tmp_path, above):
    (tmp_path / "t.csv").write_text(above + "category;Apples\nNorth;____\nEast;____\n")
    assert read_template(tmp_path / "t.csv").rows == (("category", "Apples"), ("North", "____"), ("East", "____"))


@pytest.mark.parametrize("text", ["Details,Values,\n{}", "```csv\n{}```\n"])
def test_headings_over_columns_and_a_chats_fence_are_left_out(tmp_path, text):
    (tmp_path / "t.csv").write_text(text.format("series,x,y\nNorth,2,____\nEast,3,____\n"))
    assert read_template(tmp_path / "t.csv").rows == (
        ("series", "x", "y"),
        ("North", "2", "____"),
        ("East", "3", "____"),
    )
