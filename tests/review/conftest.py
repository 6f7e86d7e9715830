import json
import shutil
import signal
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import exchart
from exchart.core.axes import Axis, Polar
from exchart.core.chart import Chart, Mark, Series, Source
from tests.made_charts import SIZE

EXAMPLES = Path(__file__).parents[2] / "examples"
# Generous, so that a busy machine is slow and not wrong.
PATIENCE_MS = 60_000
# Every key has had its turn and every edit its answer, and that has been drawn.
SETTLED = """async (patience) => {
    const [{ state }, { isAnyWaiting }] = await Promise.all([import("/state.js"), import("/turns.js")]);
    const isCalm = () => state.view && !state.opening && !state.pending && !isAnyWaiting();
    for (let calm = 0, end = performance.now() + patience; calm < 2; calm = isCalm() ? calm + 1 : 0) {
        if (performance.now() > end) throw new Error("The page does not settle.");
        await new Promise(requestAnimationFrame);
    }
}"""


@pytest.fixture
def stack():
    """Two series stacked over two categories, at a quarter of a unit a pixel: 20 + 30 and 10 + 40."""

    def segment(category, low, high):
        x = 150 + 200 * category
        return Mark(at=(x, 450 - 4 * high), base=(x, 450 - 4 * low) if low else None, category=category)

    return Chart(
        kind="bar",
        y=Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=100),
        categories=("a", "b"),
        series=(
            Series(name="low", marks=(segment(0, 0, 20), segment(1, 0, 10))),
            Series(name="high", marks=(segment(0, 20, 50), segment(1, 10, 50))),
        ),
    )


@pytest.fixture
def points():
    """(2, 75) and (8, 25)."""
    return Chart(
        kind="scatter",
        x=Axis(start=(50, 450), end=(550, 450), start_value=0, end_value=10),
        y=Axis(start=(50, 450), end=(50, 50), start_value=0, end_value=100),
        series=(Series(name="p", marks=(Mark(at=(150, 150)), Mark(at=(450, 350)))),),
    )


@pytest.fixture
def pie():
    """25, 25 and 50, clockwise from the top."""
    top, right, bottom = (200, 100), (300, 200), (200, 300)
    edges = enumerate([(top, right), (right, bottom), (bottom, top)])
    return Chart(
        kind="pie",
        polar=Polar(centre=(200, 200), radius=100),
        categories=("a", "b", "c"),
        series=(Series(marks=tuple(Mark(base=base, at=at, category=i) for i, (base, at) in edges)),),
    )


@pytest.fixture(scope="session")
def readings():
    return {path.stem: exchart.extract(path, threads=1) for path in EXAMPLES.glob("*.png")}


@pytest.fixture
def figures(tmp_path, monkeypatch):
    """A folder of the examples, each with its true table beside it, in the working directory."""
    monkeypatch.chdir(tmp_path)
    Path("figures").mkdir()
    for path in [*EXAMPLES.glob("*.png"), *EXAMPLES.glob("*.csv")]:
        shutil.copy(path, "figures")
    return Path("figures")


@pytest.fixture
def saved(figures, readings):
    """Saves an example's reading, or another chart on its picture, as `charts/<name>.json`."""

    def save(name, chart=None, called=None):
        path = Path("charts", f"{called or name}.json")
        path.parent.mkdir(exist_ok=True)
        source = readings[name].source.but(file=str(figures / f"{name}.png"))
        (chart or readings[name]).but(source=source).save(path)
        return path

    return save


@pytest.fixture
def serve(figures):
    """Starts `exchart review`, and gives its process with the `link` that it printed."""
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "exchart", "review", "--no-open", *map(str, arguments)]
        # A shell's background job hands down deafness to Ctrl-C.
        hearing = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
        processes.append(process := subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=hearing))
        process.link = process.stdout.readline().strip()
        return process

    yield start
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    assert chromium, "The review page is tested in Chromium, which is not on PATH."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_tab(browser):
    """Opens a link in a new tab. An error in a script, or a request to another host, fails the test."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    faults = []
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))

    def open_link(link, chart=True):
        tab = Tab(context.new_page())
        tab.page.goto(link)
        return tab.settled() if chart else tab

    yield open_link
    context.close()
    assert not faults


@pytest.fixture
def review(serve, open_tab):
    """Opens a queue of the charts that are given by name, each saved as `<name>.json`, on a `picture` or a blank."""

    def start(picture=None, **charts):
        (picture := picture or Image.new("RGB", SIZE, "white")).save("picture.png")
        for name, chart in charts.items():
            chart.but(source=Source(file="picture.png", size=picture.size)).save(f"{name}.json")
        return open_tab(serve(*(f"{name}.json" for name in charts)).link)

    return start


class Tab:
    """The page as a person uses it. Positions are the picture's pixels."""

    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def settled(self):
        self.page.evaluate(SETTLED, PATIENCE_MS)
        return self

    def on_screen(self, pixel):
        box = self["#stage"].bounding_box()
        x, y = self.page.evaluate(f"import('/viewport.js').then((module) => module.toScreen({json.dumps(pixel)}))")
        return box["x"] + x, box["y"] + y

    def click(self, pixel, button="left"):
        self.page.mouse.click(*self.on_screen(pixel), button=button)
        self.settled()

    def draw(self, first, second, *others):
        self.hold(first, second)
        for pixel in others:
            self.page.mouse.move(*self.on_screen(pixel), steps=3)
        self.page.mouse.up()
        self.settled()

    def hold(self, start, end):
        self.page.mouse.move(*self.on_screen(start))
        self.page.mouse.down()
        self.page.mouse.move(*self.on_screen(end), steps=3)
        self.settled()

    def drag(self, start, end):
        self.hold(start, end)
        self.page.mouse.up()
        self.settled()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settled()

    def enter(self, text):
        self.page.keyboard.type(text)
        self.press("Enter")

    def type(self, text):
        """As fast as it goes, without waiting for the page."""
        for key in text:
            self.page.keyboard.press("Tab" if key == "\t" else key)
        self.settled()

    def push(self, selector, **options):
        self[selector].click(**options)
        self.settled()

    def retype(self, selector, text):
        self[selector].click()
        self.page.keyboard.press("Control+a")
        self.type(text)

    def hold_key(self, key, repeats):
        for _ in range(1 + repeats):
            self.page.keyboard.down(key)
            self.settled()
        self.page.keyboard.up(key)

    def paste(self, text):
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        self.press("Control+v")

    def turn_to(self, name):
        self.push(f"#items button:has(span:text-is('{name}'))")

    def rows(self):
        """The table's cells, without their signs."""
        cells = "(row) => [...row.cells].map((cell) => [...cell.childNodes].findLast((node) => node.data)?.data ?? '')"
        return self.page.evaluate(f"[...document.querySelectorAll('#sheet [role=row]')].map({cells})")

    def download(self, format):
        self.page.keyboard.press("e")
        with self.page.expect_download() as download:
            self[f"#export-{format}"].click()
        download.value.save_as(path := Path("downloads", download.value.suggested_filename))
        return path
