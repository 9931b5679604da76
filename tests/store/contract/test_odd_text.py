"""Whatever a bio holds comes back unchanged, and can be asked for."""

import random

import pytest

from bioqa.lang.terms import terms
from bioqa.store import FactFilter
from tests.store.roll import Bio

ODD = [
    "nul\0inside",
    "nul\0other",
    "\1\1\2\0\1",
    "back\\slash\\N\t\r\\.",
    "NULL",
    '{"a", b}\'%s?',
    "\U0001f9ea\ufeff\uffff\u202e e\u0301 İß",
    "".join(random.Random(0).choices("bcdfghjklm", k=12_000)),
]


@pytest.fixture(scope="module")
def bios():
    return {odd: Bio(f"Kim {odd}", f"Before {odd} after.", [(odd, odd)]) for odd in ODD}


@pytest.mark.parametrize("odd", ODD, ids=range(len(ODD)))
def test_odd_text_is_kept_and_found_in_every_field(index, odd):
    assert index.person(odd).name == f"Kim {odd}"
    assert index.document(f"{odd}.md").text == f"Before {odd} after."
    assert [passage.text for passage in index.passages_of([odd])] == [f"Before {odd} after."]
    assert [(fact.value, fact.role) for fact in index.facts.find(FactFilter(values=[odd]))] == [(odd, odd)]
    assert odd in index.people_with([terms(f"Before {odd} after")])


def test_odd_text_sorts_by_code_point(index):
    assert list(index.facts.people_by("value", FactFilter())) == sorted(ODD)
