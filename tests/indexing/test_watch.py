"""Following a folder as editors, copies and deployments really change it."""

import json
import os
import shutil
import signal
import sys
import threading
import time
from contextlib import contextmanager

import pytest

PILOT = "Ben Marlowick\n\nBen Marlowick is a pilot.\n"
# Only a watcher that has missed the change waits this long.
GIVE_UP_SECONDS = 60


def eventually(holds):
    deadline = time.monotonic() + GIVE_UP_SECONDS
    while not holds():
        assert time.monotonic() < deadline, "the change was never followed"
        time.sleep(0.05)


@contextmanager
def watching(site, corpus=None):
    """Yields the results so far, once the watcher has caught up with an edit made before it began."""
    stop, results = threading.Event(), []
    site.write("ben.txt", "Ben Marlowick\n\nBen Marlowick is a cooper.\n")
    thread = threading.Thread(target=site.open(corpus).watch, args=(stop, results.append))
    thread.start()
    try:
        eventually(lambda: results)
        assert results.pop().changed == ["ben.txt"]
        yield results
    finally:
        stop.set()
        thread.join()


def save_through_a_temporary_file(path, text):
    draft = path.with_name(f".{path.name}.x7Qa")
    draft.write_text(text)
    path.rename(path.with_name(f"{path.name}~"))
    draft.rename(path)


def test_the_command_reports_each_change_until_interrupted(site):
    watcher = site.start("import signal; signal.signal(signal.SIGINT, signal.default_int_handler)", "--watch")
    try:
        assert json.loads(watcher.stdout.readline())["changed"] == []
        save_through_a_temporary_file(site.corpus / "ben.txt", PILOT)
        report = json.loads(watcher.stdout.readline())
        assert (report["added"], report["changed"], report["removed"]) == ([], ["ben.txt"], [])
    finally:
        watcher.send_signal(signal.SIGINT)
    assert "Traceback" not in watcher.communicate()[1]
    assert "pilot" in site.text("ben.txt")


def test_a_slow_copy_ends_up_whole(site, staff):
    content = "".join(json.dumps(record) + "\n" for record in staff(10))
    with watching(site) as results, (site.corpus / "staff.jsonl").open("w") as copy:
        copy.write(content[:555])
        copy.flush()
        eventually(lambda: results)
        copy.write(content[555:])
        copy.flush()
        eventually(lambda: results[-1].people == 12)
    assert results[0].warnings
    assert not results[-1].warnings


def test_new_folders_renames_and_deletions_are_followed_past_a_mistake(site):
    with watching(site) as results:
        site.write("bioqa.yaml", "hide: [\n")
        eventually(lambda: results)
        assert "bioqa.yaml" in str(results[0])
        (site.corpus / "bioqa.yaml").unlink()
        (site.corpus / "alumni").mkdir()
        (site.corpus / "ada.md").rename(site.corpus / "alumni/ada.md")
        eventually(lambda: site.qa.people("ada")[0].sources == ["alumni/ada.md"])
        (site.corpus / "alumni/ada.md").unlink()
        eventually(lambda: site.names() == ["Ben Marlowick"])


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda folder: folder.rename(folder.with_name("old"))])
def test_a_replaced_folder_is_followed(site, remove):
    with watching(site):
        remove(site.corpus)
        site.write("ben.txt", PILOT)
        eventually(lambda: site.names() == ["Ben Marlowick"])
        site.write("cy.txt", "Cy Dovetail\n\nCy Dovetail is a baker.\n")
        eventually(lambda: "Cy Dovetail" in site.names())


def test_a_link_that_is_pointed_at_a_new_release_is_followed(site):
    link = site.home / "current"
    link.symlink_to(site.corpus)
    with watching(site, link):
        release = shutil.copytree(site.corpus, site.home / "release")
        (release / "ada.md").unlink()
        link.unlink()
        link.symlink_to(release)
        eventually(lambda: site.names() == ["Ben Marlowick"])


def test_a_corpus_of_one_file_is_followed(site):
    site.open(site.corpus / "ben.txt").sync()
    with watching(site, site.corpus / "ben.txt"):
        save_through_a_temporary_file(site.corpus / "ben.txt", PILOT)
        eventually(lambda: "pilot" in site.text("ben.txt"))


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse such a name.")
def test_a_name_that_is_not_utf_8_is_indexed_and_watching_goes_on(site):
    with watching(site):
        site.write(os.fsdecode(b"caf\xe9.txt"), "Cy Dovetail\n\nCy Dovetail is a baker.\n")
        eventually(lambda: "Cy Dovetail" in site.names())
        site.write("ben.txt", PILOT)
        eventually(lambda: "pilot" in site.text("ben.txt"))


def test_a_watch_that_has_gone_deaf_is_renewed(site, monkeypatch):
    def deaf(*_, stop_event, **__):
        while not stop_event.wait(0.01):
            yield set()

    monkeypatch.setattr("watchfiles.watch", deaf)
    monkeypatch.setattr("bioqa.indexing.watch._RENEW_SECONDS", 0.1)
    monkeypatch.setattr("bioqa.indexing.watch._REST_FACTOR", 0)
    with watching(site):
        site.write("ben.txt", PILOT)
        eventually(lambda: "pilot" in site.text("ben.txt"))


def test_a_corpus_that_vanishes_is_reported_once_and_so_is_its_return(site):
    with watching(site) as results:
        away = site.corpus.rename(site.home / "away")
        eventually(lambda: results)
        assert "no folder or file" in str(results[0])
        away.rename(site.corpus)
        eventually(lambda: not isinstance(results[-1], Exception))
    assert (results[-1].people, results[-1].embedded) == (2, 0)
