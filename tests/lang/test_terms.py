import pytest

from bioqa.lang.terms import terms


@pytest.mark.parametrize(("one", "same"), [("Ph.D.", "PhD"), ("studies", "studying"), ("Tromsø's", "tromso")])
def test_forms_of_a_word_meet(one, same):
    assert terms(one) == terms(same)


def test_languages_named_with_signs_stay_apart():
    assert terms("C, C++ and C#") == ["c", "c++", "and", "c#"]


def test_a_two_character_word_is_found_in_text_without_spaces():
    assert set(terms("冰川")) <= set(terms("她研究冰川融水"))
