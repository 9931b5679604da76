import pytest

from bioqa.evaluation.roster import Roster
from bioqa.schema import Person

ROSTER = Roster(
    [
        Person(id="zoe", name="Zoë Marie Núñez", aliases=["Zo Nunez"]),
        Person(id="a", name="Max A. Roth"),
        Person(id="b", name="Max B. Roth"),
        Person(id="wit", name="Jan Pieter de Wit"),
        Person(id="lin", name="Lin Hua", aliases=["林华"]),
    ]
)


@pytest.mark.parametrize("label", ["zoe marie nunez", "Dr. Zoë Núñez", "Núñez, Zoë", "Z. Nunez", "Zo Nunez", "Zoë"])
def test_a_name_matches_whatever_its_case_accents_order_honorifics_and_middle_names(label):
    assert ROSTER.find(label) == [{"zoe"}]


@pytest.mark.parametrize(
    ("label", "found"),
    [
        ("Max A. Roth", [{"a"}]),
        ("Max Roth", [{"a", "b"}]),
        ("林华", [{"lin"}]),
        ("de Wit, Jan Pieter", [{"wit"}]),
        ("Lin Hua, Zoe Nunez", [{"lin"}, {"zoe"}]),
    ],
)
def test_the_closest_name_wins(label, found):
    assert ROSTER.find(label) == found


@pytest.mark.parametrize("label", ["Zoe Roth", "K. Nunez", "Zoe Nunes", "Max", "Lin Hua and Kay Gone", "?"])
def test_no_name_is_guessed(label):
    assert ROSTER.find(label) == []
