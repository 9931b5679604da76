import pytest

INTERN = {"people": ["Ada Quill"], "answers": ["Initech"]}
TIDES = {"kind": "who", "people": ["Ada Quill", "Cy Dunn"]}
PARTS = {"people": ["Ada Quill"], "items": ["tides", "Initech"]}
STORY = {"kind": "explain", "people": ["Ada Quill"], "evidence": ["studies tides", "interned at Initech"]}
SHARED = {"kind": "common", "people": ["Ada Quill", "Ben Orr"], "answers": ["Initech"]}
SILENT = {"status": "not_found"}


@pytest.mark.parametrize(
    ("labels", "reply", "stage"),
    [
        (INTERN, {"answer": "Initech", "cites": ["ada/1"]}, None),
        (INTERN, {"answer": "Initech", "cites": ["ben/1"], "ranks": ["ben/1"], "plan": ["ben"]}, "unresolved"),
        (INTERN, SILENT, "unresolved"),
        (INTERN, {"status": "ambiguous", "plan": ["ada", "ben"]}, "unresolved"),
        (INTERN, SILENT | {"ranks": ["ada/0"], "plan": ["ada"]}, "not_retrieved"),
        (INTERN, SILENT | {"ranks": ["ben/1"]}, "not_retrieved"),
        (INTERN, SILENT | {"ranks": ["ada/0"], "pool": ["ada/1"]}, "ranked_low"),
        (INTERN, {"answer": "tides", "cites": ["ada/0"], "ranks": ["ada/0", "ada/2", "ada/1"]}, "ranked_low"),
        (INTERN, {"answer": "2019", "cites": ["ada/1"], "ranks": ["ada/1"]}, "misread"),
        (INTERN, SILENT | {"ranks": ["ada/0", "ada/1"]}, "declined"),
        (TIDES, {"lists": ["ada"], "cites": ["ada/0"], "ranks": ["ada/0"]}, "not_retrieved"),
        (TIDES, {"lists": ["ada"], "cites": ["ada/0"], "ranks": ["ada/0", "cy/0"]}, "ranked_low"),
        (TIDES, {"lists": ["ada", "cy", "ben"], "cites": ["ada/0", "cy/0", "ben/0"]}, "misread"),
        (TIDES, SILENT | {"ranks": ["ada/0", "cy/0"]}, "declined"),
        ({"people": ["Ada Quill"], "answers": ["no"]}, {"answer": "Yes", "plan": ["ada"]}, "misread"),
        (PARTS, {"answer": "tides", "cites": ["ada/0"], "ranks": ["ada/0"]}, "not_retrieved"),
        (PARTS, {"answer": "tides", "cites": ["ada/0"], "ranks": ["ada/0", "ada/1"]}, "misread"),
        (STORY, {"cites": ["ada/0"], "ranks": ["ada/0", "ada/2", "ada/1"]}, "ranked_low"),
        (SHARED, {"answer": "Initech", "cites": ["ada/1"], "plan": ["ada"]}, "unresolved"),
        (SHARED, {"answer": "studies", "cites": ["ada/0", "ben/0"], "plan": ["ada", "ben"]}, "misread"),
        ({"kind": "tally", "answers": ["2"]}, SILENT, "declined"),
        ({"kind": "unanswerable"}, {"answer": "tides"}, "not_declined"),
        ({"kind": "ambiguous", "people": ["Jo Park", "Jo Park"]}, {"answer": "welder"}, "unresolved"),
        ({"people": ["Cy Dunn"]}, {"ranks": ["ada/0", "ada/1", "ada/2", "ben/0", "ben/1", "cy/0"]}, "ranked_low"),
    ],
)
def test_a_failure_is_laid_at_the_first_stage_that_lost_it(fake, labels, reply, stage):
    assert fake.judge(labels, **reply).stage == stage
