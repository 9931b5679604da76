import pytest

from bioqa.evaluation.drafting import draft_questions


@pytest.mark.parametrize(
    ("sentence", "question", "answer"),
    [
        ("I am advised by Prof. Åsa de Wit. We sail.", "Who advised Ada Quill?", "Åsa de Wit"),
        (
            "A Ph.D. in Physics from the University of Oslo in 2010.",
            "Where did Ada Quill study for a PhD?",
            "University of Oslo",
        ),
        ("She has an MBA from INSEAD and a dog.", "Where did Ada Quill study for a master's degree?", "INSEAD"),
        ("Supervised by J.-P. Roth and others.", "Who advised Ada Quill?", "J.-P. Roth"),
        ("I interned at Initech, twice.", "Where did Ada Quill intern?", "Initech"),
        ("She graduated from St. Olaf College.", "Where did Ada Quill graduate?", "St. Olaf College"),
        ("Born in Lima in 1980.", "Where was Ada Quill born?", "Lima"),
        ("She lives in New York with a cat.", "Where does Ada Quill live?", "New York"),
    ],
)
def test_a_stated_fact_becomes_a_question_with_its_answer(fake, sentence, question, answer):
    fake.bios = {"ada": ("Ada Quill", [sentence])}
    (draft,) = draft_questions(fake, 1)
    assert (draft.question, draft.answers, draft.people) == (question, [answer], ["Ada Quill"])


def test_a_phrase_becomes_a_retrieval_question(fake):
    fake.bios = {"ada": ("Ada Quill", ["I work on coastal erosion, mostly."])}
    (draft,) = draft_questions(fake, 1)
    assert (draft.question, draft.kind) == ("What does the bio of Ada Quill say about coastal erosion?", None)


@pytest.mark.parametrize("sentence", ["Born in March 1980.", "A PhD from the Art and Design School."])
def test_a_doubtful_answer_is_not_drafted(fake, sentence):
    fake.bios = {"ada": ("Ada Quill", [sentence])}
    assert [draft for draft in draft_questions(fake, 50) if draft.answers] == []


def test_a_draft_is_marked_repeatable_and_made_without_asking(fake):
    drafts = draft_questions(fake, 50)
    assert {draft.kind for draft in drafts} == {"fact", "summary", "unanswerable", "ambiguous"}
    assert all(draft.tags == ["machine-made"] for draft in drafts)
    assert (drafts, fake.asked) == (draft_questions(fake, 50), [])


def test_no_drafted_label_is_stale(fake):
    assert fake.run(*((draft.model_dump(), None) for draft in draft_questions(fake, 50))).stale == []


def test_a_short_draft_is_spread_over_people(fake):
    assert len({draft.people[0] for draft in draft_questions(fake, 4)}) >= 3
