"""Starting without a network, with and without the models on disk."""

import json
import socket

import pytest

# Makes Python list each module that it imports, on standard error.
LIST_IMPORTS = {"PYTHONPROFILEIMPORTTIME": "1"}


@pytest.fixture(scope="module")
def qa(make_qa):
    qa = make_qa({"ada.md": "# Ada Roe\n\nAda Roe is a glaciologist. She was born in Narvik.\n"})
    qa.warm()
    return qa


@pytest.fixture
def no_models(tmp_path):
    hub = str(tmp_path / "hub")
    return {"BIOQA_CACHE": str(tmp_path / "cache"), "HF_HOME": hub, "HF_HUB_CACHE": hub} | LIST_IMPORTS


def split(errors):
    """The packages that were imported, and the messages."""
    lines = errors.splitlines()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in lines if line.startswith("import time")}
    return imported, [line for line in lines if not line.startswith("import time")]


def test_a_warm_ask_needs_no_torch_no_hub_and_no_web_stack(qa, run_cli):
    environment = {"HF_HUB_OFFLINE": "1"} | LIST_IMPORTS
    done = run_cli("ask", "Where was Ada Roe born?", "--json", "--index", qa.settings.index, env=environment)
    imported, messages = split(done.stderr)
    assert "Narvik" in json.loads(done.stdout)["answer"]
    assert messages == []
    assert "onnxruntime" in imported
    assert imported.isdisjoint({"torch", "transformers", "sentence_transformers", "huggingface_hub", "gradio"})


def test_an_index_with_nothing_to_embed_needs_no_model(qa, run_cli, no_models):
    done = run_cli("index", qa.settings.corpus, "--index", qa.settings.index, env=no_models | {"HF_HUB_OFFLINE": "1"})
    assert done.returncode == 0
    assert "onnxruntime" not in split(done.stderr)[0]


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"HF_HUB_OFFLINE": "1"}, "HF_HUB_OFFLINE"),
        ({"HF_HUB_OFFLINE": "0"}, "cannot be reached"),
        ({"HF_HUB_OFFLINE": "1", "BIOQA_EMBEDDER": "./models/absent"}, "no such folder"),
    ],
)
def test_a_model_out_of_reach_is_one_message_before_torch_is_loaded(
    qa, run_cli, no_models, tmp_path, environment, cause
):
    with socket.socket() as hub:
        hub.bind(("127.0.0.1", 0))  # Ours, and not listening, so that it refuses.
        endpoint = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.getsockname()[1]}", "no_proxy": "*", "NO_PROXY": "*"}
        done = run_cli("index", qa.settings.corpus, "--index", tmp_path / "ix", env=no_models | endpoint | environment)
    imported, (message,) = split(done.stderr)
    assert done.returncode == 2
    assert cause in message
    assert "BIOQA_EMBEDDER" in message
    assert "torch" not in imported
