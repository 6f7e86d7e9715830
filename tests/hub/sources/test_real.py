import json

import numpy as np
import pytest
from PIL import Image

from exchart.hub.sources import UnusableSourceError, real_chart

TWO = (("u", "v"), ("a", "b", "c"), [[3, 5.5, 4], [2, 1, 6]])
ONE = (("",), ("2020", "2021"), [[3, 5.5]])


def saved(folder, table=None):
    folder.mkdir(parents=True, exist_ok=True)
    Image.new("L", (40, 30)).save(folder / "fig.1.png")
    if table is not None:
        (folder / "fig.1.csv").write_text(table, encoding="utf-8")
    return folder / "fig.1.png"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("category,u,v\na,3,2\nb,5.5,1\nc,4,6\n", TWO),
        ("\ufeffFigure 1\n\nRegion;u;v\na;3;2\nb;5,5;1\nc;4;6\n", TWO),
        ("class,a,b,c\nu,3,5.5,4\nv,2,1,6\n", TWO),
        ("class,a,b,c\nu,$3K,$5.5K,$4K\nv,$2K,$1K,$6K\n", TWO),
        ("series,x,y\nu,a,3\nu,b,5.5\nu,c,4\nv,a,2\nv,b,1\nv,c,6\n", TWO),
        ("category;u\na;2.538\nb;1,5\n", (("u",), ("a", "b"), [[2538, 1.5]])),
        ('category,u\na,"2,538"\nb,1.500\n', (("u",), ("a", "b"), [[2538, 1.5]])),
        ("2020,2021\n3,5.5\n", ONE),
        (",Sales\ncategory,value\n,-\n2020,3\n2021,5.5\n", ONE),
        ("category,value\n2020,3\n2021,5.5\n", ONE),
        ("class,value\n2020,3\n2021,5.5\n", ONE),
        ("series,x,y\nvalue,2021,5.5\nvalue,2020,3\n", ONE),
        ("category,u,v\na,3,#N/A\nb,5,1\n", (("u", "v"), ("a", "b"), [[3, 5], [np.nan, 1]])),
        ("category,u,v\na,3,\nb,5,1\n", (("u", "v"), ("a", "b"), [[3, 5], [np.nan, 1]])),
    ],
)
def test_every_layout_gives_the_same_grid(table, expected, tmp_path):
    data = real_chart(saved(tmp_path / "Line charts", table)).data
    assert (data.kind, data.names, data.categories) == ("line", *expected[:2])
    np.testing.assert_array_equal(data.values, expected[2])


@pytest.mark.parametrize(
    ("table", "names"),
    [
        ("class,x,y\nu,1,30\nv,3,20\nu,2,10\n", ("u", "v")),
        ("y,x,group\n30,1,u\n10,2,u\n20,3,v\n", ("u", "v")),
        ("u_x,u_y,v_x,v_y\n1,30,3,20\n2,10,,\n", ("u", "v")),
        ("Height,Weight\n1,30\n2,10\n3,20\n", ("",)),
    ],
)
def test_every_layout_gives_the_same_points(table, names, tmp_path):
    data = real_chart(saved(tmp_path / "scatter", table)).data
    assert (data.names, list(np.concatenate(data.xs)), list(np.concatenate(data.values))) == (
        names,
        [1, 2, 3],
        [30, 10, 20],
    )


@pytest.mark.parametrize(("row", "shares"), [("33,66", [33, 66]), ("300,100", [75, 25])])
def test_a_pie_is_in_percent(row, shares, tmp_path):
    assert list(real_chart(saved(tmp_path / "pies", f"a,b\n{row}\n")).data.values[0]) == shares


@pytest.mark.parametrize("key", ["fig.1", "fig.1.png"])
def test_the_authors_layout(key, tmp_path):
    image = saved(tmp_path / "bar" / "image")
    (tmp_path / "bar" / "csv").mkdir()
    (tmp_path / "bar" / "csv" / "fig.1.csv").write_text("a,b,c\n1,2,3\n")
    (tmp_path / "bar" / "metadata.json").write_text(json.dumps({key: {"chart_type": "radar"}}))
    chart = real_chart(image)
    assert (chart.data.kind, chart.picture.shape, list(chart.data.values[0])) == ("radar", (30, 40, 3), [1, 2, 3])


@pytest.mark.parametrize(
    ("folder", "table", "reason"),
    [
        ("bar", None, "put fig.1.csv beside it"),
        ("baseline", "a,b\n1,2\n", "type is not known"),
        ("bar and line", "a,b\n1,2\n", "type is not known"),
        ("bar", "", "^fig.1.csv: the table is empty"),
        ("bar", "category,u\na,1\nb,about 3\n", '"about 3" is no number'),
        ("bar", "category,u\na,1\na,3\n", '"a" twice'),
        ("bar", "category,u\na,500K\nb,1.2M\n", "mixes suffixes"),
        ("pie", "category,u,v\na,1,2\nb,3,4\n", "one value for each wedge"),
        ("pie", "category,u\na,1\nb,3\nTotal,4\n", '"Total"'),
        ("bar", "category,u\n,2\na,1\nb,3\n", "without a label"),
        ("scatter", "series,x,y\nWet,1,2\nWET,3,4\n", "two spellings"),
        ("scatter", "size,a,b\n1,2,3\n4,5,6\n", "needs the columns"),
    ],
)
def test_an_image_without_a_clear_truth_is_skipped(folder, table, reason, tmp_path):
    with pytest.raises(UnusableSourceError, match=reason):
        real_chart(saved(tmp_path / folder, table))
