import pytest

from bioqa.lang.claims import claim_of_answer
from bioqa.lang.questions import in_the_singular, singular_noun, statement


@pytest.mark.parametrize(
    ("question", "claim"),
    [
        ("Has {person} ever lived in Peru?", "{person} has lived in Peru."),
        ("Does {person} have a boat?", "{person} has a boat."),
        ("Is {person}'s lab hiring?", "{person}'s lab is hiring."),
        ("Is the solver open source?", "the solver is open source."),
        ("Do you know if {person} keeps bees?", "{person} keeps bees."),
    ],
)
def test_yes_becomes_a_claim(question, claim):
    assert statement(question) == claim


def test_a_question_about_several_is_put_to_one():
    assert in_the_singular("Where were {person} born?") == "Where was {person} born?"


@pytest.mark.parametrize(("many", "one"), [("nurses", "nurse"), ("midwives", "midwife"), ("coaches", "coach")])
def test_a_job_noun_becomes_singular(many, one):
    assert singular_noun(many) == one


@pytest.mark.parametrize(
    ("question", "answer", "claim"),
    [
        ("Where did {person} study?", "Oslo", "{person} did study at Oslo."),
        ("Who advised {person}?", "Bo Lind", "Bo Lind advised {person}."),
        ("What is {person}'s field?", "geology", "{person}'s field is geology."),
        ("What is {person}'s dog called?", "Rex", "{person}'s dog is called Rex."),
        ("How many goats does {person} keep?", "seven", "{person} does keep seven goats."),
    ],
)
def test_an_answer_becomes_a_claim(question, answer, claim):
    assert claim_of_answer(question, answer) == claim
