"""What each system answered, and the files that hold it: the authors' results JSON, and ours, which extends it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from exchart.core.atomic import write_atomically
from exchart.core.errors import InputError
from exchart.evaluation.cases import Case, Dataset, fingerprint
from exchart.formats.chart_sets import chart_id, read_object
from exchart.pipeline.digests import digest

# How a chart is asked about: with its template, without one, or value by value; `printed` with values on it.
Task = Literal["template", "structure", "printed", "single", "single_printed"]


@dataclass(frozen=True)
class Answer:
    response: str = ""
    # Why this is no whole answer, if it is not. It is asked for again on the next run.
    fault: str = ""
    # False when the fault is not the system's, as a timeout or a missing picture is not.
    scored: bool = True
    # What ExChart says of a chart that it measured.
    status: str = ""
    reason: str = ""


@dataclass(frozen=True)
class System:
    """The reader, a model, or a model whose drafts were measured."""

    name: str
    # Says exactly which one it is.
    identity: str
    # By chart id.
    answers: Mapping[Task, Mapping[str, Answer]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Entry(Answer):
    system: str = ""
    identity: str = ""
    chart: str = ""
    studies: dict[Task, Answer] = field(default_factory=dict)


def picture_for(case: Case, task: Task) -> Path | None:
    return case.printed if task in ("printed", "single_printed") else case.picture


def chart_fingerprint(case: Case, task: Task = "template") -> str:
    """Changes with the dataset's version, the picture and the template."""
    picture = picture_for(case, task)
    return fingerprint(case.version, picture and digest(picture), case.template)


def write_answers(path: Path, system: System, dataset: Dataset) -> None:
    """An entry's `figure_id` and `response` are as the authors' evaluator wants them. Other answers are moved aside."""
    entries = {}
    for case in dataset.cases:
        given = {task: asdict(answers[case.id]) for task, answers in system.answers.items() if case.id in answers}
        if main := given.pop("template", None):
            source = {"system": system.name, "identity": system.identity, "chart": chart_fingerprint(case)}
            entries[case.id] = {"figure_id": case.id, **main, **source, "studies": given}
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not _superseded(path, entries):
        path.replace(path.with_suffix(f".{digest(path)[:8]}.json"))
    write_atomically(path, json.dumps(entries, indent=1).encode())


def _superseded(path: Path, entries: dict[str, Any]) -> bool:
    """Whether the entries have all that the file has: the same system's answers, to the same charts and studies."""
    with suppress(InputError, KeyError):
        return all(
            (old.identity, old.chart) == (entries[name]["identity"], entries[name]["chart"])
            and old.studies.keys() <= entries[name]["studies"].keys()
            for name, old in _entries(path).items()
        )
    return False


def read_answers(path: Path, dataset: Dataset) -> System:
    """A chart that someone else's file lacks has failed. One that ours lacks was never asked, and is not scored."""
    entries = _entries(path)
    cases = [case for case in dataset.cases if case.id in entries]
    if not cases:
        raise InputError(
            f'{path} answers none of these charts: it has "{next(iter(entries))}", and they are named '
            f'like "{dataset.cases[0].id}".'
        )
    answers: dict[Task, dict[str, Answer]] = {"template": {}}
    for case in cases:
        entry = entries[case.id]
        if entry.chart and case.picture and entry.chart != chart_fingerprint(case):
            raise InputError(f"{path} answers another version of the dataset: chart {case.id} is not the same one.")
        answers["template"][case.id] = entry
        for task, answer in entry.studies.items():
            answers.setdefault(task, {})[case.id] = answer
    first = entries[cases[0].id]
    absent = Answer(fault=f"{path.name} has no answer for it", scored=not first.identity)
    answers["template"] = {case.id: answers["template"].get(case.id, absent) for case in dataset.cases}
    return System(first.system or path.stem, first.identity or str(path), answers)


def _entries(path: Path) -> dict[str, _Entry]:
    holding = 'a {"figure_id": ..., "response": ...} for each chart'
    adapter, entries = TypeAdapter(_Entry), {}
    for name, entry in read_object(path, holding).items():
        if not isinstance(entry, dict) or "response" not in entry:
            raise InputError(f'{path}: "{name}" has no `response`. The file should have {holding}.')
        fields: dict[str, Any] = entry if "identity" in entry and "chart" in entry else {}
        try:
            entries[name if fields else chart_id(name)] = adapter.validate_python(
                {**fields, "response": entry["response"] or ""}
            )
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise InputError(f'{path}: `{place}` of "{name}" is wrong: {error.errors()[0]["msg"]}.') from error
    return entries
