"""An evaluation from start to end."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.evaluation.answers import System, Task, read_answers, write_answers
from exchart.evaluation.asking import ask_model, ask_reader, ask_vector_reader, measure
from exchart.evaluation.cases import Dataset
from exchart.evaluation.datasets import Selection, open_dataset
from exchart.evaluation.figures import score
from exchart.evaluation.journal import Crew, Journal, Progress
from exchart.evaluation.page.sections import report_page
from exchart.evaluation.page.worst import worst_charts
from exchart.evaluation.report import Report
from exchart.models import load_model

REPORT_JSON, REPORT_HTML = "report.json", "report.html"


@dataclass(frozen=True)
class Plan:
    """Who answers, and in which ways besides filling templates."""

    reader: bool = True
    model: str | None = None
    base_url: str | None = None
    revision: str | None = None
    files: Sequence[Path] = ()
    # None measures a model's drafts, and not a file's.
    measure: bool | None = None
    structure: bool = False
    single_values: bool = False
    # How many of each system's worst charts the page shows.
    worst: int = 6
    # None for all.
    cpus: int | None = None


def run_evaluation(selection: Selection, plan: Plan, out: Path, progress: Progress) -> Report | None:
    """Writes the answers and the report to `out`. Of the processes of `accelerate launch`, the first returns it."""
    crew = Crew.join(plan.cpus)
    journal = Journal(out / "journal", crew, progress if crew.rank == 0 else lambda items, *_: items)
    with TemporaryDirectory(prefix="exchart-") as scratch:
        dataset = open_dataset(selection, Path(scratch))
        if not dataset.cases:
            reason = next((f" {name}: {why}" for name, why in dataset.left_out.items()), "")
            raise InputError(f"{dataset.name} has no chart that can be scored.{reason}")
        systems: list[System] = []
        files = [REPORT_JSON]
        for system, is_new in _systems(journal, dataset, plan, _tasks(selection, plan)):
            systems.append(replace(system, name=_unused(system.name, [one.name for one in systems])))
            if is_new and crew.rank == 0:
                files.append(f"answers/{_file_name(systems[-1].name)}.json")
                write_answers(out / files[-1], systems[-1], dataset)
        crew.leave()
        if crew.rank:
            return None
        report = Report(dataset, [score(system, dataset.cases) for system in systems])
        out.mkdir(parents=True, exist_ok=True)
        write_atomically(out / REPORT_JSON, report.to_json().encode())
        worst = worst_charts(replace(journal, crew=Crew(cpus=crew.cpus)), report, systems, plan.worst)
        write_atomically(out / REPORT_HTML, report_page(report, worst, files).encode(errors="replace"))
    return report


def default_folder(selection: Selection, plan: Plan) -> Path:
    """One for each dataset and set of systems, so that only a run of the same replaces a report."""
    who = [
        plan.model,
        plan.revision,
        "reader" if plan.reader else None,
        *(f"answers-{path.stem}" for path in plan.files),
    ]
    split = selection.split if selection.split != Selection.split else None
    parts = [Path(selection.name).resolve().name, selection.config, split, *who]
    return Path("runs", _file_name("-".join(part for part in parts if part)))


def _file_name(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name, flags=re.ASCII).strip("-.")[-100:] or "unnamed"


def _tasks(selection: Selection, plan: Plan) -> list[Task]:
    wanted: dict[Task, bool] = {
        "template": True,
        "structure": plan.structure,
        "printed": selection.printed,
        "single": plan.single_values,
        "single_printed": plan.single_values and selection.printed,
    }
    return [task for task, is_wanted in wanted.items() if is_wanted]


def _systems(journal: Journal, dataset: Dataset, plan: Plan, tasks: list[Task]) -> Iterator[tuple[System, bool]]:
    """Each with whether its answers were made here. Wrong files and model names show before any long work."""
    given = [read_answers(path, dataset) for path in plan.files]
    if plan.model is not None:
        model = load_model(plan.model, base_url=plan.base_url, revision=plan.revision)
        yield (raw := ask_model(journal, dataset.cases, tasks, model, plan.model)), True
        if plan.measure is not False:
            yield measure(journal, dataset.cases, raw), True
    if plan.reader:
        yield ask_reader(journal, dataset.cases, tasks), True
        if dataset.has_vector_files:
            yield ask_vector_reader(journal, dataset.cases, tasks), True
    for system in given:
        yield system, False
        if plan.measure:
            yield measure(journal, dataset.cases, system), True


def _unused(name: str, taken: list[str]) -> str:
    names = [name, *(f"{name} ({number})" for number in range(2, len(taken) + 2))]
    return next(one for one in names if one not in taken)
