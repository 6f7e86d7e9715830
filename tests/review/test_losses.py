"""Nothing is lost: two tabs, a killed server, a failed save, a picture that has gone. In Chromium."""

import base64
import shutil
from pathlib import Path

from playwright.sync_api import expect

from exchart import Chart


def first_column(path):
    return Chart.load(path).table.column("low")


def test_a_second_tab_cannot_overwrite_the_first(stack, saved, serve, open_tab):
    link = serve(path := saved("bars", stack)).link
    one, other = open_tab(link), open_tab(link)
    # The other tab is kept from hearing of the change, as one in the background is.
    queue = other.page.evaluate("fetch('api/queue').then((response) => response.json())")
    other.page.route("**/api/queue", lambda route: route.fulfill(json=queue))
    one.press("j")
    one.enter("21")
    other.press("j", "j")
    other.page.keyboard.type("11\n")
    expect(other["#failure"]).to_contain_text("changed in another tab")
    assert first_column(path) == [21, 10]
    assert other.rows() == one.rows()
    other.page.keyboard.type("11\n")
    expect(one["#cell-2-1"]).to_have_text("11")
    assert first_column(path) == [21, 11]


def test_a_killed_server_loses_nothing_that_was_shown_as_saved(stack, saved, serve, open_tab):
    server = serve(path := saved("bars", stack))
    tab = open_tab(server.link)
    tab.press("j")
    tab.enter("21")
    server.kill()
    server.wait()
    tab.page.keyboard.press("Shift+ArrowUp")
    expect(tab["#failure"]).to_contain_text("Not saved")
    expect(tab["#saved"]).to_have_text("The last edit was not saved")
    expect(tab["#cell-1-1"]).to_have_text("21")
    assert path.with_suffix(".csv").read_text() == Chart.load(path).table.to_csv()
    assert open_tab(serve(path).link).rows() == tab.rows()


def test_a_save_that_the_disk_refuses_is_shown(stack, saved, serve, open_tab):
    tab = open_tab(serve(path := saved("bars", stack)).link)
    Path("charts/.exchart").write_text("a file where the receipts' folder belongs")
    tab.press("j")
    tab.page.keyboard.type("21\n")
    expect(tab["#failure"]).to_contain_text("nothing can be written in charts")
    assert first_column(path) == [20, 10]


def test_a_missing_or_changed_picture_is_named_and_can_be_given_again(figures, saved, serve, open_tab):
    paths = [saved("bars"), saved("pie")]
    shutil.move(figures / "bars.png", "elsewhere.png")
    shutil.copy(figures / "radar.png", figures / "pie.png")
    Path("charts/z.json").write_text('{"version": 99, "status": "ok", "series": []}')
    tab = open_tab(serve("charts").link)
    expect(tab["#cover"]).to_contain_text("bars.png: the picture is missing")
    tab["#files"].set_input_files("elsewhere.png")
    expect(tab["#cover"]).to_be_hidden()
    assert Chart.load(paths[0]).overlay()
    tab.press("]")
    expect(tab["#cover"]).to_contain_text("pie.png: the picture has changed")
    tab["text=Read it again"].click()
    expect(tab["#cover"]).to_be_hidden()
    assert Chart.load(paths[1]).kind == "radar"
    tab.page.keyboard.press("]")
    expect(tab["#cover"]).to_contain_text("its format is version 99")


def test_the_empty_page_takes_a_dropped_and_a_pasted_picture(figures, serve, open_tab):
    tab = open_tab(serve().link, chart=False)
    expect(tab["#cover"]).to_contain_text(str(Path(Path.cwd().name, "exchart-out")))
    script = """([name, content, how]) => {
        const data = new DataTransfer();
        data.items.add(new File([Uint8Array.from(atob(content), (letter) => letter.charCodeAt())], name));
        const event = how === "drop" ? new DragEvent(how, { dataTransfer: data }) : new ClipboardEvent(how, { clipboardData: data });
        dispatchEvent(event);
    }"""  # noqa: E501
    for name, how in (("pie", "drop"), ("bars", "paste")):
        tab.page.evaluate(
            script, [f"{name}.png", base64.b64encode((figures / f"{name}.png").read_bytes()).decode(), how]
        )
        expect(tab["#saved"]).to_contain_text(f"{name}.json")
    assert [Chart.load(f"exchart-out/{name}.json").kind for name in ("pie", "bars")] == ["pie", "bar"]
    tab.page.evaluate(script, ["notes.txt", "aGVsbG8=", "drop"])
    expect(tab["#toast"]).to_contain_text("notes.txt: not a PNG")
