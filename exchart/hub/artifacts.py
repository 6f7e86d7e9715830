"""What is staged: datasets and models under the organisation's name, and metrics beside it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from exchart.core.errors import InputError
from exchart.core.hub_names import HOME

RECORD, CARD, PAGE = "build.json", "README.md", "index.html"
# The optional configurations, of a training set and of the benchmark. Each is built on its own and has its own record.
COMPOSITE, TOOLS_CONFIG = EXTRAS = ("composite", "real-tools")


@dataclass(frozen=True)
class Artifact:
    kind: Literal["dataset", "model", "space"]
    folder: Path
    # A dataset's own.
    version: str = ""

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def files(self) -> list[str]:
        """Without what builds and loaders leave behind."""
        paths = (path.relative_to(self.folder) for path in sorted(self.folder.rglob("*")) if path.is_file())
        return [
            path.as_posix()
            for path in paths
            if path.suffix != ".lock" and not any(part.startswith((".", "__pycache__")) for part in path.parts)
        ]


def chosen_artifacts(staging: Path, names: list[str]) -> list[Artifact]:
    """Those named, or all."""
    folders = [card.parent for card in sorted(staging.glob(f"{HOME}/*/{CARD}"))]
    artifacts = [staged_artifact(folder) for folder in folders]
    artifacts += [Artifact("space", one) for one in sorted(staging.glob("*")) if (one / f"{one.name}.py").exists()]
    if not artifacts:
        raise InputError(f"nothing is staged in {staging}. Run `make hub` first.")
    known, wanted = [artifact.name for artifact in artifacts], [name.rpartition("/")[2] for name in names]
    if unknown := [name for name in wanted if name not in known]:
        raise InputError(f"{unknown[0]} is not staged, or its build is unfinished. {staging} has {', '.join(known)}.")
    return [artifact for artifact in artifacts if artifact.name in wanted or not wanted]


def staged_artifact(folder: Path) -> Artifact:
    if not (folder / RECORD).exists():
        return Artifact("model", folder)
    builds = list(filter(None, (read_record(folder / name) for name in (RECORD, *map(record_of, EXTRAS)))))
    if not all(built["whole"] for built in builds):
        raise InputError(f"the build of {folder} is unfinished. Run it again.")
    return Artifact("dataset", folder, " with ".join(built["version"] for built in builds))


def record_of(extra: str) -> str:
    return f"{extra}.json"


def read_record(path: Path) -> dict[str, Any]:
    """What a build has noted of itself. It is empty if there has been none."""
    return json.loads(path.read_bytes()) if path.exists() else {}
