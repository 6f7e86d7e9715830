import pytest

from exchart.core.errors import InputError
from exchart.core.template import Template, TemplatePoint


def parse(text):
    return Template.of(line.split(",") for line in text.split("|"))


def test_a_grid_lists_its_labels_and_its_blanks():
    template = parse("category,A,B|x,____,5|y,")
    assert (template.layout, template.as_on_ticks) == ("grid", False)
    assert (template.row_labels, template.column_labels) == (("x", "y"), ("A", "B"))
    assert template.cells == {(0, 0): (1, 1), (1, 0): (2, 1), (1, 1): (2, 2)}


def test_series_named_x_and_y_are_still_a_grid():
    assert parse("category,x,y|a,____,____").layout == "grid"


def test_the_papers_layout_may_have_no_labels():
    template = parse("A,B,C|____,____,____")
    assert (template.row_labels, template.column_labels, template.as_on_ticks) == (("",), ("A", "B", "C"), True)
    assert template.cells[0, 0] == (1, 0)
    assert parse("class,A|x,____").as_on_ticks


def test_a_point_has_its_x_given_or_asked_for():
    assert parse("Series,X,Y|a,____,____|a,1.5,|b,2,7").points == [
        TemplatePoint("a", None, (1, 1), (1, 2)),
        TemplatePoint("a", 1.5, None, (2, 2)),
    ]


def test_points_may_lie_on_their_side():
    assert parse("series,a,b|x,3,____|y,____,____").points == [
        TemplatePoint("a", 3, None, (2, 1)),
        TemplatePoint("b", None, (1, 2), (2, 2)),
    ]


def test_the_columns_of_points_may_come_in_any_order():
    assert parse("y,x,series|____,3,a").points == [TemplatePoint("a", 3, None, (1, 0))]


def test_a_grids_labels_may_be_in_any_column_that_is_headed_as_theirs():
    template = parse("A,B,Category|____,5,x|____,____,y")
    assert (template.row_labels, template.column_labels) == (("x", "y"), ("A", "B"))
    assert template.cells == {(0, 0): (1, 0), (1, 0): (2, 0), (1, 1): (2, 1)}
    assert parse("Mass,Power,class|_,_,a").as_points().points == [TemplatePoint("a", None, (1, 0), (1, 1))]
    assert parse("year,class|2020,____").column_labels == ("class",)


def test_a_given_date_is_in_days():
    assert [point.x for point in parse("series,x,y|a,1970-01-02,|a,1970-02,").points] == [1, 31]


@pytest.mark.parametrize(
    ("text", "series"),
    [
        ("x,y|_,_", [""]),
        ("class,x,y|a,_,_|b,_,_", ["a", "b"]),
        ("class,Mass,Height|a,_,_|a,_,_", ["a", "a"]),
        ("Mass,Height|_,_|_,_|_,_", ["", "", ""]),
        ("a_x,a_y,b_x,b_y|_,_,_,_", ["a", "b"]),
    ],
)
def test_the_papers_scatter_has_x_and_y_in_alternate_cells(text, series):
    template = parse(text)
    assert template.as_on_ticks
    assert [point.series for point in template.points] == series


def test_a_grid_of_two_columns_can_serve_a_scatter_chart():
    assert parse("car,Mass,Power|a,_,_").as_points().points == [TemplatePoint("a", None, (1, 1), (1, 2))]
    assert parse("car,Mass|a,_").as_points() is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("category,value", "at least one row"),
        ("category,value|a,1", "no cell to fill"),
        ("a,____|b,____", "Start with a header"),
        ("category,value|a,b,____", "has 3 cells and its header 2"),
        ("value,name|____,a", "first column"),
        ("series,x,y|a,soon,____", '"soon"'),
        ("series,x,y|a,____,3", "asks for its x"),
    ],
)
def test_a_senseless_template_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_a_plain_given_x_is_never_read_as_thousands():
    template = Template.of([["series", "x", "y"], *(["a", x, ""] for x in ("0", "1.000", "2.000"))])
    assert [point.x for point in template.points] == [0, 1, 2]
