"""A batch that a model drafts. The model is in this process, once, and each reply is measured as it comes."""

from collections import deque
from collections.abc import Iterable, Iterator

from exchart.models.model import Model, Question, Reply
from exchart.pipeline.batch.jobs import Job, Outcome
from exchart.pipeline.batch.work import failure, requests_of, run_job, threads_of
from exchart.pipeline.figures.charts import panels_to_ask, question_for
from exchart.pipeline.figures.loading import Request


def run_with_model(model: Model, jobs: Iterable[Job]) -> Iterator[tuple[Job, list[Outcome]]]:
    """Only the pictures that the model is working on are in memory. One that cannot be opened is never sent."""
    asked: deque[tuple[Job, list[Request]]] = deque()
    unasked: deque[tuple[Job, list[Outcome]]] = deque()

    def questions() -> Iterator[Question]:
        for job in jobs:
            try:
                requests = [panel for request in requests_of(job) for panel in panels_to_ask(request, threads_of(job))]
            except Exception as error:
                unasked.append((job, [failure(job, error)]))
                continue
            if requests:
                asked.append((job, requests))
            else:
                unasked.append((job, []))
            yield from map(question_for, requests)

    replies: list[Reply] = []
    for reply in model.ask(questions()):
        replies.append(reply)
        if len(replies) == len(asked[0][1]):
            job, requests = asked.popleft()
            yield job, run_job(job, (requests, replies))
            replies = []
        while unasked:
            yield unasked.popleft()
    yield from unasked
