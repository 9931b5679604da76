"""The protocol against `transformers serve`. Its tiny model shows that the two understand each other, and no more."""

import socket
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from bioqa.prose.client import complete

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# The first run downloads the model.
PATIENCE = 600


@pytest.fixture(scope="module")
def real(with_prose, tmp_path_factory):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    log = tmp_path_factory.mktemp("serve") / "log"
    options = ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL, *options]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + PATIENCE
            while not listens(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.2)
            yield with_prose(f"http://127.0.0.1:{port}/v1", llm_model=MODEL, llm_timeout=PATIENCE)
        finally:
            if server.poll() is None:  # The model runs in a child of the server.
                for process in [*psutil.Process(server.pid).children(recursive=True), server]:
                    with suppress(psutil.NoSuchProcess):
                        process.kill()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_real_server_completes_a_chat(real):
    reply = complete("Answer in one word.", "What is the capital of France?", real.settings)
    assert "Paris" in reply.message.content
    assert reply.finish_reason == "stop"


def test_a_real_reply_is_checked_and_the_answer_survives(real, plain):
    question = "Where did Ana Roy earn her PhD?"
    answer, extractive = real.ask(question), plain.ask(question)
    assert answer.note.startswith("Worded by") or "passed the check" in answer.note
    assert (answer.answer, answer.citations) == (extractive.answer, extractive.citations)
    assert "Leeds" in answer.text
