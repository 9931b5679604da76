"""Models are spared the passages and people that cannot change an answer."""

import pytest

from bioqa.models.judges import Reranker

NORA = (
    "# Nora Falk\n\n## Work\n\nNora Falk restores church organs in Leipzig, and trains two apprentices a year.\n\n"
    "## Home\n\nShe has a dog called Pepper, who sleeps under the workbench.\n\n"
    "## Writing\n\nHer handbook of reed pipes was printed in 2019, and has been translated twice.\n\n"
    "## Travel\n\nEach summer she cycles along the Baltic coast with her brother.\n"
)
TRADES = {
    "Ivo Brandt": "builds wooden boats",
    "Lena Sorel": "keeps bees",
    "Omar Teague": "repairs clocks",
    "Pia Lund": "weaves tapestries",
    "Rui Castel": "bakes rye bread",
    "Tess Imber": "prunes orchards",
    "Ugo Marsh": "binds books",
}


@pytest.fixture(scope="module")
def qa(make_qa):
    others = {f"{name}.md": f"# {name}\n\n{name} {trade} in a small town.\n" for name, trade in TRADES.items()}
    return make_qa({"nora.md": NORA, "vik.md": "# Vik Aune\n\nVik Aune created Quillsort.\n", **others})


def test_a_passage_that_plainly_answers_is_read_alone_and_the_others_are_still_ranked(qa):
    answer = qa.ask("What is Nora Falk's dog called?", explain=True)
    assert (answer.answer, answer.explanation["read"]) == ("Pepper", 1)
    assert len({passage.text for passage in answer.passages}) == len(answer.passages) >= 4


def test_a_question_in_doubt_is_put_to_several_passages_and_none_is_reranked_twice(qa, monkeypatch):
    read, scores = [], Reranker.scores
    monkeypatch.setattr(Reranker, "scores", lambda self, query, texts: read.extend(texts) or scores(self, query, texts))
    answer = qa.ask("What is the name of Nora Falk's favourite restaurant?", explain=True)
    assert answer.status != "answered"
    assert answer.explanation["read"] > 1
    assert len(read) == len(set(read)) >= 4


def test_few_are_weighed_for_a_name_that_only_one_bio_holds(qa):
    answer = qa.ask("Who created Quillsort?", explain=True)
    assert [person.name for person in answer.people] == ["Vik Aune"]
    assert len(answer.explanation["weighed"]) < len(TRADES) / 2
