import pytest

from bioqa.answering.planning.forms import split_preamble, tidy
from bioqa.answering.planning.paraphrase import plainly
from bioqa.answering.planning.predicates import wanted_of_people


def wanted(question):
    preamble, text = split_preamble(tidy(question))
    return wanted_of_people(text, preamble)


@pytest.mark.parametrize(
    ("question", "predicate"),
    [
        ("Who's an expert on moss?", "is an expert on moss"),
        ("Hi! Could you tell me who keeps bees, please?", "keeps bees"),
        ("Who should I ask about moss?", "works on moss"),
        ("Do we have any geologists?", "is a geologist"),
        ("How many people work on moss?", "works on moss"),
        ("Which postdocs have a boat?", "is a postdoc who has a boat"),
        ("List the members of the Moss Lab.", "is a member of the Moss Lab"),
        ("anyone into sailing?", "is into sailing"),
        ("How many students does Bo Lind supervise?", "is supervised by Bo Lind"),
        ("Can you recommend someone for bird surveys?", "works on bird surveys"),
        ("I'm writing an article on peat bogs. Who can I call?", "works on peat bogs"),
        ("What does the tool let you do?", None),
        ("How many goats does she keep?", None),
    ],
)
def test_a_question_for_people_becomes_a_predicate(question, predicate):
    assert wanted(question) == predicate


@pytest.mark.parametrize(
    ("idiom", "plain"),
    [
        ("where did {person} go to college", "Where did {person} get a bachelor's degree?"),
        ("What does {person} do for a living these days?", "What is {person}'s job now?"),
        ("{person} office", "What is {person}'s office?"),
    ],
)
def test_idioms_are_put_plainly(idiom, plain):
    assert plainly(idiom) == plain
