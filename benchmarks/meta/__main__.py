"""How often `exchart extract --format meta` gives a group's true mean, SD and n, on figures from pyplot and ggplot2.

python benchmarks/meta --figures 100

Each figure stands on a page with its caption, once drawn and once as an embedded PNG. A row is right if its mean and SD
are within 2% and its n is the true one. It is wrong if any number that it has is not, or if it is of no true group. The
figures are kept in --folder, and drawn only if they are not there.
"""

import argparse
import csv
import io
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from drawing import draw
from studies import study_of

TOLERANCES = {"mean": 0.02, "sd": 0.02, "n": 0}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--figures", type=int, default=10)
    parser.add_argument("--first", type=int, default=0, help="the first figure's seed")
    parser.add_argument("--forms", nargs="+", choices=("pdf", "png"), default=("pdf", "png"))
    parser.add_argument("--folder", type=Path, default=Path("runs/meta"))
    parser.add_argument("--jobs", help="how many CPUs read")
    asked = parser.parse_args()
    studies = [study_of(seed) for seed in range(asked.first, asked.first + asked.figures)]
    draw(studies, asked.folder)
    for form in asked.forms:
        rows = read([asked.folder / form / f"{study.seed}.pdf" for study in studies], asked.jobs)
        counts = defaultdict(Counter)
        for study in studies:
            own = scored(study, rows[study.seed], form)
            for part in (study.tool, study.look, f"n in {study.n_in}", "all"):
                counts[part] += own
        for part in sorted(counts, key=lambda part: (part == "all", part)):
            print(f"{form.upper()}, {part}: {described(counts[part])}")


def read(files, jobs):
    command = [sys.executable, "-m", "exchart", "extract", *files, "--format", "meta", *["--jobs", jobs] * bool(jobs)]
    rows = defaultdict(list)
    for row in csv.DictReader(io.StringIO(subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8").stdout)):
        rows[int(Path(row["file"]).stem)].append(row)
    return rows


def scored(study, rows, form):
    """A row is a group's if it has its names, whatever their case and spaces."""
    unmet = {plain(group.series, group.category): group for group in study.groups}
    counts, faults = Counter(groups=len(unmet), rows=len(rows)), []
    for row in rows:
        group = unmet.pop(plain(row["series"], row["category"]), None)
        truth = dict(zip(TOLERANCES, group.numbers, strict=True)) if group else {}
        given = {name: float(row[name]) for name in TOLERANCES if row[name]}
        wrong = not group or any(abs(given[name] / truth[name] - 1) > TOLERANCES[name] for name in given)
        right, ok = not wrong and len(given) == len(truth), row["status"] == "ok"
        counts.update({"right": right, "ok": ok, "ok and wrong": ok and wrong})
        if not right:
            true = ", ".join(f"{number:.4g}" for number in truth.values()) or "no such group"
            faults.append(f"{row['series']} {row['category']}: {row['status']} {given} for {true}. {row['note']}")
    for fault in [*faults[:2], *[f"{len(unmet)} groups have no row"] * bool(unmet)]:
        print(f"{form}/{study.seed} ({study.tool}, {study.look}, {study.spread}): {fault}", file=sys.stderr)
    return counts


def plain(*names):
    return tuple("".join(name.casefold().split()) for name in names)


def described(counts):
    def share(name, whole):
        return f"{counts[name]} of {counts[whole]} {whole} {name} ({counts[name] / max(counts[whole], 1):.1%})"

    return "; ".join((share("right", "groups"), share("ok", "rows"), share("ok and wrong", "rows")))


if __name__ == "__main__":
    main()
