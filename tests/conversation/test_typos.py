import pytest


@pytest.mark.parametrize(
    ("question", "typed", "meant", "person"),
    [
        ("Who studies reinforement learning?", "reinforement", "reinforcement", "Mei-ling Qiao"),
        ("who works on meltwatre", "meltwatre", "meltwater", "Ingrid Sørvik"),
        ("Who interned at Mozzilla?", "Mozzilla", "Mozilla", "Will Thackeray"),
        ("Who maps crevasses with satellote radar?", "satellote", "satellite", "Ingrid Sørvik"),
    ],
)
def test_a_mistyped_word_is_mended_and_the_reply_says_so(qa, question, typed, meant, person):
    answer = qa.ask(question)
    assert [one.name for one in answer.people] == [person]
    assert f"Taking “{typed}” to mean “{meant}”." in answer.text
    assert answer.question == question


@pytest.mark.parametrize(
    "question",
    [
        "Who works at Lanternwarks?",  # It may be another firm.
        "Who was interred at sea?",  # An English word, though the bios have "interned".
        "Who works at LanternWork?",
        "Where did Casimir Oduyya study?",
    ],
)
def test_what_may_be_meant_as_typed_is_left(qa, question):
    assert "to mean “" not in qa.ask(question).text


def test_a_follow_up_builds_on_the_mended_question(qa):
    answer = qa.ask("Where did he study?", ["Who interned at Mozzilla?"])
    assert "Uppsala" in answer.answer
