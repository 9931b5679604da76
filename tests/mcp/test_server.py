import asyncio
import json
import os
import subprocess
import sys

import pytest
from mcp import Client, StdioServerParameters

BIOS = {
    "ana.md": "# Ana Roy\n\nAna Roy studies how honeybees navigate.\n\n"
    "## Education\n\nShe received her PhD from Leeds University.",
    "ben.md": "# Ben Lund\n\nBen Lund is a lawyer who advises banks on mergers.",
}
CALLS = {
    "fact": ("ask", {"question": "Where did Ana Roy earn her PhD?"}),
    "search": ("search_passages", {"query": "bees", "limit": 1}),
    "confined": ("search_passages", {"query": "bees", "person_ids": ["ben-lund"]}),
    "page": ("list_people", {"limit": 1, "offset": 1}),
    "alumni": ("list_people", {"studied_at": "University of Leeds"}),
    "facts": ("list_facts", {"person_id": "ana-roy"}),
    "profile": ("get_profile", {"person_id": "ana-roy", "offset": 1}),
    "stranger": ("get_profile", {"person_id": "nobody"}),
    "empty": ("ask", {"question": " "}),
    "greedy": ("list_people", {"limit": 10_000}),
    "match": ("match", {"text": "Counsel wanted for a bank takeover", "top": 1}),
}


@pytest.fixture(scope="module")
def qa(make_qa):
    return make_qa(BIOS)


def command(qa):
    return ["-m", "bioqa", "mcp", "--index", str(qa.settings.index)]


@pytest.fixture(scope="module")
def session(qa):
    """One conversation with the real command, through the protocol's own client."""

    async def converse():
        environment = os.environ | {"BIOQA_LLM_BASE_URL": "not an address", "BIOQA_LLM_MODEL": "any"}
        async with Client(StdioServerParameters(command=sys.executable, args=command(qa), env=environment)) as client:
            results = {name: await client.call_tool(*call) for name, call in CALLS.items()}
            history = [results["fact"].structured_content["context"]]
            results["followup"] = await client.call_tool(
                "ask", {"question": "What does she study?", "history": history}
            )
            return results | {"tools": (await client.list_tools()).tools}

    return asyncio.run(converse())


def test_every_tool_is_read_only_and_described(session):
    tools = session["tools"]
    assert [tool.name for tool in tools] == "ask search_passages list_people list_facts get_profile match".split()
    assert all(tool.annotations.read_only_hint and tool.description and tool.output_schema for tool in tools)


def test_an_answer_is_structured_cited_and_never_reworded(session, qa):
    answer = session["fact"].structured_content
    cited = answer["citations"][0]
    assert "Leeds" in answer["answer"]
    assert qa.document(cited["document_id"]).text[cited["start"] : cited["end"]] == cited["quote"]
    assert answer["note"] == ""


def test_a_context_carries_a_follow_up(session):
    assert session["followup"].structured_content["people"] == [{"id": "ana-roy", "name": "Ana Roy"}]


def test_search_and_match_say_whose_words_they_found(session):
    assert [found["person"] for found in session["search"].structured_content["passages"]] == ["Ana Roy"]
    assert {found["person"] for found in session["confined"].structured_content["passages"]} == {"Ben Lund"}
    assert session["match"].structured_content["people"][0]["citations"][0]["source"] == "ben.md"


def test_people_and_profiles_come_in_pages(session):
    page, profile = session["page"].structured_content, session["profile"].structured_content
    assert ([person["id"] for person in page["people"]], page["total"]) == (["ben-lund"], 2)
    assert ([passage["section"] for passage in profile["passages"]], profile["total"]) == (["Education"], 2)


def test_facts_are_listed_and_narrow_the_people(session):
    facts, alumni = session["facts"].structured_content, session["alumni"].structured_content
    assert ([fact["value"] for fact in facts["facts"]], facts["total"]) == (["Leeds University"], 1)
    assert ([person["id"] for person in alumni["people"]], alumni["total"]) == (["ana-roy"], 1)


@pytest.mark.parametrize(
    ("call", "cause"), [("stranger", "Nobody has the id"), ("empty", "not empty"), ("greedy", "100")]
)
def test_a_bad_call_is_told_why(session, call, cause):
    assert session[call].is_error
    assert cause in session[call].content[0].text


def test_standard_output_holds_only_protocol_and_the_server_ends_with_its_input(qa):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "match", "arguments": {"text": "bees"}}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, *command(qa)], **pipes) as server:
        replies = []
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            replies += [json.loads(server.stdout.readline())] if "id" in message else []
        rest, _ = server.communicate(timeout=60)
    assert replies[1]["result"]["structuredContent"]["people"][0]["id"] == "ana-roy"
    assert (rest, server.returncode) == ("", 0)


def test_a_missing_index_is_reported_before_serving(run_cli, tmp_path):
    done = run_cli("mcp", "--index", tmp_path, input="")
    assert (done.returncode, done.stdout) == (2, "")
    assert "Run `bioqa index`" in done.stderr


def test_a_missing_extra_prints_its_install_command():
    without = "import sys; sys.modules['mcp'] = None; from bioqa.cli.main import main; sys.exit(main(['mcp']))"
    done = subprocess.run([sys.executable, "-c", without], capture_output=True, encoding="utf-8", input="")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'pip install ".[mcp]"' in done.stderr
