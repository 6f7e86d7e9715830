import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from exchart import InputError
from exchart.core.template import Template
from exchart.formats.answers import csv_rows, csv_text
from exchart.models.draft import draft_of
from exchart.models.prompts import fenced
from exchart.models.tables import number_in, table_in


def drafted(answer, template=None, kind=None):
    """The draft's template, with its values in the blanks."""
    draft = draft_of(table_in(answer), template and Template.of(csv_rows(template)), kind)
    return [[draft.values.get((i, j), text) for j, text in enumerate(row)] for i, row in enumerate(draft.template.rows)]


@pytest.mark.parametrize(
    "answer",
    [
        "```csv\nclass,North,East\nApples,1200,5.5\nPears,-3,40\n```",
        "```CSV\r\nRegion,Apples,Pears\r\nNorth,1200,-3\r\n\r\nEast,5.5,40\r\n```",
        "```csv\na,b\n1,2\n```\nSorry, that was wrong.\n```csv\n,Apples,Pears\nNorth,1200,-3\nEast,5.5,40\n```",
        "Sure, here it is:\ncategory,Apples,Pears\nNorth,1200,-3\nEast,5.5,40\n\nValues are rough, of course.",
        "<think>\na,b\n1,2\n</think>\ncategory,Apples,Pears,\nNorth,1200,-3,\nEast,5.5,40,",
        "```csv\ncategory,Apples,Pears\nNorth,1200,-3\nEast,5.5,40",
        "Harvest\n| **Region** | Apples | Pears |\n|:--|--:|--:|\n| North | 1,200 t | −3 |\n| East | ~5.5 | **40** |",
        '```csv\ncategory,Apples,Pears\nNorth,"$1,200",-$3\nEast,5.5%,4e1\n```',
        "```csv\ncategory,Apples,Pears\nNorth,1,200,-3\nEast,5.5,40\n```",
        "```csv\ncategory;Apples;Pears\nNorth;1.2K;-3\nEast;5,5;40\n```",
        "category\tApples\tPears\nNorth\t1 200\t-3\nEast\t5.5\t40",
        "```csv\nNorth,East\nApples,1200,5.5\nPears,-3,40\n```",
        "```csv\nseries,category,value\nApples,North,1200\nApples,East,5.5\nPears,North,-3\nPears,East,40\n```",
        "```csv\ncategory,fruit,tonnes\nNorth,Apples,1200\nNorth,Pears,-3\nEast,Apples,5.5\nEast,Pears,40\n```",
        "file,series,category,x,value\nf,Apples,North,,1200\nf,Apples,East,,5.5\nf,Pears,North,,-3\nf,Pears,East,,40",
    ],
)
def test_a_grid_comes_out_alike_however_it_is_written(answer):
    assert drafted(answer) == [["category", "Apples", "Pears"], ["North", 1200, -3], ["East", 5.5, 40]]


@pytest.mark.parametrize("answer", ["2019,2020\n1.200,7", "category,value\n2019,1.200\n2020,7"])
def test_one_unnamed_series_has_no_name(answer):
    assert drafted(answer) == [["category", ""], ["2019", 1.2], ["2020", 7]]


def test_a_comma_in_a_label_and_a_missing_value_cost_nothing_else():
    assert drafted("Land,A,B\nKorea, South,1,n/a\nPeru,3")[1:] == [["Korea, South", 1, "____"], ["Peru", 3, "____"]]


@pytest.mark.parametrize(
    ("answer", "kind", "rows"),
    [
        ("x,y\n1,2\n3,4", None, [["", 1, 2], ["", 3, 4]]),
        ("class,x,y\nA,1,2\nB,3,4", None, [["A", 1, 2], ["B", 3, 4]]),
        ("series,x,y,size\nA,1,2,9\nB,3,4,9", None, [["A", 1, 2], ["B", 3, 4]]),
        ("Height,Weight\n1,2\n3,4", "scatter", [["", 1, 2], ["", 3, 4]]),
        ("Dose,A,B\n1,2,\n3,,4", "scatter", [["A", 1, 2], ["B", 3, 4]]),
        ("x,y\n1e-9,2\n3,4", "line", [["", "0.000000001", 2], ["", "3.0", 4]]),
        ("Year,Sales\n2001,2\n2002,4", "line", [["2001", 2], ["2002", 4]]),
        ("x,y\n2020-01-31,2\n2020-02-29,4", "line", [["2020-01-31", 2], ["2020-02-29", 4]]),
    ],
)
def test_points_are_told_from_a_grid(answer, kind, rows):
    assert drafted(answer, kind=kind)[1:] == rows


@pytest.mark.parametrize(
    "answer",
    [
        "class,a,b\nP,1,2\nQ,3,4",
        "class,b,a\nq,4,3\np,2,1",
        "category,P,Q\na,1,3\nb,2,4",
        "class,a.,b.\nP,1,2\nQ,3,4",
        "class,a,b,c\nP,1,2,9\nQ,3,4,9",
    ],
)
def test_a_template_is_filled_by_its_labels_and_else_by_place(answer):
    assert drafted(answer, "class,a,b\nP,____,____\nQ,____,____")[1:] == [["P", 1, 2], ["Q", 3, 4]]


def test_a_templates_points_are_filled_series_by_series():
    template = "class,x,y\nA,____,____\nA,____,____\nB,____,____"
    assert drafted("class,x,y\nB,5,6\nA,1,2", template)[1:] == [["A", 1, 2], ["A", "____", "____"], ["B", 5, 6]]


@pytest.mark.parametrize(
    ("answer", "template", "cause"),
    [
        ("The chart shows apples, pears and 3 plums.", None, "no table"),
        ("It has 5 bars.\nThe tallest is 540.", None, "no table"),
        ("```csv\nclass,a,b\nP,____,____\n```", None, "no table"),
        ("category,A,B\nNorth,1,200,300\nEast,1,2", None, '"North,1,200,300" has 4 cells'),
        ("class,c,d,e\nR,1,2,3", "class,a,b\nP,____,____", "does not fit the template"),
    ],
)
def test_no_value_is_made_up(answer, template, cause):
    with pytest.raises(InputError, match=cause):
        drafted(answer, template)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.floats(-1e12, 1e12).map(lambda value: round(value, 2)), min_size=2, max_size=8))
def test_numbers_survive_thousands_separators_with_or_without_quotes(values):
    rows = [["category", "value"], *([f"c{i}", f"{value:,.2f}"] for i, value in enumerate(values))]
    for table in (csv_text(rows), "\n".join(map(",".join, rows))):
        assert [number_in(row[1]) for row in table_in(fenced(table))[1:]] == values


@pytest.mark.parametrize(
    "table",
    [
        "Sales,,\n,,\nclass,2019,2020\nCafé,1200.5,2.125\nSouth,15000,0.125",
        "Details,Values,\nclass,2019,2020\n,kg,kg\nCafé,1200.5,2.125\nSouth,15000,0.125",
        "class;2019;2020\nCafé;1.200,5;2,125\nSouth;15.000;0,125",
        "2019,2020,class\n1200.5,2.125,Café\n15000,0.125,South",
        "class,2019,2020,Remarks\nCafé,1200.5,2.125,sure\nSouth,15000,0.125,hidden",
    ],
    ids=["title", "headings and units", "decimal commas", "labels last", "remarks"],
)
def test_a_table_reads_alike_when_it_is_written_as_a_spreadsheet_would(table):
    draft = draft_of(table_in(f"```csv\n{table}\n```"))
    assert (draft.template.row_labels, draft.template.column_labels) == (("2019", "2020"), ("Café", "South"))
    assert list(draft.values.values()) == [1200.5, 15000, 2.125, 0.125]


def test_boxes_over_years_are_a_grid_of_their_medians():
    answer = "series,category,low,q1,median,q3,high\na,2019,1,2,3,4,5\na,2020,2,3,4,5,6"
    assert drafted(answer, kind="box") == [["category", "a"], ["2019", 3], ["2020", 4]]


def test_a_comma_in_a_label_does_not_turn_decimal_points_into_thousands():
    rows = table_in('```csv\ncategory,Mass\n"0,5",12.345\n"1,5",2.125\n```')
    assert rows[1:] == [["0,5", "12.345"], ["1,5", "2.125"]]
