import base64
import io
import re
import socket
import threading
from itertools import count, islice

import numpy as np
import pytest
from PIL import Image

from exchart import InputError, load_model
from exchart.models.chat import MAX_IMAGE_PIXELS
from exchart.models.hosts import client_for
from exchart.models.model import Question, Reply
from exchart.models.served import CONCURRENT_REQUESTS, ServedModel

PICTURE = np.random.default_rng(0).integers(0, 256, (20, 30, 3), np.uint8)


def ask(model, *prompts):
    return list(model.ask(Question(PICTURE, prompt) for prompt in prompts))


def sent_picture(request):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(request["picture"].partition(",")[2]))))


def test_a_request_has_the_very_picture_the_key_and_greedy_settings(server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/elsewhere")
    model = load_model("big", base_url=server.url)
    assert ask(model, "Hello") == [Reply("Hello")]
    (request,) = server.requests
    assert (sent_picture(request) == PICTURE).all()
    assert (request["model"], request["key"]) == ("big", "Bearer sk-secret")
    assert (request["temperature"], request["max_completion_tokens"]) == (0, 8192)
    assert (request["repetition_penalty"], request["frequency_penalty"]) == (1, 0)


def test_a_large_picture_is_sent_at_the_size_that_models_are_trained_on(server):
    list(load_model("big", base_url=server.url).ask([Question(np.zeros((1500, 3000, 3), np.uint8), "Hello")]))
    height, width, _ = sent_picture(server.requests[0]).shape
    assert 0.99 * MAX_IMAGE_PIXELS < height * width <= MAX_IMAGE_PIXELS
    assert width / height == pytest.approx(2, abs=0.01)


def test_requests_run_together_and_replies_keep_their_order(server):
    together = threading.Barrier(CONCURRENT_REQUESTS, timeout=30)
    server.respond = lambda request: (together.wait(), server.answer(request["prompt"]))[1]
    prompts = [str(i) for i in range(3 * CONCURRENT_REQUESTS)]
    assert [reply.text for reply in ask(load_model("big", base_url=server.url), *prompts)] == prompts


def test_only_a_few_questions_are_taken_ahead(server):
    numbers = count()
    replies = load_model("big", base_url=server.url).ask(Question(PICTURE, str(i)) for i in numbers)
    assert [reply.text for reply in islice(replies, 2)] == ["0", "1"]
    assert next(numbers) <= 2 + 2 * CONCURRENT_REQUESTS


@pytest.mark.parametrize(
    ("trouble", "fault", "in_transport"),
    [
        (lambda server: server.error(429, "Slow down"), "rate limit", True),
        (lambda server: server.error(503, "Overloaded"), "Overloaded", True),
        (lambda server: server.error(400, "This model's context is too short"), "too short", True),
        (lambda server: server.error(400, "The image is too large for `big`"), "too large", True),
        (lambda server: (200, b"<html>"), "no chat completion", True),
        (lambda server: (200, {"choices": []}), "no chat completion", True),
        (lambda server: server.answer("a,b\n1,", "abort"), "broke off", True),
        (lambda server: server.answer("", "error"), "broke off", True),
        (lambda server: None, "connection to the server broke", True),
        (lambda server: server.answer(None, refusal="I cannot\x1b[2J help"), "refused: I cannot [2J help", False),
        (lambda server: server.answer("", "content_filter"), "refused", False),
        (lambda server: server.error(400, "No", code="content_policy_violation"), "refused", False),
        (lambda server: server.answer(" \n"), "empty", False),
        (lambda server: server.answer("a,b\n1,", "length"), "cut off after 8,192 tokens", False),
    ],
)
def test_a_fault_costs_one_reply(server, trouble, fault, in_transport):
    server.respond = lambda request: trouble(server) if request["prompt"] == "bad" else server.answer("fine")
    bad, good = ask(load_model("big", base_url=server.url), "bad", "good")
    assert good == Reply("fine")
    assert fault in bad.fault
    assert bad.in_transport == in_transport


SETTINGS = {"temperature", "max_completion_tokens", "repetition_penalty", "frequency_penalty"}


@pytest.mark.parametrize(
    "complaints",
    [
        {"temperature": "Unsupported value: 'temperature' does not support 0 with big."},
        {"max_completion_tokens": "This model's maximum context length is 4096 tokens. You requested 9000."},
        {"repetition_penalty": "Bad request"},
        {name: f"Unsupported parameter: '{name}'" for name in sorted(SETTINGS)},
    ],
)
def test_only_the_settings_that_a_server_refuses_are_left_out_and_only_tried_once(server, complaints):
    def respond(request):
        refused = [text for name, text in complaints.items() if name in request]
        return server.error(400, refused[0], code="unsupported_value") if refused else server.answer("fine")

    server.respond, model = respond, load_model("big", base_url=server.url)
    assert ask(model, *["Hello"] * 20) == [Reply("fine")] * 20
    server.requests.clear()
    assert ask(model, "Hello") == [Reply("fine")]
    (request,) = server.requests
    assert SETTINGS & set(request) == SETTINGS - set(complaints)


def test_a_chart_that_is_turned_down_leaves_the_settings_as_they_were(server):
    server.respond = lambda request: server.error(400, "No") if request["prompt"] == "bad" else server.answer("fine")
    model = load_model("big", base_url=server.url)
    assert [ask(model, prompt)[0].in_transport for prompt in ("bad", "good")] == [True, False]
    assert set(server.requests[-1]) > SETTINGS


def test_a_timeout_costs_one_reply(server):
    over = threading.Event()
    server.respond = lambda request: over.wait(30) and None
    (reply,) = ask(ServedModel("big", server.url, timeout=0.05), "slow")
    over.set()
    assert reply == Reply("", "the server did not answer in time", in_transport=True)


def test_a_passing_rate_limit_costs_nothing(server):
    server.respond = lambda _: server.answer("fine") if len(server.requests) > 1 else server.error(429, "Slow down")
    assert ask(load_model("big", base_url=server.url), "Hello") == [Reply("fine")]


@pytest.mark.parametrize(
    ("status", "message", "way_out"),
    [
        (401, "Incorrect key: sk-secret", "Set EXCHART_API_KEY"),
        (400, "API key not valid", "Set EXCHART_API_KEY"),
        (404, "No such model", "Check --model"),
        (400, "The model `big` is not served here", "Check --model"),
        (400, "Server is pinned to 'small'; requested 'big'.", "Check --model"),
    ],
)
def test_a_wrong_key_or_name_stops_the_run_without_showing_the_key(server, status, message, way_out):
    server.respond = lambda _: server.error(status, message)
    with pytest.raises(InputError, match=way_out) as raised:
        ask(load_model("big", base_url=server.url), *["Hello"] * 100)
    assert "sk-secret" not in str(raised.value)
    assert len(server.requests) <= 2 * CONCURRENT_REQUESTS


def test_a_server_that_is_not_running_stops_the_run(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(InputError, match="no server answers at"):
        ask(load_model("big", base_url=server.url), "Hello")


@pytest.mark.parametrize("address", ["", " ", "localhost:8000/v1", "http://", "http://[::1"])
def test_the_environment_never_stands_in_for_an_address(server, monkeypatch, address):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    with pytest.raises(InputError, match="no address of a server"):
        load_model("big", base_url=address)


def test_what_is_saved_holds_no_address_password_or_token(server):
    model = load_model("big", base_url=server.url.replace("//", "//me:hush@") + "?token=hushabye-baby")
    assert (
        model.name == load_model("big", base_url=server.url).name != load_model("big", base_url=f"{server.url}2").name
    )
    server.respond = lambda _: server.error(502, f"{server.url} is down for hush, hushabye-baby and sk-secret")
    (reply,) = ask(model, "Hello")
    assert "is down" in reply.fault
    assert not re.search(r"127\.0|hush|baby|secret", model.name + reply.fault)


def test_an_addresss_query_stays_a_query(server):
    ask(load_model("big", base_url=f"{server.url}?api-version=2"), "Hello")
    assert server.requests[0]["path"] == "/v1/chat/completions?api-version=2"


def test_an_answer_may_come_in_parts(server):
    parts = [{"type": "thinking", "thinking": [{"type": "text", "text": "Hm"}]}, {"type": "text", "text": "Hello"}]
    server.respond = lambda _: server.answer(parts)
    assert ask(load_model("big", base_url=server.url), "Hi") == [Reply("Hello")]


@pytest.mark.parametrize("choices", ["x", [None], [{"message": "x"}], [{"message": {"content": 5}}], {"a": 1}])
def test_a_completion_of_another_shape_costs_one_chart(server, choices):
    server.respond = lambda _: (200, {"choices": choices})
    (reply,) = ask(load_model("big", base_url=server.url), "Hello")
    assert (reply.fault, reply.in_transport) == ("what the server sent is no chat completion", True)


def test_an_address_that_swallows_the_call_stops_the_run(monkeypatch):
    monkeypatch.setattr("exchart.models.served.CONNECT_TIMEOUT", 0.05)
    # It never accepts, and its queue is full.
    with socket.create_server(("127.0.0.1", 0), backlog=0) as deaf, socket.create_connection(deaf.getsockname()):
        model = ServedModel("big", f"http://127.0.0.1:{deaf.getsockname()[1]}/v1", timeout=1)
        with pytest.raises(InputError, match="no server answers at"):
            ask(model, "Hello")


@pytest.fixture
def openai_account(monkeypatch):
    monkeypatch.delenv("EXCHART_API_KEY", raising=False)
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", f"private-{name}")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private-team\nauthorization: Bearer private-token")


@pytest.mark.parametrize("key", ["", "mine"])
def test_a_server_gets_nothing_of_an_openai_account(server, openai_account, monkeypatch, key):
    monkeypatch.setenv("EXCHART_API_KEY", key)
    assert ask(load_model("big", base_url=server.url), "Hello") == [Reply("Hello")]
    assert server.requests[0]["key"] == f"Bearer {key or 'none'}"
    assert "private" not in server.requests[0]["headers"]


@pytest.mark.parametrize(
    ("address", "key"),
    [
        ("https://api.openai.com/v1", "private-API_KEY"),
        ("https://eu.api.openai.com/v1", "private-API_KEY"),
        ("http://api.openai.com/v1", "none"),
        ("https://api.openai.com.example/v1", "none"),
        ("https://api.openai.com@other.example/v1", "none"),
    ],
)
def test_only_openais_own_host_is_given_its_key(openai_account, address, key):
    """Nothing is sent."""
    assert client_for(address).api_key == key


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_server_on_this_machine_is_asked_directly(server, proxy, host):
    assert ask(load_model("big", base_url=server.url.replace("127.0.0.1", host)), "Hello") == [Reply("Hello")]
    assert (len(server.requests), proxy.requests) == (1, [])


def test_any_other_server_is_asked_through_the_proxy(server, proxy, monkeypatch):
    monkeypatch.setattr("exchart.models.hosts._is_local", lambda host: False)
    ask(load_model("big", base_url=server.url), "Hello")
    assert (server.requests, len(proxy.requests)) == ([], 1)
