"""A deleted or hidden bio leaves no trace in any byte of the index's folder."""

import json
import random
import subprocess
import sys

import pytest

from bioqa.store import open_store

ADA = ("Quillfeather", "axolotl", "glaciolog", "ada.md")
HOLD_A_READ = """
import sys
from bioqa import Settings
from bioqa.store import open_store
with open_store(Settings(index=sys.argv[1])).read() as index:
    print(flush=True)
    input()
    print(len(index.people()), flush=True)
"""


def test_a_deleted_bio_is_gone_even_if_it_was_the_last(site):
    assert site.traces(*ADA) == list(ADA)
    (site.corpus / "ada.md").unlink()
    site.qa.sync()
    assert site.traces(*ADA, "theorbo") == ["theorbo"]
    (site.corpus / "ben.txt").unlink()
    site.qa.sync()
    assert site.traces("theorbo", "Marlowick", "Cremona") == []


def test_its_vector_goes_too(site):
    with open_store(site.qa.settings).read() as index:
        ids = [passage.id for passage in index.passages_of([site.qa.people("ada")[0].id])]
        stored = index.vectors(ids)[0].astype("<f2").tobytes()
    assert stored in (site.index / "bioqa.sqlite").read_bytes()
    (site.corpus / "ada.md").unlink()
    site.qa.sync()
    assert not any(stored in path.read_bytes() for path in site.index.iterdir())


def test_words_edited_out_are_gone(site):
    site.write("ada.md", (site.corpus / "ada.md").read_text().replace(" She keeps axolotls.", ""))
    site.qa.sync()
    assert site.traces("axolotl", "glaciolog") == ["glaciolog"]


def test_a_hidden_person_is_gone_until_shown_again(site, staff):
    site.write_records("staff.jsonl", [*staff(2), {"id": "x9", "name": "Cy Dovetail", "bio": "Cy bakes pretzels."}])
    site.qa.sync()
    site.write("bioqa.yaml", "hide:\n  - Ada Quillfeather\n  - x9\n")
    assert site.qa.sync().removed == ["ada.md"]
    version = site.qa.status().version
    assert (site.qa.sync().embedded, site.qa.status().version) == (0, version)
    assert site.traces(*ADA, "Dovetail", "pretzel") == []
    (site.corpus / "bioqa.yaml").unlink()
    assert site.qa.sync().added == ["ada.md"]
    assert {"Ada Quillfeather", "Cy Dovetail"} < set(site.names())


def test_rows_that_moved_between_pages_leave_no_copies(empty_site):
    """SQLite's `secure_delete` alone fails this."""
    chance = random.Random(1)

    def record():
        word = "Zq" + "".join(chance.choices("bcdfghklmnp", k=9))
        return {"id": word, "name": f"Ann {word}", "bio": f"Ann {word} studies {word}."}

    records, gone = [record() for _ in range(300)], []
    for _ in range(8):
        empty_site.write_records("staff.jsonl", records)
        empty_site.qa.sync()
        assert empty_site.traces(*gone) == []
        chance.shuffle(records)
        gone += [leaver["id"] for leaver in records[:20]]
        records = records[20:] + [record() for _ in range(20)]


@pytest.fixture
def reader(site):
    """Another process, in the middle of reading until it is sent a line."""
    command = [sys.executable, "-c", HOLD_A_READ, site.index]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        yield process
        process.kill()


def test_the_purge_waits_for_another_process_to_finish_reading(site, reader):
    (site.corpus / "ada.md").unlink()
    build = site.start()
    while build.poll() is None and len(site.names()) == 2:
        pass
    assert reader.communicate("\n")[0].strip() == "2"
    assert json.loads(build.communicate()[0])["warnings"] == []
    assert site.traces(*ADA) == []


def test_a_read_that_does_not_end_is_a_warning_and_the_next_sync_purges(site, reader, monkeypatch):
    monkeypatch.setattr("bioqa.store.sqlite.writer._PURGE_TRIES", 1)
    (site.corpus / "ada.md").unlink()
    assert "holding the index open" in site.qa.sync().warnings[0].reason
    assert site.names() == ["Ben Marlowick"]
    reader.kill()
    reader.wait()
    assert site.qa.sync().warnings == []
    assert site.traces(*ADA) == []
