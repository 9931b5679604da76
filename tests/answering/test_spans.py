import pytest

from bioqa.answering.claims import claim_of_answer, claim_of_yes
from bioqa.answering.spans import fits, widen


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("It cuts delay by up to [20]% on busy days.", "up to 20%"),
        ("It runs 1.7–[5.5]× as fast.", "1.7–5.5×"),
        ("Memory fell from 8 to [4] GiB.", "from 8 to 4 GiB"),
        ("A [3× gain] in copying, not an overall gain.", "3× gain in copying, not an overall gain"),
        ("She is at the [University] of Tromsø now.", "University of Tromsø"),
        ("He trained under Casimir [Oduya].", "Casimir Oduya"),
        ("Advised by [Ann Roe] and Bo Lind.", "Ann Roe and Bo Lind"),
        ("He was born in [Elm] City March 4, 1950.", "Elm City"),
        ("She worked with [Ada] May in Oslo.", "Ada May"),
        ("She writes about [glaciers].", "glaciers"),
        ("He was a visiting [scholar] there.", "visiting scholar"),
    ],
)
def test_a_span_keeps_what_changes_its_meaning(marked, expected):
    text = marked.replace("[", "").replace("]", "")
    start, end = widen(text, marked.index("["), marked.index("]") - 1)
    assert text[start:end] == expected


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("How old is she?", "41", "9019"),
        ("When did he leave?", "March 2020", "Oslo"),
        ("How many goats has he?", "seven", "2019"),
        ("Where did she study?", "Oslo", "Prof. Lind"),
        ("Who was her mentor?", "Bo Lind", "Oslo University"),
        ("Which company hired him?", "Lanternworks", "the private sector"),
        ("Which party did she belong to?", "Liberal Democrat", "Cornwall"),
        ("What is Ann Roe's political party?", "SPD", "Mayor"),
    ],
)
def test_an_answer_must_be_of_the_type_asked_for(question, right, wrong):
    assert fits(question, right)
    assert not fits(question, wrong)


def test_an_unfamiliar_party_is_known_by_the_words_before_it():
    assert fits("Which party is she in?", "Nordlys", before="Party: ")
    assert not fits("Which party is she in?", "Nordlys", before="She lives in ")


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


def test_yes_becomes_a_claim():
    assert claim_of_yes("Has {person} ever lived in Peru?") == "{person} has lived in Peru."
