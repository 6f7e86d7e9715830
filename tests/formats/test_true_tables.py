import pytest

from exchart.core.errors import InputError
from exchart.formats.true_tables import read_true_table

CLEAN = "class,2019,2020\nCafé,1200.5,2.125\nSouth,15000,-3\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-16"),
        "Sales\n\nclass;2019;2020\r\nCafé;1.200,5;2,125\r\nSouth;15.000;-3\r\n;;\r\n".encode("cp1252"),
        'class,2019,2020\nCafé,"1,200.5",2.125\nSouth,"$15,000",(3)\n'.encode(),
        "Region\t2019\t2020\nCafé\t1.2005E+03\t2.125K\nSouth\t１５０００\t−3%\n".encode(),
        ("Details,Sales,\n" + CLEAN.replace("\n", "\n,-,-\n", 1)).encode(),
        "2019,2020,class\n1200.5,2.125,Café\n15000,-3,South\n".encode(),
        f"```csv\n{CLEAN}```\n".encode(),
    ],
    ids=["utf-16", "German Excel", "formatted", "other spellings", "two headers", "labels last", "fenced"],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content)
    assert read_true_table(tmp_path / "t.csv") == CLEAN


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Car\n41.5\n", "Car\n41.5\n"),
        ("a,b\nn/a,2\n", "a,b\n,2\n"),
        ("2019,2020\n1,2\n",) * 2,
        ("class,\na,1\nb,2\n",) * 2,
    ],
)
def test_a_table_without_labels_keeps_its_first_column(tmp_path, text, table):
    (tmp_path / "t.csv").write_text(text)
    assert read_true_table(tmp_path / "t.csv") == table


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("category,u\na,20K\n", "class,u\na,20\n"),
        ("category,u\na,2E+04\n", "category,u\na,20000\n"),
        ("category,u\na,1.6E-19\n", "category,u\na,0.00000000000000000016\n"),
    ],
)
def test_a_table_that_counts_as_the_ticks_do_asks_the_reader_for_the_same(tmp_path, text, table):
    (tmp_path / "t.csv").write_text(text)
    assert read_true_table(tmp_path / "t.csv") == table


@pytest.mark.parametrize(
    ("text", "cause"),
    [("class,a\ns,#DIV/0!\n", '"#DIV/0!" is no number'), ("a,b\n(kg),(m)\n1,2\n", "no number"), ("a,b\n", "one row")],
)
def test_what_would_be_misread_is_named(tmp_path, text, cause):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(InputError, match=f"t.csv: .*{cause}"):
        read_true_table(tmp_path / "t.csv")
