"""Cells, names and fields take keys as a spreadsheet's do, and keep what was typed. In Chromium."""

from playwright.sync_api import expect
from pytest import approx

from exchart import Chart
from exchart.core.chart import Mark, Series
from tests.made_charts import Y, at, made


def bars(*categories):
    """Three series side by side, whose values count up from 11, 21 and 31."""

    def series(index, name):
        places = (at(0.5 + 3 * i + 0.7 * index, 11 + 10 * index + i) for i in range(len(categories)))
        return Series(name=name, marks=tuple(Mark(at=place, category=i) for i, place in enumerate(places)))

    names = ("Apples", "Pears", "Plums")
    return Chart(kind="bar", y=Y, categories=categories, series=tuple(series(*one) for one in enumerate(names)))


BARS = bars("North", "East", "South")


def rows(name):
    chart = Chart.load(f"{name}.json")
    return list((chart.table_with_error_bars if chart.has_error_bars else chart.table).rows)


def names(name):
    return [series.name for series in Chart.load(f"{name}.json").series]


def test_every_field_takes_keys_and_none_of_them_is_a_command(review):
    tab = review(dots=made("dots"), other=BARS)
    tab.retype("#meaning", "95% CI [exact]\n")
    tab.press("c")
    tab["#y-start"].click()
    tab.press("Tab", "Tab")
    tab.type("2009")
    tab.press("Backspace", "Tab")
    tab.type("Heat and rain\n")
    chart = Chart.load("dots.json")
    assert (chart.error_bars, chart.y.end_value, chart.y.title) == ("95% CI [exact]", 200, "Heat and rain")
    assert (chart.kind, chart.reviewed) == ("scatter", False)

    # The answer comes while the button is down.
    tab.retype("#y-title", "Snow")
    tab["#y-calibrate"].hover()
    tab.page.mouse.down()
    tab.settled().page.mouse.up()
    expect(tab["#hint"]).to_contain_text("Click a labelled tick")
    assert Chart.load("dots.json").y.title == "Snow"


def test_backspace_edits_a_value_or_a_name_and_deletes_nothing(points, pie, review):
    tab = review(points=points, pie=pie, bars=BARS)
    tab.push("#cell-2-2")
    tab.press("Backspace")
    tab.type("4.6\n")
    tab.click(at(8, 25))
    tab.press("Backspace")
    tab.type("7\n")
    assert rows("points") == [("p", 2, 4.6), ("p", 8, 7)]

    tab.turn_to("pie")
    tab.push("#cell-1-1")
    tab.press("Backspace")
    tab.type("4.6\n")
    assert [rows("pie")[0], len(rows("pie"))] == [("a", 4.6), 3]

    tab.turn_to("bars")
    for column, key, name in ((1, "Backspace", "Figs"), (2, "Delete", "dates")):
        tab.push(f"#cell-0-{column}")
        tab.press(key)
        tab.type(f"{name}\n")
    assert names("bars") == ["Figs", "dates", "Plums"]
    tab.push("#cell-0-1")
    tab.page.keyboard.down("Shift")
    tab.hold_key("Delete", 3)
    tab.page.keyboard.up("Shift")
    assert names("bars") == ["dates", "Plums"]
    assert not any(Chart.load(f"{name}.json").reviewed for name in ("points", "pie", "bars"))


def test_enter_goes_down_and_tab_wraps_however_fast_the_hand(review):
    tab = review(bars=BARS, dots=made("dots"), bands=made("bands"))
    tab.click(BARS.series[0].marks[0].at)
    tab.type("41\n30\n")
    assert [row[1] for row in rows("bars")] == [41, 30, 13]
    tab.push("#cell-1-2")
    tab.type("1\t2\t3\t4\n5\n")
    assert rows("bars") == [("North", 41, 1, 2), ("East", 3, 4, 32), ("South", 5, 23, 33)]
    tab.push("#cell-1-0")
    tab.type("Up\t6\t7\t8\tDown\t9\nOut\n")
    assert rows("bars") == [("Up", 6, 7, 8), ("Down", 9, 4, 32), ("Out", 5, 23, 33)]

    tab.turn_to("dots")
    tab.push("#cell-2-1")
    tab.type("15\t14\t16\n")
    assert rows("dots")[0] == ("a", 15, 14, 16)

    # A column goes on under the next series' name.
    tab.turn_to("bands")
    tab.push("#cell-4-2")
    tab.type("16\n31\n")
    assert names("bands") == ["Oil", "Gas"]
    assert [row[2] for row in rows("bands")[2:4]] == [16, 31]


def test_after_a_rename_letters_are_commands_unless_more_names_follow(review):
    tab = review(bars=BARS, small=bars("control", "traeted", ""))
    for cell in ("#cell-0-1", "#cell-1-0", "#cell-3-0"):
        tab.push(cell)
        tab.type("Renamed\ne")
        expect(tab["#export-sheet"]).to_be_visible()
        tab.press("Escape", "h", "a")
        expect(tab["#add-tool"]).to_have_attribute("aria-pressed", "true")
        tab.press("Escape")
    assert (names("bars")[0], Chart.load("bars.json").categories) == ("Renamed", ("Renamed", "East", "Renamed"))
    tab.push("#cell-1-0")
    tab.type("Jan\nFeb\n]")
    assert Chart.load("bars.json").categories == ("Jan", "Feb", "Renamed")

    expect(tab["#name"]).to_have_text("small")
    tab.push("#cell-1-0")
    tab.type("sham\ntreated\nadult\n")
    assert Chart.load("small.json").categories == ("sham", "treated", "adult")


def test_a_refused_entry_stays_in_its_field_with_the_reason(review):
    tab = review(bars=BARS)
    tab.push("#cell-1-1")
    for text in ("4o0", "41o"):
        tab.type(f"{text}\n\n")
        tab.press("Enter")
        expect(tab["#editor"]).to_have_value(text)
        expect(tab["#editor"]).to_be_focused()
        expect(tab["#refusal"]).to_contain_text(text)
        tab.press("Escape")
    # A click elsewhere does not lose it either.
    tab.type("4o")
    tab.push("#cell-3-3")
    expect(tab["#editor"]).to_be_focused()
    assert rows("bars") == list(BARS.table.rows)
    tab.press("Backspace", "1", "Enter")
    expect(tab["#refusal"]).to_be_hidden()
    assert rows("bars")[0][1] == 41

    tab.press("c")
    tab.retype("#y-end", "1OO\n\n")
    expect(tab["#y-end"]).to_have_value("1OO")
    expect(tab["#refusal"]).to_contain_text("1OO")
    tab.press("Escape")
    expect(tab["#y-end"]).to_have_value("100")
    assert not Chart.load("bars.json").reviewed


def test_a_column_or_a_block_is_pasted_as_one_step_or_not_at_all(points, review):
    tab = review(bars=BARS, points=points)
    tab.push("#cell-1-2")
    tab.press("F2")
    tab.paste("41\r\n29\r\n53\r\n")
    column = [("North", 11, 41, 31), ("East", 12, 29, 32), ("South", 13, 53, 33)]
    assert rows("bars") == column
    tab.push("#cell-2-0")
    tab.paste('"Far ""East"""\t1\t2\nUp\t\t4\nDown\t5\t6,5\n')
    assert rows("bars")[1:] == [('Far "East"', 1, 2, 32), ("Up", 13, 4, 33), ("Down", 5, 6.5, None)]
    tab.press("Control+z")
    tab.push("#cell-2-2")
    for text, reason in (("1\n2\n3", "3 rows"), ("1\t2\t3", "3 columns"), ("1\n4o", "4o")):
        tab.paste(text)
        expect(tab["#toast"]).to_contain_text(reason)
    tab.press("c")
    tab["#y-end"].click()
    tab.paste("41\n29")
    expect(tab["#y-end"]).to_have_value("100")
    assert rows("bars") == column

    tab.turn_to("points")
    tab.push("#cell-2-1")
    tab.paste("9\t10\n1\t20")
    assert rows("points") == [("p", 1, 20), ("p", 9, 10)]


def test_one_outlier_is_typed_without_the_others(review):
    tab = review(boxes=made("boxes"))
    tab.click(at(2, 80))
    tab.enter("85")
    assert [float(text) for text in rows("boxes")[0][-1].split()] == [2, 85]
    tab.push("#cell-2-6", click_count=2)
    tab.type("3 70 90\n")
    assert [float(text) for text in rows("boxes")[0][-1].split()] == [3, 70, 90]


def test_the_arrows_go_through_a_menu_without_choosing(review):
    tab = review(bars=BARS)
    tab.press("j", "m", "ArrowDown", "Escape", "m", "ArrowDown", "ArrowDown")
    assert rows("bars") == list(BARS.table.rows)
    tab.press("Enter")
    assert rows("bars")[0] == ("North", 31, 21, 11)
    expect(tab["#also"]).to_be_visible()
    tab.push("#undo-also")
    assert rows("bars") == list(BARS.table.rows)
    expect(tab["#undo"]).to_be_disabled()
    expect(tab["#also"]).to_be_hidden()


def test_a_new_series_or_category_is_named_at_once_or_taken_back(review):
    tab = review(bars=BARS)
    tab.press("n", "Escape", "Shift+N", "Escape")
    assert Chart.load("bars.json").table == BARS.table
    tab.type("ntreated\n")
    assert names("bars")[3:] == ["treated"]


def test_what_is_being_typed_lasts_through_a_reload(review):
    tab = review(bars=BARS)

    def reload():
        tab.page.reload()
        tab.settled()

    tab.push("#cell-2-2")
    tab.type("4")
    reload()
    tab.type("2\n")
    assert rows("bars")[1] == ("East", 12, 42, 32)
    tab.press("c")
    tab.retype("#y-title", "Sn")
    reload()
    tab.type("ow\n")
    assert Chart.load("bars.json").y.title == "Snow"
    tab.press("y")
    tab.click(at(0, 0))
    tab.enter("0")
    tab.click(at(0, 100))
    tab.type("2")
    reload()
    tab.type("00\n")
    assert rows("bars")[0][1] == approx(22, abs=0.2)


def test_a_row_that_another_tab_has_moved_is_not_typed_over(review, open_tab):
    one = review(bars=BARS)
    other = open_tab(one.page.url)
    other.push("#cell-2-1")
    other.type("7")
    one.push("#cell-1-0")
    one.push("#delete")
    # Its next look at the queue tells it of the change, and the one after shows that it has acted on that.
    for _ in range(2):
        other.page.wait_for_event("request", lambda request: request.url.endswith("/queue"))
    other.type("7\n")
    expect(other["#failure"]).to_contain_text("changed in another tab")
    other.type("77\n")
    assert rows("bars") == list(BARS.table.rows[1:])
    assert not Chart.load("bars.json").reviewed


def test_the_hint_names_the_arrows_that_nudge(review):
    tab = review(crosses=made("crosses"))
    tab.push("#cell-2-2")
    expect(tab["#hint"]).to_contain_text("← ↑ ↓ → next cell")
    tab.press("ArrowRight", "ArrowRight", "ArrowRight", "g")
    expect(tab["#hint"]).to_contain_text("← → nudge")
    tab.press("Shift+ArrowLeft")
    assert Chart.load("crosses.json").series[0].marks[0].x_error.low == approx(at(1.4, 30))


def test_a_vector_value_says_so(review):
    series = BARS.series[0]
    tab = review(bars=BARS.but(series=(series.but(marks=tuple(mark.but(origin="vector") for mark in series.marks)),)))
    expect(tab["#sheet [aria-label=vector]"]).to_have_count(3)
