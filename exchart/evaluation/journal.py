"""Every answer is written down as it comes, so that a killed run loses only those that were under way."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from exchart.core.extras import needs_extra
from exchart.evaluation.answers import Answer
from exchart.evaluation.cases import fingerprint
from exchart.pipeline.cpus import usable_cpus

Item = TypeVar("Item")

# A process that has done its share waits for the others. One that dies is noticed by the launcher.
_PATIENCE = timedelta(days=7)


class Progress(Protocol):
    def __call__(self, items: Iterable[Item], total: int, description: str, /) -> Iterable[Item]: ...


@dataclass(frozen=True)
class Crew:
    """This process's place among those of `accelerate launch`."""

    rank: int = 0
    size: int = 1
    cpus: int = 1
    state: Any = None

    @classmethod
    def join(cls, cpus: int | None) -> Self:
        if int(os.environ.get("WORLD_SIZE", 1)) == 1:
            return cls(cpus=cpus or usable_cpus())
        with needs_extra("train", "evaluating in several processes"):
            import torch
            from accelerate import PartialState
            from accelerate.utils import parse_flag_from_env
        # Unless it is told so, Accelerate takes each process on a CPU for the only one.
        on_cpu = parse_flag_from_env("ACCELERATE_USE_CPU") or not torch.accelerator.is_available()
        state = PartialState(cpu=on_cpu, timeout=_PATIENCE)
        neighbours = int(os.environ.get("LOCAL_WORLD_SIZE", 1))
        return cls(state.process_index, state.num_processes, cpus or max(usable_cpus() // neighbours, 1), state)

    def wait(self) -> None:
        if self.state:
            self.state.wait_for_everyone()

    def leave(self) -> None:
        if self.state:
            self.state.destroy_process_group()


@dataclass(frozen=True)
class Journal:
    folder: Path
    crew: Crew
    progress: Progress

    def complete(
        self,
        identity: str,
        questions: Mapping[str, Item],
        answer: Callable[[dict[str, Item]], Iterable[tuple[str, Answer]]],
        description: str,
    ) -> dict[str, Answer]:
        """An answer under each key of `questions`. Only those without a whole one from `identity` go to `answer`."""
        stem = fingerprint(identity)
        known = self._read(stem)
        share = list(questions)[self.crew.rank :: self.crew.size]
        if waiting := {key: questions[key] for key in share if key not in known or known[key].fault}:
            self.folder.mkdir(parents=True, exist_ok=True)
            with (self.folder / f"{stem}-{self.crew.rank}.jsonl").open("ab", buffering=0) as file:
                for key, given in self.progress(answer(waiting), len(waiting), description):
                    # The line break comes first, to end a line that a kill has torn.
                    file.write(b"\n" + json.dumps({"key": key, **asdict(given)}).encode())
        self.crew.wait()
        known = self._read(stem)
        unshared = Answer(fault="another process answered it, in a folder that this one cannot see", scored=False)
        return {key: known.get(key, unshared) for key in questions}

    def _read(self, stem: str) -> dict[str, Answer]:
        """Of several tries a whole answer counts, or else the last that can be scored."""
        known: dict[str, Answer] = {}
        for key, given in self._lines(stem):
            if key not in known or _worth(given) >= _worth(known[key]):
                known[key] = given
        return known

    def _lines(self, stem: str) -> Iterator[tuple[str, Answer]]:
        for path in sorted(self.folder.glob(f"{stem}-*.jsonl")):
            with path.open("rb") as file:
                for line in file:
                    with suppress(ValueError):
                        fields = json.loads(line)
                        yield fields.pop("key"), Answer(**fields)


def _worth(answer: Answer) -> int:
    return answer.scored + (not answer.fault)
