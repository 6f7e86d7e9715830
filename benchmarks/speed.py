"""Time ExChart through the command, Python and the page, and beside DePlot. Run it on an idle machine."""

import argparse
import compileall
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import Cost, call, command, report

import exchart

HERE = Path(__file__).parent
EXAMPLES = sorted((HERE.parent / "examples").glob("*.png"))
BARS = HERE.parent / "examples" / "bars.png"
PICTURES = {"thumbnail.png": "a thumbnail", "megapixels.png": "20 megapixels", "markers.png": "5,000 markers"}
# The charts of the larger batch, the pages of the longer PDF, and the charts that DePlot reads.
SIZES = {
    "full": {"charts": 2000, "pages": 200, "peer_charts": 50},
    "small": {"charts": 200, "pages": 40, "peer_charts": 20},
}


def start(folder: Path, options: argparse.Namespace) -> None:
    report("exchart --help", Cost(command("--help", times=5).seconds), "must 0.3 s")
    costs = [command("extract", one, times=1) for one in EXAMPLES * 2]
    seconds = statistics.median(cost.seconds for cost in costs)
    report("one chart from a cold start", Cost(seconds, max(cost.largest for cost in costs)), "must 2 s")


def sizes(folder: Path, options: argparse.Namespace) -> None:
    paths = drawn(folder, *PICTURES)
    for path in paths:
        report(f"{PICTURES[path.name]}, by the command", command("extract", path, times=1))
    exchart.extract(BARS)
    for path in (*EXAMPLES, *paths):
        chart = exchart.extract(path)
        note = f"{sum(len(series.marks) for series in chart.series):,} marks, {chart.status}"
        cost = call(exchart.extract, path, times=1 if path in paths else 3)
        report(f"{PICTURES.get(path.name, path.name)}, in Python once loaded", cost, note)


def features(folder: Path, options: argparse.Namespace) -> None:
    (curve,) = drawn(folder, "curve.png")
    (template := folder / "template.csv").write_text("category,Apples,Pears\nNorth,,\nSouth,,\n")
    flags = [["--template", template], ["--format", "long"], ["--error-bars"], ["--debug", folder / "debug"]]
    for words in (*flags, ["--overlay", "--out", folder / "out"]):
        report(f"exchart extract {words[0]}", command("extract", BARS, *words, times=1))
    report("exchart extract --x-step", command("extract", curve, "--x-step", 0.05, times=1))
    for ending in ("csv", "xlsx", "json", "tar"):
        cost = command("export", folder / "out", "--out", folder / f"all.{ending}", times=1)
        report(f"exchart export, one chart to .{ending}", cost)
    chart = exchart.extract(BARS)
    report("exchart.extract with a template", call(exchart.extract, BARS, template))
    report("chart.table.to_csv()", call(lambda: chart.table.to_csv()))
    report("chart.overlay()", call(chart.overlay))
    report("chart.save()", call(chart.save, folder / "chart.json"))
    report("Chart.load()", call(exchart.Chart.load, folder / "chart.json"))


def batch(folder: Path, options: argparse.Namespace) -> None:
    costs = []
    for count in (options.charts // 10, options.charts):
        (pictures := folder / f"{count}").mkdir()
        for index in range(count):
            shutil.copy(EXAMPLES[index % len(EXAMPLES)], pictures / f"{index}.png")
        costs.append(cost := command("extract", pictures, "--out", out := folder / f"out-{count}", times=1))
        report(f"a folder of {count:,}", cost, f"{cost.seconds / count:.3f} s a chart (must 0.5 s)")
    growth(*costs)
    report("the same again, which is skipped", command("extract", pictures, "--out", out, times=1))
    for ending in ("csv", "xlsx"):
        report(f"exchart export, all to .{ending}", command("export", out, "--out", folder / f"all.{ending}", times=1))


def pdf(folder: Path, options: argparse.Namespace) -> None:
    books, costs = drawn(folder, f"{options.pages // 10}.pdf", f"{options.pages}.pdf"), []
    for book in books:
        costs.append(command("extract", book, "--out", out := folder / book.stem, times=1))
        found = f"{len(list(out.glob('*.json')))} of {(int(book.stem) + 1) // 2} charts"
        report(f"a PDF of {book.stem} pages", costs[-1], found)
    growth(*costs)
    (prose,) = drawn(folder, "prose.pdf")
    exchart.extract_all(prose, pages=1)
    report("a page without a chart, in Python", Cost(call(exchart.extract_all, prose).seconds / 20), "must 0.03 s")
    report("one page of it, with --pages", command("extract", books[1], "--pages", 1, times=1))
    report(f"{books[0].stem} pages in Python", call(exchart.extract_all, books[0], times=1))


def vector(folder: Path, options: argparse.Namespace) -> None:
    for path in drawn(folder, "cloud.pdf", "cloud.svg"):
        cost = command("extract", path, "--out", folder / path.suffix[1:], times=1)
        report(f"50,000 markers in {path.name}", cost, "must 5 s and 600 MB")


def page(folder: Path, options: argparse.Namespace) -> None:
    from playwright.sync_api import sync_playwright
    from review import reviewing

    names = PICTURES | {f"{options.pages}.pdf": f"a PDF of {options.pages} pages"}
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.set_default_timeout(120_000)
        for path in drawn(folder, *names):
            began = time.perf_counter()
            with reviewing(tab, path):
                report(f"exchart review shows {names[path.name]}", Cost(time.perf_counter() - began))


def deplot(folder: Path, options: argparse.Namespace) -> None:
    script(
        "deplot.py", "--charts", options.peer_charts, *(["--pictures", options.pictures] if options.pictures else [])
    )


def growth(small: Cost, large: Cost) -> None:
    print(
        f"  ten times as much takes {large.seconds / small.seconds:.1f} times as long. The largest process has "
        f"{large.largest / small.largest:.2f} times the memory; "
        f"the command's own has {small.own:.0f} MB, and then {large.own:.0f}."
    )


def drawn(folder: Path, *names: str) -> list[Path]:
    """In a process of its own, since this one's memory would count towards each command's."""
    paths = [folder / name for name in names]
    script("samples.py", *paths)
    return paths


def script(name: str, *arguments: object) -> None:
    subprocess.run([sys.executable, HERE / name, *map(str, arguments)], check=True)


OWN = {part.__name__: part for part in (start, sizes, features, batch, pdf, vector, page, deplot)}
# Benchmarks that have their own script, and their own options there.
SCRIPTS = {"review": "review.py", "papers": "papers.py", "statistical": "statistical", "scoring": "scoring.py"}


def main() -> None:
    parser, known = argparse.ArgumentParser(description=__doc__), [*OWN, *SCRIPTS]
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default all of: {' '.join(known)}")
    parser.add_argument("--size", choices=SIZES, default="full", help="sets the next three")
    parser.add_argument("--charts", type=int, metavar="N", help="in the larger batch")
    parser.add_argument("--pages", type=int, metavar="N", help="in the longer PDF")
    parser.add_argument("--peer-charts", type=int, metavar="N", help="that DePlot reads, at about ten seconds each")
    parser.add_argument("--pictures", metavar="DIR", help="for DePlot, each beside its true <stem>.csv")
    options = parser.parse_args()
    vars(options).update({name: size for name, size in SIZES[options.size].items() if vars(options)[name] is None})
    if unknown := set(options.parts) - set(known):
        parser.error(f"there is no part {unknown.pop()}. Choose from: {' '.join(known)}")
    if min(options.charts, options.pages) < 20:
        parser.error("--charts and --pages are at least 20, since a tenth of each is timed too.")
    if len(options.parts) != 1:
        # Each in a new process, so that no part's memory or failure is another's.
        flags, failed = [word for word in sys.argv[1:] if word not in known], []
        for part in options.parts or known:
            if subprocess.run([sys.executable, __file__, part, *flags]).returncode:
                failed.append(part)
        sys.exit(f"These parts failed: {' '.join(failed)}" if failed else None)
    (part,) = options.parts
    print(f"\n{part}", flush=True)
    # As pip does when it installs. A checkout may have no bytecode.
    compileall.compile_dir(Path(exchart.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        OWN[part](Path(scratch), options) if part in OWN else script(SCRIPTS[part])


if __name__ == "__main__":
    main()
