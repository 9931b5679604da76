import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bioqa.lang.letters import fold
from bioqa.names.normalise import name_tokens


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Zoë ÁLVAREZ", "zoe alvarez"),
        ("Søren Łęcki", "soren lecki"),
        ("Weiß", "weiss"),
        ("Ɗanjuma Ŋom", "danjuma ngom"),
        ("林がく 김", "林がく 김"),
    ],
)
def test_fold_drops_case_and_accents_and_keeps_other_scripts(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    ("name", "tokens"),
    [
        ("Prof. Dr. Ada Roe, Ph.D.", ("ada", "roe")),
        ("Ada Roe, M.D.", ("ada", "roe")),
        ("Jean-Luc O'Hare Jr.", ("jean", "luc", "o", "hare", "jr")),
        ("Mei Lan (兰梅)", ("mei", "lan", "兰梅")),
        ("Md Karim Ma", ("md", "karim", "ma")),
        ("Doctor", ("doctor",)),
        ("अनिता राव", ("अनिता", "राव")),
    ],
)
def test_tokens_leave_out_titles_and_degrees_only(name, tokens):
    assert name_tokens(name) == tokens


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=30))
def test_any_text_folds_once_and_for_all(text):
    assert fold(fold(text)) == fold(text)
    assert name_tokens(fold(text)) == name_tokens(text)
