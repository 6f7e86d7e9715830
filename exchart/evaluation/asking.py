"""Getting answers from the reader and from models, and measuring a model's drafts."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from exchart.core.errors import InputError
from exchart.evaluation.answers import Answer, System, Task, chart_fingerprint, picture_for
from exchart.evaluation.cases import Case, fingerprint
from exchart.evaluation.journal import Journal
from exchart.evaluation.single_values import as_one_answer, value_prompts
from exchart.evaluation.work import Job, run_job
from exchart.models.model import Model, Question
from exchart.models.prompts import TABLE_PROMPT
from exchart.pipeline.batch.jobs import reader_identity
from exchart.pipeline.digests import digest
from exchart.pipeline.workers import in_workers

_NO_PICTURE = Answer(fault="it has no picture", scored=False)
_DIED = Answer(fault="the process that was reading it died, perhaps for lack of memory", status="failed")
_WORDS: dict[Task, str] = {
    "template": "with templates",
    "structure": "without templates",
    "printed": "with printed values",
    "single": "value by value",
    "single_printed": "value by value, printed",
}


def ask_reader(journal: Journal, cases: Sequence[Case], tasks: Sequence[Task]) -> System:
    answers = {}
    for task in tasks:
        if not task.startswith("single"):
            drafts = dict.fromkeys(case.id for case in _posed(cases, task))
            answers[task] = in_pictures(journal, cases, task, drafts, f"Reading {_WORDS[task]}")
    return System("reader", reader_identity(), answers)


def ask_vector_reader(journal: Journal, cases: Sequence[Case], tasks: Sequence[Task]) -> System:
    """The reader, given each chart's PDF or SVG in place of its picture."""
    drawn = [replace(case, picture=case.vector) for case in cases]
    system = ask_reader(journal, drawn, [task for task in tasks if not task.endswith("printed")])
    return replace(system, name="reader, vector files", identity=f"{system.identity}, on vector files")


def measure(journal: Journal, cases: Sequence[Case], system: System) -> System:
    """Each answer to a template, snapped to the chart's marks as `exchart extract --model` does it.

    One that was refused or cut off counts as empty, and so gives the reader's own table.
    """
    answers: dict[Task, dict[str, Answer]] = {}
    for task, given in system.answers.items():
        # A saved file may hold answers about printed copies that this run has not loaded.
        if task in ("template", "printed") and _posed(cases, task):
            drafts = {name: "" if one.fault else one.response for name, one in given.items() if one.scored}
            lost = {name: Answer("", one.fault, scored=False) for name, one in given.items() if not one.scored}
            answers[task] = lost | in_pictures(journal, cases, task, drafts, f"Measuring drafts {_WORDS[task]}")
    return System(f"{system.name}, measured", f"{system.identity}, measured by {reader_identity()}", answers)


def in_pictures(
    journal: Journal,
    cases: Sequence[Case],
    task: Task,
    drafts: Mapping[str, str | None],
    description: str,
    overlay: bool = False,
) -> dict[str, Answer]:
    """A `Job`'s answer for each chart that `drafts` names."""
    keys, jobs = {}, {}
    for case in cases:
        if case.id in drafts and (picture := picture_for(case, task)):
            job = Job(picture, None if task == "structure" else case.template, drafts[case.id], overlay)
            keys[case.id] = fingerprint(chart_fingerprint(case, task), job.template, job.draft, overlay)
            jobs[keys[case.id]] = job

    def work(waiting: dict[str, Job]) -> Iterator[tuple[str, Answer]]:
        for (key, _), fields in in_workers(run_job, waiting.items(), journal.crew.cpus):
            yield key, Answer(**fields) if fields else _DIED

    # These two make an answer of what the reader found.
    own_code = [digest(Path(__file__).with_name(name)) for name in ("work.py", "overlays.py")]
    done = journal.complete(fingerprint(reader_identity(), own_code), jobs, work, description)
    return {name: done[keys[name]] if name in keys else _NO_PICTURE for name in drafts}


def ask_model(journal: Journal, cases: Sequence[Case], tasks: Sequence[Task], model: Model, name: str) -> System:
    return System(name, model.name, {task: _ask(journal, _posed(cases, task), task, model) for task in tasks})


def _ask(journal: Journal, cases: Sequence[Case], task: Task, model: Model) -> dict[str, Answer]:
    single = task.startswith("single")
    keys: dict[str, list[str]] = {}
    questions: dict[str, tuple[Path, str]] = {}
    for case in cases:
        if picture := picture_for(case, task):
            prompts = value_prompts(case.truth) if single else [TABLE_PROMPT if task == "structure" else case.prompt]
            chart = chart_fingerprint(case, task)
            keys[case.id] = [fingerprint(chart, prompt) for prompt in prompts]
            questions |= {key: (picture, prompt) for key, prompt in zip(keys[case.id], prompts, strict=True)}
    done = journal.complete(model.name, questions, partial(_replies, model), f"Asking {_WORDS[task]}")
    answers = {}
    for case in cases:
        replies = [done[key] for key in keys.get(case.id, [])] or [_NO_PICTURE]
        answers[case.id] = as_one_answer(case.truth, replies) if single else replies[0]
    return answers


def _replies(model: Model, waiting: Mapping[str, tuple[Path, str]]) -> Iterator[tuple[str, Answer]]:
    from exchart.formats.images import load_picture

    # A chart's single values are asked for in a row.
    load = lru_cache(1)(load_picture)
    asked: deque[str] = deque()
    unusable = []

    def questions() -> Iterator[Question]:
        for key, (picture, prompt) in waiting.items():
            try:
                pixels = load(picture).pixels
            except InputError as error:
                unusable.append((key, Answer(fault=f"its picture cannot be used: {error}", scored=False)))
            else:
                asked.append(key)
                yield Question(pixels, prompt)

    for reply in model.ask(questions()):
        yield asked.popleft(), Answer(reply.text, reply.fault, scored=not reply.in_transport)
    yield from unusable


def _posed(cases: Sequence[Case], task: Task) -> list[Case]:
    """A real chart has no copy with printed values."""
    return [case for case in cases if case.printed or not task.endswith("printed")]
