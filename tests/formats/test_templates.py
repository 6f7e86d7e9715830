import csv
import io
from datetime import date

import pytest
import xlsxwriter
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


def workbook(path, rows, corner=(0, 0)):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy"}) as book:
        book.add_worksheet("Notes").write(0, 0, "Not this sheet")
        (sheet := book.add_worksheet()).activate()
        for i, row in enumerate(rows):
            sheet.write_row(corner[0] + i, corner[1], row)
        sheet.write_blank(90, 20, None, book.add_format({"bold": True}))
    return path


@pytest.mark.parametrize(
    ("above", "corner"), [([], (0, 0)), ([], (3, 2)), ([["Sales"], []], (0, 0)), ([["Sales"]], (1, 1))]
)
def test_a_workbooks_open_sheet_is_a_template_wherever_its_table_lies(tmp_path, above, corner):
    assert read_template(workbook(tmp_path / "t.xlsx", [*above, *ROWS], corner)).rows == ROWS


def test_a_workbooks_numbers_and_dates_are_given_as_they_were_typed(tmp_path):
    path = workbook(tmp_path / "t.xlsx", [["category", 2019, 0.1 + 0.2], [date(2020, 2, 1), None, 7.0]])
    assert read_template(path).rows == (("category", "2019", "0.3"), ("2020-02-01", "", "7"))
