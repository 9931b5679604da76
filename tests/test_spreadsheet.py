import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bioqa.spreadsheet import from_cell, to_csv


def cells(text):
    return next(csv.reader(io.StringIO(text, newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", "\t=1+1", "\r\n =1+1", "＝1+1"])
def test_text_that_looks_like_a_formula_is_marked_as_text(text):
    assert cells(to_csv([[text]])) == [f"'{text}"]


def test_numbers_stay_numbers_and_text_is_quoted():
    assert to_csv([[-1.5, 3, None, "a;=b"]]) == '-1.5,3,"","a;=b"\r\n'


@settings(derandomize=True)
@given(st.text("'=+ a,\"\n＝"))
def test_a_cell_reads_back_as_it_was_given(text):
    assert from_cell(cells(to_csv([[text]]))[0]) == text
