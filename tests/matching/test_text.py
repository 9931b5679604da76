import json

import numpy as np
import pytest

from bioqa.errors import InputError
from bioqa.matching import shortlist
from bioqa.matching.windows import windows
from bioqa.models.toolkit import Toolkit

ROBOTS = "We teach a robot gripper to pick up soft fruit, using touch sensors and reinforcement learning."
AUCTIONS = "A mechanism for selling several items to strategic bidders, with bounds on revenue at equilibrium."
TRANSLATION = "Adapting multilingual language models to translate languages that have little parallel text."
BEES = "I study how honeybees navigate between flowers and the hive."
CHORES = [
    "I chair the parking committee and book the rooms for our meetings.",
    "I play the oboe in an amateur orchestra on Thursday evenings.",
    "I once worked as an accountant for a shipping firm.",
    "I collect medieval coins and write about their minting.",
    "I teach a course on contract law.",
]
SMALL_PRINT = (
    "Applications must be submitted through the portal before the closing date. Budgets should list salaries, travel "
    "and overheads separately. Late or incomplete forms will be returned. Each applicant needs a letter from their "
    "host institution.\n\n"
)


def names(matches):
    return [person.name for person in matches.people]


def scores(matches):
    return {person.name: person.score for person in matches.people}


def bio(name, *sections):
    return f"# {name}\n\n" + "".join(f"## Part {number}\n\n{text}\n\n" for number, text in enumerate(sections))


def directory(bios):
    rows = ({"id": f"p{number}", "name": name, "bio": text} for number, (name, text) in enumerate(bios))
    return {"people.jsonl": "\n".join(map(json.dumps, rows))}


@pytest.fixture(scope="module")
def embedder(researchers):
    return Toolkit(researchers.settings, print).embedder


def test_a_file_of_papers_is_one_person(researchers, papers):
    assert sorted(person.name for person in researchers.people()) == sorted(papers)


@pytest.mark.parametrize(
    ("text", "expert"), [(ROBOTS, "Tomas Okonjo"), (AUCTIONS, "Renata Vidal"), (TRANSLATION, "Ilse Maarten")]
)
def test_the_expert_comes_first_and_everyone_is_scored_with_exact_quotes(researchers, text, expert):
    matches = researchers.match(text, top=3)
    assert (names(matches)[0], len(matches.people), matches.note) == (expert, 3, "")
    assert list(scores(matches).values()) == sorted(scores(matches).values(), reverse=True)
    for person in matches.people:
        assert person.citations
        for cited in person.citations:
            assert cited.person_id == person.id
            assert researchers.document(cited.document_id).text[cited.start : cited.end] == cited.quote


def test_a_long_record_scores_the_mean_cosine_of_its_three_best_papers_less_a_constant(make_qa, papers, embedder):
    own = [f"{title}\n\n{abstract}" for each in papers.values() for title, abstract in each.items()]
    own.append(f"Bees\n\n{BEES}")
    qa = make_qa({"a.md": "# Ana Long\n\n" + "".join(f"## {paper}\n\n" for paper in own)})
    long_abstract = f"{ROBOTS} {AUCTIONS} {TRANSLATION} " + SMALL_PRINT.strip() * 6
    assert len(windows(long_abstract, embedder)) > 1
    whole = embedder.passages([paper.replace("\n\n", ": ") for paper in own])
    for text in (ROBOTS, AUCTIONS, TRANSLATION, long_abstract):
        plain = np.sort(whole @ embedder.query(text))[-3:].mean()
        assert scores(qa.match(text))["Ana Long"] == pytest.approx(plain - 0.015 * np.log2(10), abs=0.01)


def test_a_short_relevant_bio_outranks_a_long_one_that_is_only_nearby(make_qa, papers):
    abstracts = [abstract for each in papers.values() for abstract in each.values()]
    qa = make_qa(
        {"a.md": bio("Ana Short", "I work on speech recognition."), "b.md": bio("Ben Long", *abstracts, *CHORES)}
    )
    text = "We train neural models that transcribe spoken Finnish and Swahili, and evaluate them on noisy recordings."
    assert names(qa.match(text)) == ["Ana Short", "Ben Long"]


def test_a_score_does_not_depend_on_who_else_is_ranked(researchers):
    alone = researchers.match(ROBOTS, top=1, exclude=["Tomas Okonjo", "Ilse Maarten"])
    assert scores(alone) == {"Renata Vidal": scores(researchers.match(ROBOTS))["Renata Vidal"]}


def test_one_persons_scores_order_texts_by_their_expertise(researchers):
    texts = [ROBOTS, "Detecting and tracking objects in video from a moving camera.", "Tax law in ancient Rome."]
    own = [scores(researchers.match(text))["Tomas Okonjo"] for text in texts]
    assert own[0] > own[1] > own[2]


def test_it_says_when_nobody_fits(researchers):
    matches = researchers.match("Wanted: a pastry chef for wedding cakes.")
    assert matches.note.startswith("Nobody fits")
    assert len(matches.people) == 3


@pytest.mark.parametrize("before", [0, 15, 40])
def test_the_subject_of_a_long_text_counts_wherever_it_stands(researchers, papers, before):
    subject = papers["Tomas Okonjo"]["Footstep Planning on Loose Ground"]
    text = SMALL_PRINT * before + f"{subject}\n\n" + SMALL_PRINT * (40 - before)
    assert names(researchers.match(text))[0] == "Tomas Okonjo"


@pytest.mark.parametrize("text", [SMALL_PRINT * 20, "word " * 900, "研究機器人" * 300, "x" * 9000, "a,b;" * 500])
def test_windows_leave_nothing_out_and_the_model_reads_each_to_its_end(embedder, text):
    pieces = windows(text, embedder)
    assert "".join("".join(pieces).split()) == "".join(text.split())
    assert all(embedder.reach(piece) == len(piece) for piece in pieces)


def test_length_neither_wins_nor_sinks_a_bio(make_qa):
    nearby = ["I keep a vegetable garden.", "I photograph birds.", "I have written about fish migration."]
    qa = make_qa(
        {
            "short.md": bio("Ana Short", BEES),
            "padded.md": bio("Ben Padded", BEES, *CHORES),
            "broad.md": bio("Cleo Broad", *nearby, *CHORES),
            "deep.md": bio("Dev Deep", BEES, "My lab tracks foraging bees by radar.", "I model how bees find flowers."),
        }
    )
    assert names(qa.match("How bees find their way to flowers")) == [
        "Dev Deep",
        "Ana Short",
        "Ben Padded",
        "Cleo Broad",
    ]


def test_repeating_a_section_adds_nothing(make_qa):
    bees, law = f"## Bees\n\n{BEES}\n\n", f"## Law\n\n{CHORES[-1]}\n\n"
    qa = make_qa({"a.md": f"# Ana Once\n\n{bees}{law}", "b.md": f"# Ben Thrice\n\n{(bees + law) * 3}"})
    assert len(set(scores(qa.match("bee navigation")).values())) == 1


@pytest.mark.parametrize("who", ["tomas-okonjo", "Tomas Okonjo", "OKONJO, Tomás", "Dr. T. Okonjo", "okonjo"])
def test_a_person_is_left_out_by_id_or_name(researchers, who):
    matches = researchers.match(ROBOTS, top=2, exclude=[who])
    assert sorted(names(matches)) == ["Ilse Maarten", "Renata Vidal"]
    assert "left out" not in matches.note


@pytest.mark.parametrize("who", ["Tomas Vidal", "B. Okonjo", "?!", "word " * 2000 + "x"])
def test_a_name_that_fits_nobody_is_reported(researchers, who):
    matches = researchers.match(ROBOTS, exclude=[who])
    assert len(matches.people) == 3
    assert "was not left out" in matches.note


def test_namesakes_are_all_left_out_and_the_note_says_so(make_qa):
    qa = make_qa(directory([("Ana Roy", BEES), ("Ana Roy", CHORES[0])]))
    matches = qa.match(BEES, exclude=["Ana Roy"])
    assert matches.people == []
    assert "fits 2 people" in matches.note


def test_someone_with_only_a_name_is_still_ranked(make_qa):
    qa = make_qa({"a.md": bio("Ana Roy", BEES), "b.md": "# Ben Blank\n"})
    assert names(qa.match(BEES, top=5)) == [person.name for person in qa.people()]


def test_an_empty_index_matches_nobody(make_qa):
    matches = make_qa({}).match(BEES)
    assert (matches.people, matches.note) == ([], "There is no bio to match against.")


@pytest.mark.parametrize("arguments", [{"text": " "}, {"text": BEES, "top": 0}, {"text": BEES, "exclude": [" "]}])
def test_bad_arguments_are_refused(researchers, arguments):
    with pytest.raises(InputError):
        researchers.match(**arguments)


@pytest.mark.parametrize("text", ["bee navigation", SMALL_PRINT * 12 + BEES])
def test_a_large_index_is_shortlisted_to_the_same_best_people(make_qa, monkeypatch, text):
    crowd = [(f"Ana Roy{'a' * number}", f"{CHORES[number % 5]} My office is room {number}.") for number in range(80)]
    qa = make_qa(directory([*crowd, ("Ben Keeper", BEES), ("Cleo Hive", "I breed bees.")]))
    exact = qa.match(text, top=2, exclude=["Cleo Hive"])
    monkeypatch.setattr(shortlist, "EVERYONE_UP_TO", 0)
    monkeypatch.setattr(shortlist, "_FEWEST_CANDIDATES", 1)
    assert qa.match(text, top=2, exclude=["Cleo Hive"]) == exact
    assert len(qa.match(text, top=82).people) == 82
