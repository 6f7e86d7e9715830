"""Measure the review page in Chromium: actions, waits, frames, snapping and gestures. Run it on an idle machine."""

import argparse
import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import psutil
from PIL import Image, ImageDraw
from playwright.sync_api import Page, expect, sync_playwright

import exchart
from exchart import Chart
from exchart.core.axes import Axis
from exchart.core.chart import Mark, Series, Source
from exchart.synth import generate
from exchart.synth.journal import draw_figure
from exchart.synth.tools import draw_with

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.png"))
FOLDER, ACCEPTED, POINTS = 1000, 20, 2000
SNAPPING_SEEDS, GESTURE_SEEDS, VECTOR_SEEDS = range(200, 206), range(300, 303), range(300, 306)

PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
# From the key going down until the frame with the next chart has been drawn.
TIME_TO_NEXT = f"""() => {{
    const name = document.getElementById("name").textContent;
    window.waited = new Promise((done) => addEventListener("keydown", async (event) => {{
        const shown = "body.has-chart:not(.opening) #name";
        while ([name, undefined].includes(document.querySelector(shown)?.textContent)) await {PAINTED};
        await {PAINTED};
        done(performance.now() - event.timeStamp);
    }}, {{ once: true, capture: true }}));
}}"""
# From the button going up until the frame with the server's answer has been drawn, and whether the chart changed.
TIME_TO_ANSWER = f"""async () => {{
    const {{ state }} = await import("/state.js");
    const {{ revision }} = state.view;
    window.waited = new Promise((done) => addEventListener("pointerup", async (event) => {{
        do await {PAINTED};
        while (state.pending);
        await {PAINTED};
        done([performance.now() - event.timeStamp, state.view.revision !== revision]);
    }}, {{ once: true }}));
}}"""
PREPARED = """async (id) => {
    const [{ open }, { prepare }] = await Promise.all([import("/session.js"), import("/gestures.js")]);
    await open(id);
    await prepare();
}"""
# The pointer moves once in every frame, which Playwright's own mouse is too slow for.
FRAME_RATE = """async ([x, y]) => {
    const [stage, frames, start] = [document.getElementById("live"), 180, performance.now()];
    for (let i = 1; i <= frames; i++) {
        const at = { clientX: x + 60 * Math.sin(i / 9), clientY: y + 40 + 30 * Math.cos(i / 7) };
        stage.dispatchEvent(new PointerEvent("pointermove", { ...at, bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    return (1000 * frames) / (performance.now() - start);
}"""

# For some marks, caps and box edges of a chart: how far from it an exact click lands, and one that misses by 3 pixels.
LANDINGS = """async (id) => {
    const modules = ["state", "session", "actions", "geometry", "handles"].map((name) => import(`/${name}.js`));
    const [{ state }, { open }, { aimed }, { distance, dot, minus, plus }, { trackOf }] = await Promise.all(modules);
    await open(id);
    const { view } = state;
    return view.missing.length ? [] : view.series.flatMap((series, index) =>
        series.marks.filter((_, i) => i % Math.ceil(series.marks.length / 8) === 0).flatMap((mark, i) => {
            const way = trackOf(series, mark) ?? [0, 1];
            const ends = ["low", "high", "q1", "q3"].map((name) => mark.parts?.[name]?.at).filter(Boolean);
            return [mark.at, ...ends].map((at) => {
                Object.assign(state, { series: index, tool: "add", parts: at !== mark.at });
                const isFree = series.kind === "scatter" && !state.parts;
                const off = (to) => (isFree ? distance(to, at) : Math.abs(dot(minus(to, at), way)));
                return [off(aimed(at)), off(aimed(plus(at, way, i % 2 ? 3 : -3)))];
            });
        }),
    );
}"""


@contextmanager
def reviewing(page: Page, *paths: Path) -> Iterator[subprocess.Popen]:
    command = [sys.executable, "-m", "exchart", "review", "--no-open", *map(str, paths)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            page.goto(server.stdout.readline())
            saved(page)
            yield server
        finally:
            server.kill()


def saved(page: Page) -> None:
    page.wait_for_selector("body.has-chart:not(.opening) #saved:has-text('Saved to')")
    page.evaluate(PAINTED)


def report(name: str, figure: str, must: str = "") -> None:
    print(f"{name:58}{figure:>12}   {f'(must: {must})' if must else ''}")


def measure_folder(page: Page, folder: Path) -> None:
    for index in range(FOLDER):
        shutil.copy(EXAMPLES[index % len(EXAMPLES)], folder / f"{index}.png")
    # As pip does when it installs. A checkout may have no bytecode.
    compileall.compile_dir(Path(exchart.__file__).parent, quiet=1)
    start = time.perf_counter()
    with reviewing(page, folder):
        report(f"a folder of {FOLDER} pictures shows its first chart", f"{time.perf_counter() - start:.2f} s", "3 s")
        waits = []
        for _ in range(ACCEPTED):
            # A quick look at each chart, while the reader works on through the folder.
            page.wait_for_timeout(1000)
            page.evaluate(TIME_TO_NEXT)
            page.keyboard.press("Enter")
            waits.append(page.evaluate("waited"))
        saved(page)
    report(f"the next chart appears, median of {ACCEPTED}", f"{statistics.median(waits):.0f} ms", "200 ms")
    report("  and the slowest", f"{max(waits):.0f} ms", "200 ms")
    reviewed = sum(Chart.load(path).reviewed for path in (folder / "exchart-out").glob("*.json"))
    report("keys to accept a right chart", f"{ACCEPTED / reviewed:g}", "1")


def dense_chart(folder: Path) -> Path:
    """A scatter chart with one doubtful point."""
    places = np.random.default_rng(0).uniform((60, 40), (1160, 740), (POINTS, 2))
    picture = Image.new("RGB", (1200, 800), "white")
    for x, y in places:
        ImageDraw.Draw(picture).ellipse((x - 3, y - 3, x + 3, y + 3), "steelblue")
    picture.save(folder / "dense.png")
    marks = (Mark(at=(600, 400), doubt="the marker is faint"), *(Mark(at=tuple(at)) for at in places[1:]))
    Chart(
        kind="scatter",
        source=Source(file=str(folder / "dense.png"), size=picture.size),
        x=Axis(start=(50, 750), end=(1150, 750), start_value=0, end_value=10),
        y=Axis(start=(50, 750), end=(50, 20), start_value=0, end_value=100),
        series=(Series(marks=marks),),
    ).save(folder / "dense.json")
    return folder / "dense.json"


def measure_dense(page: Page, folder: Path) -> None:
    path = dense_chart(folder)

    def drag(what: str, script: str) -> None:
        stage, before = page.locator("#stage").bounding_box(), Chart.load(path)
        x, y = np.add(page.evaluate(script), (stage["x"], stage["y"])).tolist()
        page.mouse.move(x, y)
        page.mouse.down()
        report(f"dragging {what} among {POINTS} points", f"{page.evaluate(FRAME_RATE, [x, y]):.0f} fps", "50 fps")
        start = time.perf_counter()
        page.mouse.up()
        saved(page)
        report("  until that is saved", f"{1000 * (time.perf_counter() - start):.0f} ms")
        assert Chart.load(path).table != before.table

    with reviewing(page, path):
        actions = ["d", "42", "\n"]
        for action in actions:
            page.keyboard.type(action)
        expect(page.locator("#sheet [aria-label=corrected]")).to_have_count(1)
        assert 42 in Chart.load(path).table.column("y")
        report("actions to mend a wrong value: D, its digits, Enter", str(len(actions)), "3")
        at = list(Chart.load(path).series[0].marks[0].at)
        drag("a mark", f"import('/viewport.js').then((module) => module.toScreen({at}))")
        drag(
            "a calibration line",
            "import('/stage.js').then(({drawn}) => drawn.frame[3].box.slice(0, 2).map(x => x + 8))",
        )


def measure_snapping(page: Page, folder: Path) -> None:
    drawings = [generate(seed, kind) for seed in SNAPPING_SEEDS for kind in ("bar", "line", "scatter", "radar")]
    drawings += [draw_figure(seed, genre) for seed in SNAPPING_SEEDS for genre in ("course", "boxes", "cloud")]
    for index, drawing in enumerate(drawings):
        (picture := Image.fromarray(drawing.image)).save(file := folder / f"{index}.png")
        drawing.chart.but(source=Source(file=str(file), size=picture.size)).save(file.with_suffix(".json"))
    with reviewing(page, folder):
        exact, missed = np.array([one for i in range(len(drawings)) for one in page.evaluate(LANDINGS, i)]).T
    report(f"exact clicks on {len(exact)} places that move by over 1.5 px", f"{np.mean(exact > 1.5):.1%}")
    report("clicks 3 px off that end within 1 px", f"{np.mean(missed <= 1):.0%}")
    report("  and that end further off", f"{np.mean(missed > 3.5):.1%}")


def gestures_on(chart: Chart) -> Iterator[tuple[str, list[np.ndarray]]]:
    """A click on a mark, a stroke along its series, and a box round it. Each by its name, with its pixels."""
    series = max(chart.series, key=lambda one: len(one.marks))
    places = np.array([mark.at for mark in series.marks])
    middle = places[len(places) // 2]
    inwards = (-5, 0) if chart.horizontal else (0, 5)
    yield "a click", [middle + np.multiply(inwards, chart.kind == "bar")]
    if chart.kind == "line":
        yield "a stroke", list(places[:: len(places) // 25 + 1])
    yield "ignoring an area", [middle - 14, middle + 14]


def measure_gestures(page: Page, folder: Path) -> None:
    """Each is made on a chart that the reader has looked at, and is then undone."""
    drawings = [generate(seed, kind) for seed in GESTURE_SEEDS for kind in ("bar", "line", "scatter")]
    drawings += [draw_figure(seed, genre) for seed in GESTURE_SEEDS for genre in ("course", "cloud")]
    for index, drawing in enumerate(drawings):
        Image.fromarray(drawing.image).save(folder / f"{index}.png")
    files = [*folder.glob("*.png"), *(one.file for one in draw_with("pyplot", VECTOR_SEEDS, folder / "vector"))]
    charts = [one for one in exchart.extract_all(files, threads=1) if one.series and not one.polar]
    for index, chart in enumerate(charts):
        chart.save(folder / f"{index:02}.json")
    waits = defaultdict(list)
    with reviewing(page, *sorted(folder.glob("*.json"))) as server:
        for index, chart in enumerate(charts):
            page.evaluate(PREPARED, index)
            for name, pixels in gestures_on(chart):
                if wait := timed(page, psutil.Process(server.pid), "i" if "ignor" in name else "p", pixels):
                    waits[name].append(wait)
    for name, own in waits.items():
        for what, times in zip(("until it is drawn", "the server's CPU time"), np.transpose(own), strict=True):
            figure = f"{np.median(times):.0f}, {times.max():.0f} ms"
            report(f"{name}, {what}: median, slowest of {len(own)}", figure, "400 ms" * ("drawn" in what))


def timed(page: Page, server: psutil.Process, tool: str, pixels: list[np.ndarray]) -> tuple[float, float] | None:
    """Milliseconds on the clock and on the server's CPU, or None if the gesture found nothing."""
    page.locator("#stage").focus()
    page.keyboard.press("Escape")
    page.keyboard.press(tool)
    stage = page.locator("#stage").bounding_box()
    places = page.evaluate(
        "(all) => import('/viewport.js').then(({toScreen}) => all.map(toScreen))", np.array(pixels).tolist()
    )
    for index, place in enumerate(np.add(places, (stage["x"], stage["y"])).tolist()):
        page.mouse.move(*place)
        if not index:
            page.mouse.down()
    # The server may still be checking the last state against the picture.
    while server.cpu_percent(0.2) > 10:
        pass
    page.evaluate(TIME_TO_ANSWER)
    before = sum(server.cpu_times()[:2])
    page.mouse.up()
    waited, changed = page.evaluate("waited")
    spent = 1000 * (sum(server.cpu_times()[:2]) - before)
    refused = page.locator("#toast.refusal").count()
    if changed:
        page.locator("#undo").click()
        saved(page)
    return None if refused else (waited, spent)


PARTS = {"queue": measure_folder, "dragging": measure_dense, "snapping": measure_snapping, "gestures": measure_gestures}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="measure this part alone")
    only = parser.parse_args().only
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1366, "height": 768})
        for measure in [PARTS[only]] if only else PARTS.values():
            with tempfile.TemporaryDirectory() as scratch:
                measure(tab, Path(scratch))
