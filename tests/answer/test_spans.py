import pytest

from bioqa.answer.answer_types import fits
from bioqa.answer.enumerations import members_around
from bioqa.answer.spans import widen
from bioqa.domain.query import Query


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
    ("answer_type", "right", "wrong"),
    [
        ("age", "41", "9019"),
        ("date", "March 2020", "Oslo"),
        ("number", "seven", "2019"),
        ("body", "Oslo", "Prof. Lind"),
        ("someone", "Bo Lind", "Oslo University"),
        ("party", "Liberal Democrat", "Cornwall"),
        ("party", "SPD", "Mayor"),
    ],
)
def test_an_answer_must_be_of_the_type_asked_for(answer_type, right, wrong):
    query = Query("fact", answer_type=answer_type, attribute="adviser")
    assert fits(query, right)
    assert not fits(query, wrong)


def test_an_unfamiliar_party_is_known_by_the_words_before_it():
    assert fits(Query("fact", answer_type="party"), "Nordlys", before="Party: ")
    assert not fits(Query("fact", answer_type="party"), "Nordlys", before="She lives in ")


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("She has reviewed for IGS, [EGU] and Polar Letters since 2019.", ["IGS", "EGU", "Polar Letters"]),
        ("He keeps [bees], goats and ducks on his farm.", ["bees", "goats", "ducks"]),
        ("She wrote several tools ([Firn, Sleet], Hail) for the survey.", ["Firn", "Sleet", "Hail"]),
        ("He won the [Elm Prize] (2019) and the Ash Medal (2021).", ["Elm Prize", "the Ash Medal"]),
        ("She taught at the [School of Art and Design], and then moved abroad.", ["School of Art and Design"]),
        ("He plays the [oboe], and he lives in Oslo.", ["oboe"]),
        ("It serves [12,000 homes] in winter.", ["12,000 homes"]),
    ],
)
def test_a_span_is_grown_to_its_list_and_split(marked, expected):
    text = marked.replace("[", "").replace("]", "")
    assert [text[a:b] for a, b in members_around(text, marked.index("["), marked.index("]") - 1)] == expected
