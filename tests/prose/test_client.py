import asyncio
import logging
import socket
import sys

import pytest

WHERE = "Where did Ana Roy earn her PhD?"
TRUE = "Ana Roy earned her PhD at Leeds University [1]."
KEY = "sk-own-5150"


@pytest.fixture(scope="module")
def falls_back(plain):
    extractive = plain.ask(WHERE)

    def check(qa):
        answer = qa.ask(WHERE)
        assert (answer.text, answer.answer) == (f"{extractive.text}\n{answer.note}", extractive.answer)
        return answer

    return check


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (400, b'{"error": {"message": "no such model"}}', "HTTP 400"),
        (401, b'{"error": {"message": "no"}}', "HTTP 401"),
        (429, b"", "HTTP 429"),
        (500, b"<html>", "HTTP 500"),
        (200, b"<html>", "not a chat completion"),
        (200, b'{"choices": []}', "not a chat completion"),
        (200, b'{"choices": [{"message": {"content": 5}}]}', "not a chat completion"),
        (200, b'{"choices": [{"message": {"content": null, "refusal": "no"}}]}', "gave no answer"),
        pytest.param(200, b" " * 2_000_000, "too long", id="huge"),
    ],
)
def test_a_bad_reply_is_explained_and_not_retried(server, with_prose, falls_back, status, body, cause):
    server.behaviour = lambda handler: handler.send(status, body)
    assert cause in falls_back(with_prose(server.url)).note
    assert len(server.requests) == 1


@pytest.mark.parametrize("refused", ["max_tokens", "temperature"])
def test_a_reasoning_model_is_asked_again_in_its_own_terms(server, with_prose, refused):
    server.says(TRUE)
    reply, refusal = server.behaviour, f'{{"error": {{"message": "Unsupported.", "param": "{refused}"}}}}'.encode()
    server.behaviour = lambda to: to.send(400, refusal) if refused in server.requests[-1]["body"] else reply(to)
    assert with_prose(server.url).ask(WHERE).text.startswith(TRUE)
    first, second = (request["body"] for request in server.requests)
    assert second["max_completion_tokens"] > first["max_tokens"]
    assert second.keys().isdisjoint({"max_tokens", "temperature"})


def test_a_server_that_is_down(with_prose, falls_back):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert "connection" in falls_back(with_prose(f"http://127.0.0.1:{unheard.getsockname()[1]}/v1")).note


def test_a_reply_that_breaks_off(server, with_prose, falls_back):
    server.behaviour = lambda handler: handler.send(200, b'{"choi', **{"content-length": 500})
    assert "connection" in falls_back(with_prose(server.url)).note


def test_a_silent_server_is_given_up_on_and_the_wait_is_counted(server, with_prose, falls_back):
    server.behaviour = lambda _: server.ended.wait()
    answer = falls_back(with_prose(server.url, llm_timeout=1))
    assert "took over 1 s" in answer.note
    assert answer.elapsed_ms >= 1000


def test_a_server_that_trickles_for_ever_is_hung_up_on(server, with_prose, falls_back):
    def trickle(handler):
        handler.send(200, b"", **{"content-length": 10**6})
        while not server.ended.wait(0.05):
            handler.wfile.write(b" ")

    server.behaviour = trickle
    assert "took over" in falls_back(with_prose(server.url, llm_timeout=2)).note
    assert server.hung_up.wait(30)


def test_a_redirect_is_not_followed(server, with_prose, falls_back):
    server.behaviour = lambda handler: handler.send(307, b"", location=f"{server.url}/elsewhere")
    assert "HTTP 307" in falls_back(with_prose(server.url)).note
    assert len(server.requests) == 1


def test_a_local_server_is_not_reached_through_a_proxy(server, with_prose, monkeypatch):
    for name, value in {"http_proxy": server.url.removesuffix("/v1"), "no_proxy": ""}.items():
        monkeypatch.setenv(name, value)
        monkeypatch.setenv(name.upper(), value)
    server.says(TRUE)
    with_prose(server.url).ask(WHERE)
    assert server.requests[0]["path"] == "/v1/chat/completions"


@pytest.mark.parametrize("key", [None, KEY])
def test_no_credential_is_sent_but_the_one_in_the_settings(server, with_prose, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Key: ambient")
    server.says(TRUE)
    assert TRUE in with_prose(server.url, llm_api_key=key).ask(WHERE).text
    headers = {name.lower(): value for name, value in server.requests[0]["headers"].items()}
    assert headers.get("authorization") == (key and f"Bearer {key}")
    assert "ambient" not in str(server.requests)


def test_the_key_is_not_shown_logged_or_stored_even_if_the_server_repeats_it(server, with_prose, falls_back, caplog):
    caplog.set_level(logging.DEBUG)
    server.behaviour = lambda handler: handler.send(401, f'{{"error": {{"message": "Bad key {KEY}"}}}}'.encode())
    qa = with_prose(server.url, llm_api_key=KEY)
    qa.sync()
    assert KEY not in falls_back(qa).model_dump_json() + caplog.text + repr(qa.settings)
    assert not any(KEY.encode() in path.read_bytes() for path in qa.settings.index.iterdir())


@pytest.mark.parametrize("url", ["", "localhost:8080", "http://", "http://[", "http://127.0.0.1:port/v1"])
def test_a_bad_address_names_its_setting(with_prose, falls_back, url):
    assert "BIOQA_LLM_BASE_URL" in falls_back(with_prose(url)).note


def test_a_missing_model_or_extra_says_what_to_do(server, with_prose, falls_back, monkeypatch):
    assert "BIOQA_LLM_MODEL" in falls_back(with_prose(server.url, llm_model=None)).note
    monkeypatch.setitem(sys.modules, "openai", None)
    assert 'pip install ".[prose]"' in falls_back(with_prose(server.url)).note


def test_it_works_inside_a_running_event_loop(server, with_prose):
    async def ask():
        return with_prose(server.url).ask(WHERE)

    server.says(TRUE)
    assert TRUE in asyncio.run(ask()).text
