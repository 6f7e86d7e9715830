"""A batch that a model drafts. The model is in this process, once, and each reply is measured as it comes."""

from collections import deque
from collections.abc import Iterable, Iterator

from exchart.models.model import Model, Question, Reply
from exchart.pipeline.batch.jobs import Job, Outcome
from exchart.pipeline.batch.work import failure, requests_of, run_job, threads_of
from exchart.pipeline.figures.loading import Request
from exchart.pipeline.figures.questions import for_model, questions_for


def run_with_model(model: Model, jobs: Iterable[Job]) -> Iterator[tuple[Job, list[Outcome]]]:
    """Only the pictures that the model is working on are in memory. One that cannot be opened is never sent."""
    # Each job with its requests, and how many of those the model answers.
    asked: deque[tuple[Job, list[Request], int]] = deque()
    unasked: deque[tuple[Job, list[Outcome]]] = deque()

    def questions() -> Iterator[Question]:
        for job in jobs:
            try:
                requests = for_model(requests_of(job), job.reading.only_unsure, threads_of(job))
                own = questions_for(requests)
            except Exception as error:
                unasked.append((job, [failure(job, error)]))
                continue
            if own:
                asked.append((job, requests, len(own)))
            else:
                unasked.append((job, run_job(job, (requests, []))))
            yield from own

    replies: list[Reply] = []
    for reply in model.ask(questions()):
        replies.append(reply)
        if len(replies) == asked[0][2]:
            job, requests, _ = asked.popleft()
            yield job, run_job(job, (requests, replies))
            replies = []
        while unasked:
            yield unasked.popleft()
    yield from unasked
