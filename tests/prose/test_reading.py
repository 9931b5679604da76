import json

import pytest

GARBLED = "zzk qq the of"
AS_A_LIST = json.dumps({"kind": "who", "conditions": [{"relation": "does", "text": "studies glaciers"}]})


def test_the_model_reads_what_the_parser_cannot(server, with_prose):
    server.says(f"```json\n{AS_A_LIST}\n```")
    answer = with_prose(server.url, llm_parse=True).ask(GARBLED)
    assert [person.name for person in answer.people] == ["Ben Lund"]
    assert server.requests[0]["body"]["messages"][1]["content"] == GARBLED


@pytest.mark.parametrize("reply", ["Ben Lund", '{"kind": "riddle"}', json.dumps({"kind": "who", "topic": "x" * 999})])
def test_a_reply_outside_the_schema_is_ignored(server, with_prose, reply):
    server.says(reply)
    assert with_prose(server.url, llm_parse=True).ask(GARBLED).text.startswith("I did not understand")


@pytest.mark.parametrize(("question", "settings"), [(GARBLED, {}), ("Who studies glaciers?", {"llm_parse": True})])
def test_nothing_is_sent_unless_it_is_turned_on_and_needed(server, with_prose, question, settings):
    server.says(AS_A_LIST)
    with_prose(server.url, **settings).ask(question)
    assert server.requests == []
