"""Uploading staged artifacts to the Hugging Face Hub."""

import glob
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from textwrap import shorten

from huggingface_hub import CommitOperationAdd, HfApi, RepoCard, get_token
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.utils import httpx, validate_repo_id

from exchart.core.errors import InputError
from exchart.core.hub_names import HOME
from exchart.hub.artifacts import CARD, EXTRAS, PAGE, Artifact, record_of

# Files of an earlier upload that would be taken for part of this one.
STALE = {
    "dataset": ["*.parquet", "skipped.csv", *map(record_of, EXTRAS)],
    "model": ["*.safetensors", "*.safetensors.index.json", "adapter_config.json"],
    "space": ["*.py", "*.whl", "requirements.txt"],
}
# Every other kind of Space needs a paid plan.
FREE_SDK = "static"
# A repository's name in a card, as against a path in the package.
OUR_NAME = re.compile(rf"(?<![\w.-]){HOME}/(?=[\w-]+(?![\w/-]|\.\w))")


def publish(artifacts: Sequence[Artifact], organisation: str, public: bool) -> Iterator[str]:
    """Each repository's address as it is done. All are checked, and then all created, before anything is uploaded."""
    if not get_token():
        raise InputError("there is no Hugging Face token. Run `hf auth login`, or set HF_TOKEN to a write token.")
    api, repos = HfApi(), [(f"{organisation}/{artifact.name}", artifact) for artifact in artifacts]
    for repo, artifact in repos:
        with told_plainly(repo):
            check(api, repo, artifact, public)
    addresses = []
    # Only by this does the Hub say whether an account may have a repository.
    for repo, artifact in repos:
        with told_plainly(repo):
            sdk = FREE_SDK if artifact.kind == "space" else None
            addresses.append(api.create_repo(repo, repo_type=artifact.kind, private=True, exist_ok=True, space_sdk=sdk))
    for (repo, artifact), address in zip(repos, addresses, strict=True):
        with told_plainly(repo):
            upload(api, repo, artifact, public)
        yield str(address)


def check(api: HfApi, repo: str, artifact: Artifact, public: bool) -> None:
    try:
        validate_repo_id(repo)
    except HFValidationError as error:
        raise InputError(f"{repo} is no name of a repository. Set EXCHART_ORG to a name on the Hub.") from error
    try:
        card = RepoCard((artifact.folder / CARD).read_text("utf-8"))
        card.validate(artifact.kind)
    except ValueError as error:
        raise InputError(f"{artifact.folder / CARD}: the Hub would refuse its header ({_short(error)}).") from error
    if artifact.kind == "space" and card.data.get("sdk") != FREE_SDK:
        raise InputError(f"{artifact.folder} is staged as a Space that needs a paid plan. Run `make hub` again.")
    if api.repo_exists(repo, repo_type=artifact.kind):
        api.auth_check(repo, repo_type=artifact.kind, write=True)
        if not public and not api.repo_info(repo, repo_type=artifact.kind).private:
            raise InputError(f"{repo} is public already, and so this upload would be. Add --public to go on.")


def upload(api: HfApi, repo: str, artifact: Artifact, public: bool) -> None:
    kind, owner = artifact.kind, repo.partition("/")[0]
    texts = {name: (artifact.folder / name).read_text("utf-8") for name in artifact.files if name in (CARD, PAGE)}
    files = [glob.escape(name) for name in artifact.files if name not in texts]
    api.upload_folder(
        repo_id=repo, repo_type=kind, folder_path=artifact.folder, allow_patterns=files, delete_patterns=STALE[kind]
    )
    renamed = [CommitOperationAdd(name, OUR_NAME.sub(f"{owner}/", text).encode()) for name, text in texts.items()]
    api.create_commit(repo, renamed, repo_type=kind, commit_message="Upload the card")
    # Last, so that nobody sees half of a new repository.
    if public:
        api.update_repo_settings(repo, repo_type=kind, private=False)


def _short(error: Exception) -> str:
    """An address is cut down to its host, since the rest is long and may hold a signature."""
    return shorten(re.sub(r"(https?://[^/\s]+)/\S*", r"\1", str(error)), 200, placeholder=" …").rstrip(".")


@contextmanager
def told_plainly(repo: str) -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        causes = {
            401: "the Hub refused the token. Run `hf auth login` with a write token",
            402: "the account's plan does not allow it, or has no room for it",
            403: "the token may not write there. Use a member's write token, or set EXCHART_ORG to your account",
        }
        status = error.response.status_code
        cause = causes.get(status) or f"the Hub answered {status} {error.server_message or ''}".strip()
        raise InputError(f"{repo}: {' '.join(cause.split())}.") from error
    except httpx.HTTPError as error:
        raise InputError(f"{repo}: the Hub cannot be reached ({error}). Run the command again to go on.") from error
    # Xet, which carries the large files, raises only built-in errors.
    except (OSError, RuntimeError) as error:
        raise InputError(
            f"{repo}: the upload failed ({_short(error)}). Run the command again to go on. If a firewall or a proxy "
            "keeps the Hub's Xet storage out of reach, set HF_HUB_DISABLE_XET=1."
        ) from error
