"""A chart is accepted on purpose, and that can be taken back. In Chromium."""

from playwright.sync_api import expect

from exchart import Chart
from exchart.core.chart import ErrorBar
from exchart.core.issues import noted
from tests.made_charts import at, made

DOTS = made("dots")
FIRST, SECOND = DOTS.series[0].marks
DOUBTFUL = DOTS.but(
    status="check",
    issues=noted("names", "the legend was not read"),
    series=(DOTS.series[0].but(marks=(FIRST.but(doubt="the marker is faint"), SECOND)),),
)


def reviewed(names):
    return "".join(name for name in names if Chart.load(f"{name}.json").reviewed)


def test_a_double_click_or_a_held_key_accepts_one_chart(review):
    tab = review(**dict.fromkeys("abcd", DOTS))
    tab["#accept"].hover()
    # The next chart is there before the second click.
    for count in (1, 2):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.settled()
    assert reviewed("abcd") == "a"
    tab.hold_key("Enter", 4)
    assert reviewed("abcd") == "ab"


def test_enter_does_not_accept_as_the_tail_of_an_edit(review):
    tab = review(a=DOTS, b=DOTS)
    tab.push("#cell-2-1")
    tab.type("31\n\n\n\n")
    tab.click(at(6, 50))
    tab.type("51")
    tab.hold_key("Enter", 3)
    tab.press("Enter")
    expect(tab["#question"]).to_contain_text("You were typing")
    # Nothing is selected, so the digits go nowhere.
    tab.press("Escape")
    tab.type("52\n")
    expect(tab["#question"]).to_be_visible()
    assert reviewed("ab") == ""
    tab.press("Enter")
    tab.push("#cell-2-1")
    tab.type("32")
    tab.press("Control+Enter")
    assert reviewed("ab") == "ab"
    assert Chart.load("b.json").table.rows[0] == ("a", 32)


def test_it_asks_once_about_doubts_and_refused_entries(review):
    tab = review(a=DOUBTFUL, b=DOTS)
    tab["#accept"].dblclick()
    expect(tab["#question"]).to_contain_text("1 value is still doubtful")
    tab.press("Escape")
    tab.hold_key("Enter", 3)
    assert reviewed("ab") == ""
    tab.press("Enter")
    assert reviewed("ab") == "a"

    tab.push("#cell-2-1")
    tab.type("4o0")
    tab.push("#accept")
    expect(tab["#question"]).to_contain_text("“4o0” was refused")
    assert reviewed("ab") == "a"
    tab.push("#accept")
    assert reviewed("ab") == "ab"


def test_an_acceptance_is_taken_back_later_with_its_doubts(review, serve, open_tab):
    review(a=DOUBTFUL).press("Enter", "Enter")
    tab = open_tab(serve("a.json").link)
    expect(tab["#notices"]).to_be_empty()
    expect(tab["#doubts"]).to_be_empty()
    tab.push("#reopen")
    expect(tab["#doubts"]).to_contain_text("1 value to check")
    expect(tab["#notices"]).to_contain_text("The legend was not read.")
    assert reviewed("a") == ""


def test_undo_stops_at_the_charts_start(review):
    tab = review(a=DOTS, b=DOTS)
    tab.press("Enter")
    tab.push("#cell-2-1")
    tab.type("31\n51\n")
    tab.page.keyboard.down("Control")
    tab.hold_key("z", 5)
    tab.page.keyboard.up("Control")
    tab.press("Control+z")
    expect(tab["#name"]).to_have_text("b")
    assert Chart.load("b.json").table == DOTS.table
    assert reviewed("ab") == "a"


def test_after_a_correction_it_asks_only_about_what_that_put_in_doubt(review):
    barred = SECOND.but(y_error=ErrorBar(high=(SECOND.at[0], SECOND.at[1] - 20)))
    chart = DOUBTFUL.but(series=(DOTS.series[0].but(marks=(DOUBTFUL.series[0].marks[0], barred)),))
    tab = review(a=chart, b=chart)
    tab.push("#drop-column-high")
    expect(tab["#accept"]).to_contain_text("Accept with 1 doubt")
    tab.press("Enter")
    assert reviewed("ab") == "a" and not Chart.load("a.json").series[0].marks[1].y_error
    tab.click(SECOND.at)
    tab.type("99")
    tab.press("Control+Enter")
    expect(tab["#question"]).to_contain_text("1 value is still doubtful")
