"""A project's tar archive, which is only ever read in memory."""

import hashlib
import io
import json
import tarfile
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any

from exchart.core.errors import InputError
from exchart.core.saving import read_within_limit

_MAX_MEMBERS = 5000


def is_project(fields: object) -> bool:
    return isinstance(fields, dict) and ("axesColl" in fields or "wpd" in fields)


def is_project_archive(path: Path) -> bool:
    with suppress(tarfile.TarError), tarfile.open(path, "r:") as archive:
        return any(member.name.endswith("info.json") for member in islice(archive, _MAX_MEMBERS))
    return False


def unpack(content: bytes) -> tuple[Any, list[bytes]]:
    """The project's JSON and its pictures. One that is missing is empty."""
    files = _files(content)
    try:
        info = json.loads(files["info.json"])
        # Early projects have one `image`.
        names = [PurePosixPath(name).name for name in info.get("images") or [info["image"]]]
        return json.loads(files[info["json"]]), [files.get(name, b"") for name in names]
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise InputError("not a WebPlotDigitizer project: it needs an info.json that names its wpd.json.") from error


def pictures_in(path: Path) -> dict[str, bytes]:
    """Each by its SHA-256."""
    return {hashlib.sha256(picture).hexdigest(): picture for picture in unpack(read_within_limit(path))[1] if picture}


def pack(project: bytes, pictures: dict[str, bytes]) -> bytes:
    info = {"version": [4, 0], "json": "wpd.json", "images": list(pictures)}
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        folder = tarfile.TarInfo("project")
        folder.type, folder.mode = tarfile.DIRTYPE, 0o755
        archive.addfile(folder)
        for name, file in {"info.json": json.dumps(info).encode(), "wpd.json": project, **pictures}.items():
            member = tarfile.TarInfo(f"project/{name}")
            member.size = len(file)
            archive.addfile(member, io.BytesIO(file))
    return content.getvalue()


def _files(content: bytes) -> dict[str, bytes]:
    try:
        # Plain tar only, as WebPlotDigitizer writes it, so that nothing unpacks to more than its size.
        with tarfile.open(fileobj=io.BytesIO(content), mode="r:") as archive:
            members = list(islice(archive, _MAX_MEMBERS + 1))
            if len(members) > _MAX_MEMBERS:
                raise InputError(f"the archive has more than {_MAX_MEMBERS} files.")
            plain = (member for member in members if member.isreg() and not member.issparse())
            return {PurePosixPath(one.name).name: file.read() for one in plain if (file := archive.extractfile(one))}
    except tarfile.TarError as error:
        raise InputError("not a WebPlotDigitizer project: it is no plain tar archive, or is cut off.") from error
