"""Uploading staged artifacts to the Hugging Face Hub."""

import glob
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from huggingface_hub import HfApi, RepoCard, get_token
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import httpx

from exchart.core.errors import InputError
from exchart.core.hub_names import HOME
from exchart.hub.artifacts import CARD, Artifact

# Files of an earlier upload that would be taken for part of this one.
STALE = ["*.parquet", "skipped.csv", "*.whl", "*.safetensors", "*.safetensors.index.json", "adapter_config.json"]
# A repository's name in a card, as against a path in the package.
OUR_NAME = re.compile(rf"(?<![\w.-]){HOME}/(?=[\w-]+(?![\w/-]|\.\w))")


def publish(artifacts: Sequence[Artifact], organisation: str, public: bool) -> Iterator[str]:
    """Each repository's address as it is done. Every one is checked before anything is uploaded."""
    if not get_token():
        raise InputError("there is no Hugging Face token. Run `hf auth login`, or set HF_TOKEN to a write token.")
    api = HfApi()
    for artifact in artifacts:
        with told_plainly(repo := f"{organisation}/{artifact.name}"):
            exists = api.repo_exists(repo, repo_type=artifact.kind)
            if exists and not public and not api.repo_info(repo, repo_type=artifact.kind).private:
                raise InputError(f"{repo} is public already, and so this upload would be. Add --public to go on.")
    for artifact in artifacts:
        with told_plainly(f"{organisation}/{artifact.name}"):
            address = upload(api, artifact, organisation, public)
        yield address


def upload(api: HfApi, artifact: Artifact, organisation: str, public: bool) -> str:
    repo, kind = f"{organisation}/{artifact.name}", artifact.kind
    card = OUR_NAME.sub(f"{organisation}/", (artifact.folder / CARD).read_text("utf-8"))
    sdk = RepoCard(card).data["sdk"] if kind == "space" else None
    address = api.create_repo(repo, repo_type=kind, private=True, exist_ok=True, space_sdk=sdk)
    files = [glob.escape(name) for name in artifact.files if name != CARD]
    api.upload_folder(
        repo_id=repo, repo_type=kind, folder_path=artifact.folder, allow_patterns=files, delete_patterns=STALE
    )
    api.upload_file(repo_id=repo, repo_type=kind, path_or_fileobj=card.encode(), path_in_repo=CARD)
    # Last, so that nobody sees half of a new repository.
    if public:
        api.update_repo_settings(repo, repo_type=kind, private=False)
    return str(address)


@contextmanager
def told_plainly(repo: str) -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        causes = {
            401: "the Hub refused the token. Run `hf auth login` with a write token",
            403: "the token may not write there. Use a member's write token, or set EXCHART_ORG to your account",
        }
        status = error.response.status_code
        cause = causes.get(status) or f"the Hub answered {status} {error.server_message or ''}".strip()
        raise InputError(f"{repo}: {' '.join(cause.split())}.") from error
    except httpx.HTTPError as error:
        raise InputError(f"{repo}: the Hub cannot be reached ({error}). Run the command again to go on.") from error
