def test_similar_people_share_a_subject_and_never_include_the_person(make_qa):
    qa = make_qa(
        {
            "a.md": "# Ana Roy\n\nI study how honeybees navigate between flowers and the hive.",
            "b.md": "# Ben Lund\n\nMy research is on pollination and the foraging of bumblebees.",
            "c.md": "# Cleo Dunn\n\nI advise banks on mergers and contract law.",
        }
    )
    similar = qa.similar("ana-roy")
    assert ([person.name for person in similar.people], similar.note) == (["Ben Lund", "Cleo Dunn"], "")
    assert "bumblebees" in similar.people[0].citations[0].quote
    assert qa.similar("cleo-dunn").note.startswith("No other bio is much like")


def test_a_lone_person_has_nobody_similar(make_qa):
    similar = make_qa({"a.md": "# Ana Roy\n\nI study honeybees."}).similar("ana-roy")
    assert (similar.people, similar.note) == ([], "There is no other bio to compare.")
