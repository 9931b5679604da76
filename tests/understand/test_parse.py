"""The shipped parser by itself: no index, and no downloaded model."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bioqa.domain.query import Time
from bioqa.models.parser import shared_tagger
from bioqa.understand.parse import parse


def readings(message):
    known = [name.span() for name in re.finditer("Ingrid Sørvik|Ingrid|Will Thackeray", message)]
    return parse(message, shared_tagger(), known).readings


def conditions(message):
    return [clause.condition for clause in readings(message)[0].clauses]


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("Which mountain did Ingrid Sørvik climb first?", "fact"),
        ("what honours has ingrid picked up over the years", "items"),
        ("Can you explain how Firnflow handles refreezing?", "explain"),
        ("Has Will Thackeray ever kept goats?", "yesno"),
        ("I'm seeing Ingrid on Friday, what should I know?", "summary"),
        ("Introduce Will Thackeray in two lines", "intro"),
        ("Run me through her career from the start", "timeline"),
        ("Which glassblowers speak Welsh?", "who"),
        ("peat bogs", "who"),
        ("How many of the staff keep bees?", "count"),
        ("Our cellar floods every spring and nobody knows why. Who could take a look?", "advice"),
        ("Compare him with Ingrid Sørvik", "compare"),
        ("What do Ingrid and Will Thackeray have in common?", "common"),
        ("Which university turns up most often?", "tally"),
        ("show me more", "more"),
        ("anyone else?", "else"),
        ("no, I meant Will Thackeray", "switch"),
        ("and her master's?", "fragment"),
        ("lovely, thank you", "thanks"),
        ("what sort of thing can I ask?", "help"),
        ("Book me a table for two", "unsupported"),
    ],
)
def test_the_kind_of_a_message(message, kind):
    assert [reading.query.kind for reading in readings(message)] == [kind]


def test_chat_is_left_out_of_the_question():
    (reading,) = readings("Hello there! Where did Ingrid get her doctorate? Many thanks")
    query = reading.query
    assert query.text == "Where did Ingrid get her doctorate?"
    assert (query.answer_type, query.attribute, query.stage) == ("body", "school", "doctorate")


def test_two_questions_are_read_apart():
    first, second = readings("Who supervised Ingrid, and when did she graduate?")
    assert (first.query.attribute, second.query.answer_type) == ("adviser", "date")


@pytest.mark.parametrize(
    ("message", "time"),
    [
        ("Where did Ingrid work in 2014?", Time("during", (2014,))),
        ("Where did Ingrid work from 2001 to 2004?", Time("during", (2001, 2004))),
        ("Where did Ingrid work before Lanternworks?", Time("before", landmark="Lanternworks")),
    ],
)
def test_times(message, time):
    assert readings(message)[0].query.time == time


def test_conditions_keep_their_own_slots():
    studied, does = conditions("Who did a master's in Norway and keeps bees?")
    assert (studied.relation, studied.stage, studied.place) == ("studied", "master", "Norway")
    assert (does.relation, does.text, does.stage) == ("does", "keeps bees", None)


def test_a_bare_alternative_takes_the_rest_of_the_condition_before_it():
    clauses = readings("Who speaks Welsh or Breton?")[0].clauses
    assert [(clause.condition.text, clause.alternative) for clause in clauses] == [
        ("speaks Welsh", False),
        ("speaks Breton", True),
    ]


def test_negation_belongs_to_one_condition():
    assert [one.negated for one in conditions("Who keeps bees but has never worked at Mozilla?")] == [False, True]


def test_a_description_stands_for_a_name():
    (reading,) = readings("Where does the woman who built Firnflow live?")
    assert [mark.text for mark in reading.marked("description")] == ["the woman who built Firnflow"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=80))
def test_any_text_gives_readings_that_lie_in_it(message):
    found = readings(message)
    assert found
    assert all(message[one.span.start : one.span.end] == one.span.text for one in found)
