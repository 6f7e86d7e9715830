"""A model behind an OpenAI-compatible server."""

import base64
import hashlib
import io
import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from multiprocessing.pool import AsyncResult, ThreadPool
from textwrap import shorten
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import openai
from openai.types.chat import ChatCompletion
from PIL import Image

from exchart.core.errors import InputError
from exchart.core.record import Pixels
from exchart.models.chat import LONGEST_ANSWER, MAX_IMAGE_PIXELS, reply_of
from exchart.models.hosts import KEY, client_for, key_for
from exchart.models.model import Question, Reply
from exchart.models.settings import Settings, greedy_settings, refused_setting

CONCURRENT_REQUESTS = 8
# Seconds. A server that takes one request at a time keeps the others waiting.
TIMEOUT, CONNECT_TIMEOUT = 600, 10
# Characters. A shorter value in an address's query is a setting, such as `v=1`.
_SHORTEST_TOKEN = 8

_ADDRESS = re.compile(r"https?://([^\s/@\[\]]+@)?([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?([/?]\S*)?")
# What OpenAI, vLLM, Ollama, `transformers serve` and gateways say of a model that they do not have.
_NO_SUCH_MODEL = re.compile(
    r"(?i)not (found|served|exist|available|a valid model)|(no such|unknown|invalid|unsupported) model|is pinned to"
)
# Some servers say one of these to everything, and tell the cause only in words.
_BAD_REQUEST = (400, 422)


class ServedModel:
    def __init__(
        self, name: str, base_url: str, max_new_tokens: int = LONGEST_ANSWER, timeout: float = TIMEOUT
    ) -> None:
        # Left to itself, the client takes a missing address from the environment, or goes to OpenAI.
        if not _ADDRESS.fullmatch(base_url):
            raise InputError(f'"{base_url}" is no address of a server. Give one such as http://localhost:8000/v1.')
        parts = urlsplit(base_url)
        # Without any password or token, since messages show it.
        self._address = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"
        self._model, self._settings = name, greedy_settings(max_new_tokens)
        tokens = [token for _, token in parse_qsl(parts.query) if len(token) >= _SHORTEST_TOKEN]
        secrets = [key_for(base_url), parts.password or "", *tokens, parts.netloc.rpartition("@")[2]]
        self._secrets = sorted(filter(None, secrets), key=len, reverse=True)
        self._client = client_for(
            # It would append each request's path to the address's query.
            parts._replace(query="").geturl(),
            default_query=dict(parse_qsl(parts.query)),
            timeout=openai.Timeout(timeout, connect=CONNECT_TIMEOUT),
        )
        # Whether the server has answered at all, and whether it has taken a request.
        self._reached = self._accepted = False

    @property
    def name(self) -> str:
        """Reports and answers are passed on, so it tells servers apart without saying where they are."""
        return f"{self._model} on server {hashlib.sha256(self._address.encode()).hexdigest()[:12]}"

    def ask(self, questions: Iterable[Question]) -> Iterator[Reply]:
        # Unlike an executor's, this pool's threads do not keep a stopped run waiting for their answers.
        with ThreadPool(CONCURRENT_REQUESTS) as pool:
            asked: deque[AsyncResult[Reply]] = deque()
            for question in questions:
                asked.append(pool.apply_async(self._answer, (question,)))
                # Twice as many wait as run, so that one slow answer does not leave the server idle.
                while asked and (asked[0].ready() or len(asked) >= 2 * CONCURRENT_REQUESTS):
                    yield asked.popleft().get()
            yield from (request.get() for request in asked)

    def _answer(self, question: Question) -> Reply:
        try:
            completion = self._completion(question)
        except openai.APIConnectionError as error:
            # The client has one error for a slow answer and for an address that swallows the call.
            if isinstance(error, openai.APITimeoutError) and type(error.__cause__).__name__ != "ConnectTimeout":
                return Reply("", "the server did not answer in time", in_transport=True)
            if not self._reached:
                raise InputError(f"no server answers at {self._address}. Check --base-url.") from error
            return Reply("", "the connection to the server broke", in_transport=True)
        except openai.APIStatusError as error:
            self._reached = True
            return self._turned_down(error)
        except InputError:
            raise
        except ValueError:
            completion = None  # its JSON is damaged
        self._reached = True
        try:
            return self._reply(completion)
        # The client gives what the server sent as it is, whatever its types promise.
        except (AttributeError, LookupError, TypeError):
            return Reply("", "what the server sent is no chat completion", in_transport=True)

    def _reply(self, completion: Any) -> Reply:
        choice = completion.choices[0]
        # vLLM and gateways send what there is of an answer that they broke off, under status 200.
        if str(choice.finish_reason) in ("abort", "error"):
            return Reply("", "the server broke off its answer", in_transport=True)
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Reply("", f"the model refused: {self._quoted(choice.message.refusal or 'content filter')}")
        text = choice.message.content or ""
        # Some servers send a reasoning model's thoughts and its text as parts.
        if isinstance(text, list):
            text = "".join(part.get("text", "") for part in text)
        if choice.finish_reason != "length":
            return reply_of(text)
        if limit := self._settings.get("max_completion_tokens"):
            return reply_of(text, cut_off_at=int(limit))
        return Reply(text.strip(), "the model's answer was cut off at the server's limit")

    def _completion(self, question: Question) -> ChatCompletion:
        """A setting that the server refuses is left out: for good, once a request has gone through without it."""
        picture, settings = _data_url(question.picture), self._settings
        while True:
            try:
                completion = self._request(picture, question.prompt, settings)
            except openai.APIStatusError as error:
                self._stop_for_key_or_name(error)
                complaint = f"{error.param or ''} {_message_of(error)}"
                refused = refused_setting(settings, complaint, self._accepted and settings == self._settings)
                if error.status_code not in _BAD_REQUEST or not refused:
                    raise
                settings = {name: value for name, value in settings.items() if name != refused}
            else:
                self._settings, self._accepted = settings, True
                return completion

    def _request(self, picture: str, prompt: str, settings: Settings) -> ChatCompletion:
        return self._client.chat.completions.create(
            model=self._model,
            messages=[
                {
                    "role": "user",
                    "content": [{"type": "image_url", "image_url": {"url": picture}}, {"type": "text", "text": prompt}],
                }
            ],
            extra_body=settings,
        )

    def _stop_for_key_or_name(self, error: openai.APIStatusError) -> None:
        """Every other request would meet these too. Many other complaints also name the model."""
        status, said = error.status_code, self._said(error)
        words = _message_of(error) if status in _BAD_REQUEST else ""
        if status in (401, 403) or re.search(r"(?i)api[ _-]?key", words):
            raise InputError(f"{self._address} refused the key ({said}). Set {KEY} to a key that it accepts.") from None
        unknown = not self._accepted and self._model in words and _NO_SUCH_MODEL.search(words)
        if status in (404, 405) or error.code == "model_not_found" or unknown:
            raise InputError(
                f"{self._address} does not serve {self._model} ({said}). Check --model and --base-url."
            ) from None

    def _turned_down(self, error: openai.APIStatusError) -> Reply:
        status, said = error.status_code, self._said(error)
        if error.code in ("unsupported_parameter", "unsupported_value", "insufficient_quota"):
            raise InputError(f"{self._address} will answer none of these requests ({said}).") from None
        if error.code in ("content_filter", "content_policy_violation"):
            return Reply("", f"the model refused: {said}")
        cause = "the server's rate limit was reached" if status == 429 else "the server turned the request down"
        return Reply("", f"{cause} ({said})", in_transport=True)

    def _said(self, error: openai.APIStatusError) -> str:
        return self._quoted(f"HTTP {error.status_code} {_message_of(error)}")

    def _quoted(self, text: str) -> str:
        """What a server says goes into reasons, which are saved."""
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return shorten("".join(letter if letter.isprintable() else " " for letter in text), 200).rstrip(".")


def _message_of(error: openai.APIStatusError) -> str:
    """The client's own message leaves out the `detail` of servers that are built on FastAPI."""
    fields = error.body if isinstance(error.body, dict) else {}
    return str(fields.get("message") or fields.get("detail") or error.body or "")


def _data_url(picture: Pixels) -> str:
    """No larger than a model is trained on."""
    image, png = Image.fromarray(picture), io.BytesIO()
    zoom = math.sqrt(MAX_IMAGE_PIXELS / (image.width * image.height))
    if zoom < 1:
        image = image.resize((int(image.width * zoom) or 1, int(image.height * zoom) or 1), Image.Resampling.BICUBIC)
    image.save(png, "PNG", compress_level=3)
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
