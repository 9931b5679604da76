"""Keyword search agrees with FTS5's, rank for rank, over several blocks of postings and after edits."""

import random

import pytest

from bioqa.lang.terms import terms
from bioqa.store.postgres.postings import BLOCK
from tests.store.roll import Bio, publish

pytestmark = pytest.mark.slow

WORDS = [f"{a}o{b}" for a in "bdgklmpt" for b in "bgkmptx"]
# As in prose, a few words are in most passages and most are rare.
WEIGHTS = [1 / rank**1.5 for rank in range(1, len(WORDS) + 1)]
PEOPLE, LINES = 60, 80


def some_words(chance, most):
    return " ".join(chance.choices(WORDS, WEIGHTS, k=chance.randint(1, most)))


def some_bios(chance, numbers):
    return {f"p{n}": Bio(f"Kim {n}", "\n".join(some_words(chance, 12) for _ in range(LINES))) for n in numbers}


def findings(store, groups):
    def places(ids):
        return [(passage.document_id, passage.start) for passage in index.passages(ids)]

    phrases = [phrase for group in groups for phrase in group]
    with store.read() as index:
        return (
            places(index.best_keyword_matches(phrases, 25)),
            places(index.containing(*groups, limit=30)),
            index.people_with(*groups),
            index.stated(phrases),
            index.frequencies([term for phrase in phrases for term in phrase]),
            places(index.with_initials(["".join(term[0] for term in phrases[0]) + "d"], 30)[0]),
        )


def test_both_back_ends_find_the_same_in_the_same_order(opener, database_url):
    chance, stores = random.Random(0), (opener(), opener(database_url))
    assert PEOPLE * LINES > BLOCK
    edits = (some_bios(chance, range(PEOPLE)), []), (some_bios(chance, [3, 58, 70]), ["p0", "p51"])
    for bios, removed in edits:
        for store in stores:
            publish(store, bios, removed, size=2)
        for _ in range(25):
            groups = [[terms(some_words(chance, 3)), [chance.choice(WORDS)]] for _ in range(chance.randint(1, 3))]
            embedded, served = (findings(store, groups) for store in stores)
            assert embedded[0] and served == embedded, groups
