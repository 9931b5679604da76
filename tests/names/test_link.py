import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bioqa import Person
from bioqa.lang.english import FUNCTION_WORDS
from bioqa.names.forms import name_forms
from bioqa.names.link import Linker

PEOPLE = [
    Person(id="ingrid", name="Ingrid Sørvik", aliases=["Inka Sørvik"]),
    Person(id="mei", name="Mei-ling Qiao", aliases=["乔美玲"]),
    Person(id="will", name="Will Thackeray"),
    Person(id="may", name="May Thackeray"),
    Person(id="mark", name="Mark Robert Ellery"),
    Person(id="robert", name="Robert Vance"),
]
COMMON = FUNCTION_WORDS | set("work study mark exams start published tell come".split())


class Directory:
    def __init__(self):
        self.tokens = {p.id: {token for form in name_forms(p.name, p.aliases) for token in form} for p in PEOPLE}

    def name_tokens(self):
        return sorted(set().union(*self.tokens.values()))

    def is_name_token(self, token):
        return token in self.name_tokens()

    def people_named(self, spellings):
        return [p for p in PEOPLE if all(self.tokens[p.id].intersection(group) for group in spellings)]


def mentions(question):
    return Linker(Directory(), COMMON.__contains__, lambda _: False).mentions(question)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("where does ingrid sorvik work", ["ingrid"]),
        ("What is Sørvik's field?", ["ingrid"]),
        ("Where did Sorvik, Ingrid study?", ["ingrid"]),
        ("Who is Inka?", ["ingrid"]),
        ("Where does Prof. I. Sørvik work?", ["ingrid"]),
        ("where does ingird sorvick work", ["ingrid"]),
        ("Where did Qiao Meiling study?", ["mei"]),
        ("乔美玲在哪里工作", ["mei"]),
        ("Where does Bob Vance work?", ["robert"]),
        ("Where does Robert work?", ["robert"]),
        ("Where does Mark Ellery work?", ["mark"]),
        ("where did will study", ["will"]),
        ("Where does Thackeray work?", ["will", "may"]),
    ],
)
def test_a_name_is_found_as_people_type_it(question, expected):
    (mention,) = mentions(question)
    assert [person.id for person in mention.people] == expected


@pytest.mark.parametrize(
    "question", ["Who will start?", "Who published in May?", "Who can mark exams?", "Will he come?"]
)
def test_a_word_is_not_a_name_without_cause(question):
    assert mentions(question) == []


@pytest.mark.parametrize("question", ["Where does Helga Vance work?", "who is ingrid bakken", "Is Robert Quill here?"])
def test_half_of_a_name_is_somebody_else(question):
    (mention,) = mentions(question)
    assert mention.people == ()
    assert mention.near


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from(["Ingrid", "vance", "Dr.", "'s", "乔美玲", "-", "J."]) | st.text(max_size=4)).map(" ".join)
)
def test_mentions_are_slices_of_any_text_and_never_overlap(question):
    position = 0
    for mention in mentions(question):
        assert mention.start >= position
        assert question[mention.start : mention.end] == mention.typed
        position = mention.end
