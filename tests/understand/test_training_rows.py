from pathlib import Path

import pytest

from training.questions.markup import read_row, rows_of

ROWS = Path(__file__).parents[2] / "training" / "questions" / "rows"


def test_every_row_is_well_formed():
    assert all(read_row(row) for path in ROWS.glob("*.txt") for _, row in rows_of(path))


def test_a_condition_has_its_own_stage():
    pieces = read_row("[who master: Who [studied doctorate: has a PhD]?]")
    assert [(piece.text, piece.labels["stage"]) for piece in pieces] == [
        ("Who ", "master"),
        ("has a PhD", "doctorate"),
        ("?", "master"),
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("[fact: Who?", "unclosed"),
        ("[fakt: Who?]", "unknown label"),
        ("[fact: {Q}?]", "placeholder"),
        ("Hi", "no kind"),
    ],
)
def test_bad_markup_is_refused_with_its_cause(row, cause):
    with pytest.raises(ValueError, match=cause):
        read_row(row)
