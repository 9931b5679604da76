"""Real processes that are killed, run out of disk, or run at the same time."""

import json
import signal
import sys
import threading

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL and resource limits")

BEFORE = ["Ada Quillfeather", "Ben Marlowick"]
NEWCOMERS, BATCH = 24, 8
# The process does something just before the nth SQL statement that holds some text.
AT_STATEMENT = """
import os, signal, sqlite3, bioqa.indexing.vectoriser
bioqa.indexing.vectoriser._BATCH, connect, seen = {batch}, sqlite3.connect, []
def trace(sql):
    if {text!r} in sql:
        seen.append(sql)
        if len(seen) == {nth}:
            {action}
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(trace)
    return connection
sqlite3.connect = traced
"""


def killed_at(site, text, nth=1):
    action = "os.kill(os.getpid(), signal.SIGKILL)"
    build = site.start(AT_STATEMENT.format(batch=BATCH, text=text, nth=nth, action=action))
    build.communicate()
    assert build.returncode == -signal.SIGKILL


def files_up_to(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))"


@pytest.mark.parametrize(
    ("statement", "nth", "left_to_embed", "published"),
    [
        ("INSERT OR IGNORE INTO vectors", 2 * BATCH + 3, NEWCOMERS - 2 * BATCH, False),
        ("INSERT INTO passages", 5, 0, False),
        ("INSERT INTO meta VALUES ('passages'", 1, 0, False),
        ("DELETE FROM vectors", 1, 0, True),
        ("VACUUM", 1, 0, True),
        ("wal_checkpoint", 1, 0, True),
    ],
)
def test_a_killed_build_leaves_one_whole_version_and_resumes(site, staff, statement, nth, left_to_embed, published):
    site.write_records("staff.jsonl", staff(NEWCOMERS))
    (site.corpus / "ada.md").unlink()
    killed_at(site, statement, nth)
    assert (site.qa.status().people, len(site.names())) == ((NEWCOMERS + 1,) * 2 if published else (2, 2))
    assert site.qa.search("theorbos")[0].person == "Ben Marlowick"
    report = site.qa.sync()
    assert (report.embedded, report.people) == (left_to_embed, NEWCOMERS + 1)
    assert site.traces("Quillfeather", "axolotl") == []


def test_a_killed_first_build_says_there_is_no_index_and_resumes(empty_site, staff, run_cli):
    empty_site.write_records("staff.jsonl", staff(NEWCOMERS))
    killed_at(empty_site, "INSERT INTO passages")
    done = run_cli("people", "--index", empty_site.index)
    assert done.returncode == 2
    assert "Run `bioqa index`" in done.stderr
    report = empty_site.qa.sync()
    assert (report.embedded, report.people) == (0, NEWCOMERS)


def test_what_a_killed_build_never_published_is_purged_with_its_file(site, staff):
    site.write_records("staff.jsonl", staff(NEWCOMERS, "zeppelins"))
    killed_at(site, "INSERT INTO meta VALUES ('passages'")
    (site.corpus / "staff.jsonl").unlink()
    site.qa.sync()
    assert site.traces("zeppelin") == []
    site.write_records("staff.jsonl", staff(NEWCOMERS, "zeppelins"))
    assert site.qa.sync().embedded == NEWCOMERS


@pytest.mark.parametrize("room", [1_000, 40_000, 150_000])
def test_a_full_disk_leaves_the_previous_index_answering(site, staff, room):
    site.write_records("staff.jsonl", staff(150))
    build = site.start(files_up_to(room))
    output, errors = build.communicate()
    assert (build.returncode, output) == (2, "")
    assert "free space" in errors
    assert "Traceback" not in errors
    assert site.names() == BEFORE
    assert site.qa.sync().people == 152


def test_questions_need_no_free_space(site, run_cli):
    import resource

    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    done = run_cli("people", "--json", "--index", site.index, preexec_fn=no_room)
    assert [person["name"] for person in json.loads(done.stdout)] == BEFORE


def test_a_second_build_waits_says_so_and_finds_nothing_to_do(site, staff):
    site.write_records("staff.jsonl", staff(NEWCOMERS))
    pause = "print('paused', file=sys.stderr, flush=True); os.kill(os.getpid(), signal.SIGSTOP)"
    first = site.start(AT_STATEMENT.format(batch=BATCH, text="INSERT INTO passages", nth=5, action=pause))
    try:
        assert "paused\n" in iter(first.stderr.readline, "")
        second = site.start()
        assert "Waiting for another build" in second.stderr.readline()
        assert site.names() == BEFORE
    finally:
        first.send_signal(signal.SIGCONT)
    reports = [json.loads(build.communicate()[0]) for build in (first, second)]
    assert [(report["people"], report["embedded"]) for report in reports] == [(26, NEWCOMERS), (26, 0)]


def test_each_search_during_rebuilds_comes_from_one_version(empty_site, staff):
    empty_site.write_records("staff.jsonl", staff(6, "kilns"))
    empty_site.qa.sync()
    asker, reports = empty_site.open(rerank=False), []

    def rebuild():
        for topic in ("looms", "kilns") * 4:
            empty_site.write_records("staff.jsonl", staff(6, topic))
            reports.append(empty_site.qa.sync())

    rebuilds = threading.Thread(target=rebuild)
    rebuilds.start()
    seen = set()
    while rebuilds.is_alive():
        passages = asker.search("Who has studied kilns or looms?")
        seen.add((len(passages), sum("kilns" in passage.text for passage in passages)))
    assert [report.warnings for report in reports] == [[]] * 8
    assert seen == {(6, 0), (6, 6)}
