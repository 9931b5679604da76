from datetime import date
from types import SimpleNamespace

import pytest

from bioqa.directory import Filter, Search
from bioqa.directory.roles import role_of
from bioqa.directory.topics import stated_topics


def test_a_profile_holds_the_career_in_order_with_its_quotes(qa):
    profile = qa.profile("ada")
    assert [(step.organisation, step.is_study, step.start, step.end) for step in profile.career if step.start] == [
        ("Massachusetts Institute of Technology", True, 2008, 2012),
        ("University of Oslo", False, 2013, date.today().year),
    ]
    assert all(step.organisation in step.citation.quote for step in profile.career)
    assert profile.topics == ["Glacier dynamics", "Remote sensing"]
    assert profile.similar[0].person.id == "benedikt"


def test_a_profiles_topic_leads_to_all_who_state_it_in_any_wording(make_qa):
    bios = {"Ada Roe": "tide models", "Ben Poe": "tide models", "Cy Doe": "tide modelling"}
    qa = make_qa({f"{name}.md": f"# {name}\n\n{name} works on {topic}.\n" for name, topic in bios.items()})
    (topic,) = qa.profile("cy-doe").topics
    assert qa.browse(Search(filters=(Filter("topic", topic),))).total == 3


def test_advisers_and_students_point_to_each_other(qa):
    assert [student.person_id for student in qa.profile("ada").students] == ["benedikt"]
    assert [adviser.person_id for adviser in qa.profile("benedikt").advisers] == ["ada"]


@pytest.mark.parametrize(
    "headline",
    ["555-0142", "Email: ada@example.org", "Ada-roe.com", "(that is me on the left)", "12 Harbour Road, Norvik"],
)
def test_an_address_or_a_caption_is_no_role(headline):
    assert role_of(headline, []) == ""


def test_a_headline_without_a_role_gives_way_to_the_present_post(qa):
    assert qa.profile("cleo").role == "Lecturer, University of Oslo"


@pytest.mark.parametrize(
    ("section", "text", "topics"),
    [
        ("", "My research focuses on soil chemistry and the ecology of peat.", ["soil chemistry", "ecology", "peat"]),
        ("", "I am interested in tide models, which my sister builds.", ["tide models"]),
        ("", "She works on coastal erosion at Norvik University.", ["coastal erosion"]),
        ("", "He is passionate about building things.", []),
        ("Skills", "Skills\nWelding, C++\nLanguages: Sami", ["Welding", "C++", "Sami"]),
        ("Hobbies", "Rowing, chess", []),
    ],
)
def test_topics_are_what_a_bio_introduces_as_such(section, text, topics):
    assert list(stated_topics([SimpleNamespace(section=section, text=text)]).values()) == topics
