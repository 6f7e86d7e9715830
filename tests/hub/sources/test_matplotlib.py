from dataclasses import replace

import numpy as np
import pytest

from exchart.hub.sources import UnusableSourceError, scene

ABC = "plt.bar(['a', 'b', 'c'], [3, 5, 4])\n"
FRAME = "frame = pd.DataFrame({'u': [3, 5, 4], 'v': [2, 1, 6]}, index=['a', 'b', 'c'])\n"
RADAR = "ax = plt.subplot(polar=True); turn = np.linspace(0, 2 * np.pi, 5)\n"
ONE = {"": {"a": 3, "b": 5, "c": 4}}
TWO = {"u": {"a": 3, "b": 5, "c": 4}, "v": {"a": 2, "b": 1, "c": 6}}
PIE = {"": {"Rent": 50, "Food": 30, "Windows 10": 20}}

CHARTS = {
    "bars in many colours": ("plt.bar(['a', 'b', 'c'], [3, 5, 4], color=['r', 'g', 'b'], yerr=0.3)", ONE),
    "a legend that repeats the axis": (
        "for k, v in zip('abc', [3, 5, 4]): plt.bar(k, v, label=k)\nplt.legend(loc=2)",
        ONE,
    ),
    "a reference line in the bars' colour": (ABC + "plt.axhline(4, label='Mean'); plt.legend()", ONE),
    "horizontal bars from the top": ("plt.style.use('ggplot'); plt.barh(['c', 'b', 'a'], [4, 5, 3])", ONE),
    "whiskers and legend keys as seaborn draws them": (
        ABC + "plt.plot([1, 1], [4.5, 5.5], 'k'); plt.gca().add_artist(plt.Rectangle((0, 0), 0, 0))",
        ONE,
    ),
    "a cut axis": (ABC + "plt.ylim(2, 6)", ONE),
    "a log axis": ("plt.bar(['a', 'b'], [3, 5000], log=True); plt.ylim(1, 1e4)", {"": {"a": 3, "b": 5000}}),
    "negative and zero bars": (
        "plt.style.use('dark_background'); plt.bar(['a', 'b', 'c'], [-3, 0, 4])",
        {"": {"a": -3, "b": 0, "c": 4}},
    ),
    "bars at years": ("plt.bar([2019, 2020, 2021], [3, 5, 4])", {"": {"2019": 3, "2020": 5, "2021": 4}}),
    "fractions labelled as percent": (
        "plt.bar(['a', 'b'], [0.25, 0.6]); plt.gca().yaxis.set_major_formatter('{x:.0%}')",
        {"": {"a": 25, "b": 60}},
    ),
    "a multiplier": ("plt.bar(['a', 'b'], [2.5e7, 6e7])", {"": {"a": 2.5e7, "b": 6e7}}),
    "three decimals": (
        "plt.bar(['a', 'b'], [2.5, 6]); plt.gca().yaxis.set_major_formatter('{x:.3f}')",
        {"": {"a": 2.5, "b": 6}},
    ),
    "pandas groups": (FRAME + "frame.plot.bar()", TWO),
    "pandas stacks": (FRAME + "frame[::-1].plot.barh(stacked=True)", TWO),
    "labels under a group's first bar": (
        "x = np.arange(3); plt.bar(x, [3, 5, 4], 0.3); plt.bar(x + 0.3, [2, 1, 6], 0.3); plt.bar(x + 0.6, 1, 0.3)\n"
        "plt.xticks(x, list('abc')); plt.legend(list('uvw'))",
        TWO | {"w": {"a": 1, "b": 1, "c": 1}},
    ),
    "a missing bar": (
        "plt.bar([0, 1, 2], [3, 5, 4], -0.4, align='edge', label='u')\n"
        "plt.bar([0, 1, 2], [2, np.nan, 6], 0.4, align='edge', label='v')\n"
        "plt.xticks([0, 1, 2], list('abc')); plt.legend()",
        TWO | {"v": {"a": 2, "c": 6}},
    ),
    "groups at years": (
        "x = np.arange(2019, 2022); plt.bar(x - 0.2, [3, 5, 4], 0.4); plt.bar(x + 0.2, [2, 1, 6], 0.4)\n"
        "plt.legend('uv', loc=2)",
        {name: dict(zip(["2019", "2020", "2021"], row.values(), strict=True)) for name, row in TWO.items()},
    ),
    "series that take turns over the years": (
        "plt.bar([2019, 2021], [3, 4]); plt.bar([2020, 2022], [5, 6]); plt.legend('uv', loc=2)",
        {"u": {"2019": 3, "2021": 4}, "v": {"2020": 5, "2022": 6}},
    ),
    "a stack whose first segment ends at the foot of the axis": (
        FRAME + "frame.plot.bar(stacked=True, ylim=(3, 12))",
        TWO,
    ),
    "a zero in a stack": (
        FRAME + "frame.replace(1, 0).plot.bar(stacked=True)",
        TWO | {"v": {"a": 2, "b": 0, "c": 6}},
    ),
    "hatched stacks": (
        "style = dict(color='w', edgecolor='k'); plt.bar(list('abc'), [3, 5, 4], hatch='//', label='u', **style)\n"
        "plt.bar(list('abc'), [2, 1, 6], bottom=[3, 5, 4], hatch='..', label='v', **style); plt.legend()",
        TWO,
    ),
    "pandas lines": (FRAME + "frame.plot(marker='o')", TWO),
    "a level line and a lone point": (
        "plt.plot(list('abc'), [3, 5, 4]); plt.plot(list('abc'), [2, 2, 2]); plt.plot(['b'], [6], 'o-')\n"
        "plt.legend('uvw', loc=2)",
        {"u": ONE[""], "v": {"a": 2, "b": 2, "c": 2}, "w": {"b": 6}},
    ),
    "black lines with error bars": (
        "plt.errorbar(list('abc'), [3, 5, 4], 0.3, fmt='k-o', label='u')\n"
        "plt.errorbar(list('abc'), [2, 1, 6], 0.3, fmt='k--s', capsize=3, label='v'); plt.legend()",
        TWO,
    ),
    "a line with markers and a band": (
        "y = np.array([3, 5, 4]); plt.plot(list('abc'), y); plt.scatter(list('abc'), y, color='r')\n"
        "plt.fill_between(list('abc'), y - 1, y + 1, alpha=0.2, label='CI'); plt.legend()",
        ONE,
    ),
    "lines over numbers": (
        "plt.semilogy([0.5, 1, 4], [3, 50, 400], label='u'); plt.plot([1, 4], [7, 9], label='v'); plt.legend()",
        {"u": {"0.5": 3, "1": 50, "4": 400}, "v": {"1": 7, "4": 9}},
    ),
    "empty lines that lend a legend its keys": (
        "plt.plot(list('abc'), [3, 5, 4], 'r'); plt.plot(list('abc'), [2, 1, 6], 'b')\n"
        "plt.plot([], [], 'r', label='u'); plt.plot([], [], 'b', label='v'); plt.legend()",
        TWO,
    ),
    "a line over dates": (
        "plt.plot(pd.to_datetime(['2020-01-05', '2020-03-20', '2020-07-01']), [3, 5, 4], 'o-')",
        {"": {"2020-01-05": 3, "2020-03-20": 5, "2020-07-01": 4}},
    ),
    "pandas months": (
        "pd.Series([3, 5, 4], pd.date_range('2020-11-01', periods=3, freq='MS')).plot()",
        {"": {"2020-11": 3, "2020-12": 5, "2021-01": 4}},
    ),
    "points": (
        "plt.scatter([1, 2.5], [30, 10], label='u'); plt.plot([4, 3], [20, 25], 's', c='r', label='v'); plt.legend()",
        {"u": {1: 30, 2.5: 10}, "v": {4: 20, 3: 25}},
    ),
    "points coloured by class": (
        "dots = plt.scatter([1, 2, 3], [30, 10, 20], c=[0, 1, 0]); plt.legend(dots.legend_elements()[0], 'uv')",
        {"u": {1: 30, 3: 20}, "v": {2: 10}},
    ),
    "a pie pulled apart": (
        "plt.pie([5, 3, 2], explode=[0.1, 0, 0], labels=['Rent', 'Food', 'Windows 10'], autopct='%.1f%%', shadow=True)",
        PIE,
    ),
    "a donut with a legend": (
        "plt.pie([5, 3, 2], wedgeprops={'width': 0.4}, startangle=90, counterclock=False)\n"
        "plt.legend(['Rent: $1,500', 'Food: $900', 'Windows 10: $600'], loc=2, bbox_to_anchor=(1, 1))",
        PIE,
    ),
    "years as wedges": (
        "pd.Series([1, 1], [2020, 2021]).plot.pie(autopct='%d%%')",
        {"": {"2020": 50, "2021": 50}},
    ),
    "a radar with a corner at its centre": (
        RADAR + "ax.set_theta_direction(-1); ax.set_theta_offset(np.pi / 2); ax.plot(turn, [3, 0, 4, 2, 3])\n"
        "ax.set_thetagrids(np.degrees(turn), list('abcda'))",
        {"": {"a": 3, "b": 0, "c": 4, "d": 2}},
    ),
    "a radar with two zeros side by side": (
        RADAR + "ax.plot(turn, [3, 0, 0, 2, 3]); ax.set_xticks(turn[:4], list('abcd')); ax.set_ylim(0, 4)",
        {"": {"a": 3, "b": 0, "c": 0, "d": 2}},
    ),
    "a radar of fills": (
        RADAR + "ax.fill(turn[:4], [3, 5, 4, 2], alpha=0.4, label='u'); ax.set_xticks(turn[:4], list('abcd'))\n"
        "ax.fill(turn[:4], [2, 3, 6, 5], alpha=0.4, label='v'); ax.set_ylim(1, 7); plt.gcf().legend()",
        {"u": {"a": 3, "b": 5, "c": 4, "d": 2}, "v": {"a": 2, "b": 3, "c": 6, "d": 5}},
    ),
}

SKIPPED = {
    "plt.subplot(121).bar(['a'], [1]); plt.subplot(122).bar(['a'], [2])": "several plots",
    ABC + "plt.twinx().plot([1, 2, 3])": "several plots",
    ABC + "plt.plot([1, 2, 3])": "mixes kinds",
    "plt.scatter([1, 2, 3], [1, 3, 2]); plt.plot([1, 3], [1, 3])": "mixes kinds",
    "plt.plot([1, 2]); plt.plot([2, 1])": "no legend tells",
    "plt.plot([1, 2], label='u'); plt.plot([2, 1], 'C0--'); plt.legend()": "no legend tells",
    ABC + "plt.yticks([])": "value axis is hidden",
    ABC + "plt.axis('off')": "value axis is hidden",
    ABC + "plt.yticks([0, 2, 4], ['0', '10', '50'])": "are not the values",
    ABC + "plt.xticks([0, 2])": "a label of its own",
    ABC + "plt.ylim(0, 4.5)": "beyond the axis limits",
    ABC + "plt.ylim(3.5, 6)": "beyond the axis limits",
    "plt.plot([1, 2, 3], [3, 5, 4]); plt.xlim(1, 2.5)": "beyond the axis limits",
    ABC + "plt.bar(list('abc'), [1, 2, 6]); plt.legend('uv')": "float or overlap",
    ABC + "plt.bar(list('abc'), [1, 2, 6], 0.4); plt.legend('uv')": "float or overlap",
    "plt.bar(list('ab'), [1, 2], bottom=[0, 1])": "float or overlap",
    ABC + "plt.legend(['Sales in all regions'], loc='upper center')": "legend covers",
    "plt.hist([1, 12, 15, 27], bins=[0, 10, 20, 30]); plt.xticks([0, 10, 20, 30])": "histogram",
    FRAME + "frame.plot.area()": "areas",
    "plt.plot([1, 3, 2], [1, 2, 3])": "turns back",
    "plt.plot(np.arange(5000))": "limit",
    ABC + "plt.yscale('symlog')": "symlog",
    "plt.bar([f'Department {i}' for i in range(9)], 1)": "labels of its categories overlap",
    "plt.imshow(np.eye(3))": "image",
    "plt.pie([1, 2])": "a name of its own",
    "plt.pie([0.2, 0.3], labels=list('ab'), normalize=False)": "one whole pie",
    RADAR + "ax.plot(turn, [1, 2, 3, 4, 1])": "spokes",
    RADAR + "ax.plot(turn, [1, 2, 3, 4, 1]); ax.set_xticks(turn[:4], list('abcd')); ax.set_ylim(1.5, 5)": "limits",
}


@pytest.mark.parametrize("name", CHARTS)
def test_the_table_is_what_was_drawn(name, plot, table):
    code, expected = CHARTS[name]
    found = table(*plot(code))
    assert found == expected
    assert [list(row) for row in (found, *found.values())] == [list(row) for row in (expected, *expected.values())]


@pytest.mark.parametrize(("seed", "name"), list(enumerate(CHARTS)))
def test_a_variation_keeps_the_labels_and_changes_the_values(seed, name, plot, table):
    code, expected = CHARTS[name]
    data, drawing = plot(code, seed)
    found = table(data, drawing)
    labels = len if data.xs else list
    assert {name: labels(row) for name, row in found.items()} == {name: labels(row) for name, row in expected.items()}
    assert found != expected


@pytest.mark.parametrize("code", SKIPPED)
def test_a_chart_without_an_exact_table_is_skipped(code, plot):
    with pytest.raises(UnusableSourceError, match=SKIPPED[code]):
        plot(code)


@pytest.mark.parametrize(
    ("bare", "labelled"),
    [
        (ABC, ABC + "plt.bar_label(plt.gca().containers[0], fmt='USD%d')"),
        (ABC, ABC + "plt.text(0, 3, '3'); plt.annotate('Peak: 5', ('b', 5), (1.5, 4.5), arrowprops={})"),
        ("plt.pie([3, 1], labels=['a', 'b'])", "plt.pie([3, 1], labels=['a', 'b'], autopct='%.0f%%')"),
        ("plt.pie([3, 4], labels=['a', 'b'])", "plt.pie([3, 4], labels=['a', 'b'], autopct=lambda p: round(p * 0.07))"),
        ("plt.pie([3, 1], labels=['a', 'b'])", "plt.pie([3, 1], labels=['a (75%)', 'b (25%)'])"),
        ("plt.pie([3, 1], labels=['a', 'b'])", "plt.pie([3, 1], labels=['a\\n120 kg (75%)', 'b\\n40 kg (25%)'])"),
    ],
)
def test_value_labels_leave_no_trace(bare, labelled, plot):
    assert np.array_equal(plot(bare)[1].image, plot(labelled)[1].image)


def test_a_remark_without_a_number_stays(plot):
    assert not np.array_equal(plot(ABC)[1].image, plot(ABC + "plt.text(0, 4, 'Drought')")[1].image)


def test_variations_stack_groups_and_group_stacks(plot):
    for stacked in (False, True):
        drawn = (plot(FRAME + f"frame.plot.bar(stacked={stacked})", seed)[0].stacked for seed in range(12))
        assert (not stacked) in drawn


@pytest.mark.parametrize("name", ["pandas groups", "pandas lines", "points", "a pie pulled apart"])
def test_a_chart_is_skipped_if_the_interpreter_misses_a_mark(name, plot, monkeypatch):
    def careless(drawn, interpret=scene.interpret):
        (panel,) = interpret(drawn)
        series = tuple(one.but(marks=one.marks[:1]) for one in panel.chart.series)
        return [replace(panel, chart=panel.chart.but(series=series))]

    monkeypatch.setattr(scene, "interpret", careless)
    with pytest.raises(UnusableSourceError, match="not read back exactly"):
        plot(CHARTS[name][0])
