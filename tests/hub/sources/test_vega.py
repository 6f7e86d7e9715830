import numpy as np
import pytest

from exchart.hub.sources import UnusableSourceError

ONE = {"": {"a": 3, "b": 5, "c": 4}}
TWO = {"u": {"a": 3, "b": 5, "c": 4}, "v": {"a": 2, "b": 1, "c": 6}}
ROWS = [
    {"k": k, "s": s, "n": n, "t": 10 * "abc".index(k) + 5, "day": f"2020-0{1 + 'abc'.index(k)}-15"}
    for s, row in TWO.items()
    for k, n in row.items()
]
ONLY_U = [{"filter": "datum.s == 'u'"}]
K, S, N, T = {"field": "k"}, {"field": "s"}, *({"field": name, "type": "quantitative"} for name in "nt")
SUM = {"field": "n", "aggregate": "sum"}


def chart(mark, transform=(), **encoding):
    return {"data": {"values": ROWS}, "transform": list(transform), "mark": mark, "encoding": encoding}


def layered(spec, *layers):
    return {name: part for name, part in spec.items() if name != "mark"} | {"layer": [{"mark": spec["mark"]}, *layers]}


def text(field, **mark):
    return {"mark": {"type": "text", **mark}, "encoding": {"text": {"field": field}}}


def relabelled(labels, table=TWO):
    return {name: dict(zip(labels, row.values(), strict=True)) for name, row in table.items()}


PIE = chart({"type": "arc", "outerRadius": 80}, theta=SUM | {"stack": True}, color=K)
SHARES = {"": {"a": 23.8095, "b": 28.5714, "c": 47.619}}
WITH_SHARE = [*ONLY_U, {"calculate": "datum.k + ' (' + format(datum.n / 12, '.0%') + ')'", "as": "k"}]

CHARTS = {
    "named data, as Altair writes it": (
        chart("bar", ONLY_U, x=K, y=N) | {"data": {"name": "rows"}, "datasets": {"rows": ROWS}},
        ONE,
    ),
    "sorted means": (
        chart("bar", y=K | {"sort": "-x"}, x={"field": "n", "aggregate": "mean"}),
        {"": {"c": 5, "b": 3, "a": 2.5}},
    ),
    "rows that pile up unseen": (chart("bar", x=K, y=N), {"": {"a": 5, "b": 6, "c": 10}}),
    "a colour for each bar": (chart("bar", ONLY_U, x=K, y=N, color=K), ONE),
    "a reference line": (
        layered(chart("rule", ONLY_U, y=N | {"aggregate": "mean"}), {"mark": "bar", "encoding": {"x": K}}),
        ONE,
    ),
    "a cut axis": (chart({"type": "bar", "clip": True}, ONLY_U, x=K, y=N | {"scale": {"domain": [2, 6]}}), ONE),
    "groups": (chart("bar", x=K, y=N, xOffset=S, color=S), TWO),
    "rounded stacks": (chart({"type": "bar", "cornerRadiusEnd": 4}, y=K, x=N, color=S), TWO),
    "stacks both ways": (
        chart("bar", [{"calculate": "datum.s == 'u' ? datum.n : -datum.n", "as": "n"}], x=K, y=N, color=S),
        TWO | {"v": {"a": -2, "b": -1, "c": -6}},
    ),
    "normalised stacks": (
        chart("bar", [{"filter": "datum.k != 'b'"}], x=K, y=N | {"stack": "normalize"}, color=S),
        {"u": {"a": 60, "c": 40}, "v": {"a": 40, "c": 60}},
    ),
    "lines with points": (chart({"type": "line", "point": True}, x=K, y=N, color=S) | {"width": 200}, TWO),
    "dashed lines over numbers": (chart("line", x=T, y=N, strokeDash=S), relabelled(["5", "15", "25"])),
    "lines over dates": (
        chart("line", x={"field": "day", "type": "temporal"}, y=N, color=S),
        relabelled(["2020-01-15", "2020-02-15", "2020-03-15"]),
    ),
    "lines over months": (
        chart("line", x={"field": "day", "timeUnit": "month"}, y=N, color=S),
        relabelled(["Jan", "Feb", "Mar"]),
    ),
    "repeated layers": (
        {
            "data": {"values": ROWS[:3]},
            "repeat": {"layer": ["n", "t"]},
            "spec": {
                "mark": "line",
                "encoding": {"x": K, "y": N | {"field": {"repeat": "layer"}}, "color": {"datum": {"repeat": "layer"}}},
            },
        },
        {"n": ONE[""], "t": {"a": 5, "b": 15, "c": 25}},
    ),
    "points": (chart("point", x=T, y=N | {"scale": {"type": "log"}}, color=S, shape=S), relabelled([5, 15, 25])),
    "bubbles": (chart("circle", ONLY_U, x=T, y=N, size=N), relabelled([5, 15, 25], ONE)),
    "a donut": (PIE | {"mark": {"type": "arc", "innerRadius": 50}}, SHARES),
    "a pie named by text": (
        layered(chart(PIE["mark"], theta=SUM | {"stack": True}, color=K | {"legend": None}), text("k", radius=95)),
        SHARES,
    ),
}

SKIPPED = {
    "facets": (chart("bar", x=K, y=N, column=S), "several plots"),
    "concatenation": ({"hconcat": [chart("bar", x=K, y=N)] * 2}, "several plots"),
    "a second axis": (
        layered(chart("line", ONLY_U, x=K, y=N), {"mark": "line", "encoding": {"y": T}})
        | {"resolve": {"scale": {"y": "independent"}}},
        "several plots",
    ),
    "bars and a line": (layered(chart("bar", ONLY_U, x=K, y=N), {"mark": "line"}), "mixes kinds"),
    "areas": (chart("area", x=K, y=N, color=S), "area marks"),
    "a box plot": (chart("boxplot", x=K, y=N), "marks"),
    "a histogram": (chart("bar", x=N | {"bin": True}, y={"aggregate": "count"}), "histogram"),
    "no legend": (chart("line", x=K, y=N, color=S | {"legend": None}), "no legend tells"),
    "no value axis": (chart("bar", x=K, y=N | {"axis": None}), "value axis is hidden"),
    "no value labels": (chart("bar", x=K, y=N | {"axis": {"labels": False}}), "value axis is hidden"),
    "clipped": (chart({"type": "bar", "clip": True}, x=K, y=N | {"scale": {"domain": [0, 8]}}), "axis limits"),
    "bars on one another": (chart("bar", x=K, y=N | {"stack": None}, color=S), "float or overlap"),
    "a square root scale": (chart("bar", x=K, y=N | {"scale": {"type": "sqrt"}}), "sqrt"),
    "a line through two series": (chart("line", x=K, y=N), "several values at one x"),
    "no rows": (chart("bar", [{"filter": "false"}], x=K, y=N), "spans no range"),
    "a legend on a mark": (
        chart("bar", x=K, y=N, color=S | {"legend": {"orient": "none", "legendX": 0, "legendY": 140}}),
        "covers",
    ),
    "a wrong mark": (chart("barr", x=K, y=N), "does not render"),
    "a wrong expression": (chart("bar", [{"filter": "datum.n >"}], x=K, y=N), "does not render"),
    "data on the web": (chart("bar", x=K, y=N) | {"data": {"url": "https://example.invalid/d.csv"}}, "is fetched"),
    "a missing file": (chart("bar", x=K, y=N) | {"data": {"url": "gone.csv"}}, "gone.csv cannot be opened"),
}


@pytest.mark.parametrize("name", CHARTS)
def test_the_table_is_what_was_drawn(name, render, table):
    spec, expected = CHARTS[name]
    found = table(*render(spec))
    assert found == expected
    assert [list(row) for row in (found, *found.values())] == [list(row) for row in (expected, *expected.values())]


@pytest.mark.parametrize(("seed", "name"), list(enumerate(CHARTS)))
def test_a_variation_keeps_the_labels_and_changes_the_values(seed, name, render, table):
    spec, expected = CHARTS[name]
    data, drawing = render(spec, seed)
    found = table(data, drawing)
    labels = len if data.xs else list
    assert {name: labels(row) for name, row in found.items()} == {name: labels(row) for name, row in expected.items()}
    assert found != expected


@pytest.mark.parametrize("name", SKIPPED)
def test_a_chart_without_an_exact_table_is_skipped(name, render):
    spec, reason = SKIPPED[name]
    with pytest.raises(UnusableSourceError, match=reason):
        render(spec)


@pytest.mark.parametrize(
    ("bare", "labelled"),
    [
        (chart("bar", ONLY_U, x=K, y=N), layered(chart("bar", ONLY_U, x=K, y=N), text("n", dy=-8))),
        (chart("arc", ONLY_U, theta=N, color=K), chart("arc", WITH_SHARE, theta=N, color=K)),
        tuple(
            layered(chart(PIE["mark"], steps, theta=N | {"stack": True}, color=K), text("k", radius=95), *more)
            for steps, more in ((ONLY_U, []), (WITH_SHARE, [text("n", radius=50)]))
        ),
    ],
)
def test_value_labels_leave_no_trace(bare, labelled, render):
    assert np.array_equal(render(bare)[1].image, render(labelled)[1].image)


def test_ticks_in_thousands_give_their_factor(render):
    thousands = [*ONLY_U, {"calculate": "datum.n * 10000", "as": "n"}]
    data, _ = render(chart("bar", thousands, x=K, y=N | {"axis": {"format": "~s"}}))
    assert (list(data.values[0]), data.value_ruler.suffix_factor) == ([30000, 50000, 40000], 1000)


def test_variations_stack_groups_and_group_stacks(render):
    for name, stacked in (("groups", True), ("rounded stacks", False)):
        assert stacked in (render(CHARTS[name][0], seed)[0].stacked for seed in range(12))


@pytest.mark.parametrize("seed", range(12))
def test_values_of_any_size_come_back_digit_for_digit(seed, render, table):
    rng = np.random.default_rng(seed)
    power = rng.integers(-7, 10)
    rows = [row | {"n": float(f"{rng.integers(-9999, 9999)}e{power}")} for row in ROWS]
    spec = chart(["bar", "line"][seed % 2], x=K, y=N, color=S) | {"data": {"values": rows}}
    assert table(*render(spec)) == {s: {row["k"]: row["n"] for row in rows if row["s"] == s} for s in "uv"}
