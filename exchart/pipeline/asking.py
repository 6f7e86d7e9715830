"""A batch that a model drafts. The model is in this process, once, and each reply is measured as it comes."""

from collections import deque
from collections.abc import Iterable, Iterator

from exchart.models.model import Model, Question
from exchart.pipeline.extract import question_for
from exchart.pipeline.jobs import Job, Outcome, failure, run_job
from exchart.pipeline.loading import Request, load_request


def run_with_model(model: Model, jobs: Iterable[Job]) -> Iterator[tuple[Job, Outcome]]:
    """Only the pictures that the model is working on are in memory. One that cannot be opened is never sent."""
    asked: deque[tuple[Job, Request]] = deque()
    unusable: deque[tuple[Job, Outcome]] = deque()

    def questions() -> Iterator[Question]:
        for job in jobs:
            try:
                request = load_request(job.image, job.template)
            except Exception as error:
                unusable.append((job, failure(job, error)))
            else:
                asked.append((job, request))
                yield question_for(request)

    for reply in model.ask(questions()):
        job, request = asked.popleft()
        yield job, run_job(job, (request, reply))
        while unusable:
            yield unusable.popleft()
    yield from unusable
