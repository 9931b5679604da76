import pytest

from bioqa.errors import NotFoundError

WELDER = "# Ada Roe\n\nAda Roe is a welder at Norvik Shipyard.\n"
DENTIST = "# Ada Roe\n\nAda Roe is a dentist in Quito, and was born there.\n"


def test_an_id_still_leads_to_its_person_when_a_namesake_comes_and_goes(make_qa):
    qa = make_qa({"welder.md": WELDER})
    (qa.settings.corpus / "dentist.md").write_text(DENTIST)
    assert qa.sync().people == 2
    meanwhile = qa.person("ada-roe")
    assert meanwhile.sources == ["welder.md"] and meanwhile.id != "ada-roe"

    (qa.settings.corpus / "lev.md").write_text("# Lev Orlin\n\nLev Orlin repairs clocks in Bern.\n")
    qa.sync(rebuild=True)
    assert qa.person("ada-roe") == meanwhile

    (qa.settings.corpus / "dentist.md").unlink()
    qa.sync()
    assert qa.person(meanwhile.id).id == "ada-roe"


def test_an_id_does_not_pass_to_another_person_who_takes_over_the_file(make_qa):
    qa = make_qa({"bio.md": WELDER})
    (qa.settings.corpus / "bio.md").write_text("# Lev Orlin\n\nLev Orlin repairs clocks in Bern.\n")
    qa.sync()
    with pytest.raises(NotFoundError):
        qa.person("ada-roe")
