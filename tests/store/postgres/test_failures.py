"""A database that is away, wrongly named or not fit for use gets one clear message, which holds no password."""

import logging
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from bioqa import BioQA, Settings
from bioqa.cli.main import main
from bioqa.errors import BioQAError, DatabaseUnavailableError, IndexUnusableError
from bioqa.store.postgres.connections import MOST_CONNECTIONS
from tests.store.roll import STAFF, Bio, names, prepare, publish

pytestmark = pytest.mark.slow

EVERYONE = [bio.name for bio in STAFF.values()]
IVO = {"ivo": Bio("Ivo Tarn", "Ivo breeds axolotls.")}


@pytest.fixture
def fails(postgres, caplog):
    @contextmanager
    def failing(kind, message):
        with caplog.at_level(logging.DEBUG), pytest.raises(BioQAError, match=message) as raised:
            yield
        assert raised.type is kind
        assert postgres.password not in "".join([*traceback.format_exception(raised.value), caplog.text])

    return failing


@pytest.fixture
def as_user(sql, database_url):
    """The address for a new user, who has no rights but those granted."""
    name = database_url.rpartition("/")[2]
    sql(f"CREATE USER {name} PASSWORD '{database_url.split(':')[2].partition('@')[0]}'")
    return name, database_url.replace("//bioqa:", f"//{name}:")


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_it_says_that_the_database_is_away_and_recovers_at_once(store, postgres, fails, mode):
    with ExitStack() as held:
        for _ in range(3):
            held.enter_context(store.read())
    with postgres.stopped(mode):
        for attempt in (lambda: names(store), lambda: names(store), lambda: publish(store, IVO)):
            with fails(DatabaseUnavailableError, r"postgresql://127.0.0.1:\d+/test\d+ cannot be reached"):
                attempt()
    assert names(store) == EVERYONE


def test_a_restart_between_questions_goes_unnoticed_and_one_during_a_question_does_not(store, postgres, fails):
    with fails(DatabaseUnavailableError, "cannot be reached"), store.read() as index:
        assert names(store) == EVERYONE  # This leaves a second connection in the pool.
        with postgres.stopped():
            pass
        index.people()
    assert names(store) == EVERYONE


def test_a_build_that_loses_its_connection_publishes_nothing_and_frees_the_lock(store, sql, fails):
    def build(writer):
        change = prepare(writer, IVO, ["ada"])
        sql("SELECT pg_terminate_backend(pid, 30000) FROM pg_locks WHERE locktype = 'advisory'")
        writer.publish(change)

    with fails(DatabaseUnavailableError, "cannot be reached"):
        store.write(build, print)
    assert names(store) == EVERYONE
    publish(store, IVO, progress=pytest.fail)


def test_more_readers_than_connections_wait_their_turn(store):
    with ThreadPoolExecutor(2 * MOST_CONNECTIONS) as pool:
        assert list(pool.map(names, [store] * 100)) == [EVERYONE] * 100


def test_processes_that_start_together_set_the_tables_up_once(opener, database_url, sql):
    def start(store):
        with pytest.raises(IndexUnusableError, match="There is no index"):
            names(store)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(start, [opener(database_url) for _ in range(4)]))
    assert sql("SELECT key FROM bioqa.meta") == [("format",)]


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("bioqa:{password}-not@{host}/postgres", "password authentication failed"),
        ("bioqa:{password}@{host}/nowhere", 'database "nowhere" does not exist'),
        ("{host}/nowhere?user=bioqa&password={password}", 'database "nowhere" does not exist'),
        ("bioqa:a@{password}@{host}/postgres", "%40"),
        ("bioqa:a/{password}@{host}/postgres", "%2F"),
        ("bioqa:{password}%zz@{host}/postgres", "%25"),
        ("bioqa:{password}/postgres", "cannot be read"),
        ("bioqa:{password}@{host}/postgres?colour=red", "cannot be read"),
    ],
)
def test_a_wrong_address_says_what_is_wrong(opener, postgres, fails, address, message):
    with fails(BioQAError, message):
        names(opener("postgresql://" + address.format(password=postgres.password, host=f"127.0.0.1:{postgres.port}")))


@pytest.mark.parametrize(
    "arguments", ["migrate URL", "people --index URL", "people --index=URL", "index URL", "people --to URL", "URL"]
)
def test_an_address_in_the_wrong_place_is_not_repeated(postgres, capsys, arguments):
    assert main(arguments.replace("URL", postgres.url()).split()) == 2
    assert "BIOQA_DATABASE_URL" in (said := capsys.readouterr().err) and postgres.password not in said


def test_nothing_that_can_be_printed_holds_the_password(store, database_url, postgres):
    with BioQA(settings=Settings(database_url=database_url)) as qa:
        shown = vars(qa), vars(store), qa.location, qa.status(), qa.settings.model_dump_json()
    assert postgres.password not in repr(shown)


def test_a_missing_extra_says_how_to_install_it(opener, database_url, fails, monkeypatch):
    for module in [name for name in sys.modules if name.startswith("bioqa.store.postgres.")]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "psycopg.errors", None)
    with fails(BioQAError, r"pip install .*\[postgres\]"):
        opener(database_url)


def test_a_server_without_pgvector_says_so(opener, database_url, sql, fails):
    if not sql("SELECT 1 FROM pg_settings WHERE name = 'extension_control_path'"):
        pytest.skip("Hiding an extension needs PostgreSQL 18.")
    with fails(BioQAError, "needs pgvector 0.8 or later, .* has none"):
        publish(opener(f"{database_url}?options=-cextension_control_path%3D/nowhere"), STAFF)


def test_a_database_that_cannot_hold_every_letter_is_refused(opener, postgres, fails):
    with fails(BioQAError, "encoding LATIN1.*ENCODING 'UTF8'"):
        publish(opener(postgres.new_database("ENCODING 'LATIN1'")), STAFF)


def test_a_user_without_rights_is_told_what_to_ask_for_and_that_is_enough(opener, as_user, sql, fails):
    store = opener(as_user[1])
    with fails(BioQAError, "permission denied.*administrator"):
        publish(store, STAFF)
    with pytest.raises(BioQAError) as raised:
        names(store)
    sql(str(raised.value).partition("there: ")[2])
    publish(store, STAFF)
    assert names(store) == EVERYONE


def test_a_user_who_may_only_read_can_ask_and_cannot_build(store, opener, as_user, sql, fails):
    name, reader = as_user[0], opener(as_user[1])
    with fails(BioQAError, "permission denied.*GRANT USAGE"):
        names(reader)
    sql(f"GRANT USAGE ON SCHEMA bioqa TO {name}; GRANT SELECT ON ALL TABLES IN SCHEMA bioqa TO {name}")
    with fails(BioQAError, "permission denied.*owner of the schema"):
        publish(reader, IVO)
    assert names(reader) == EVERYONE


def test_a_newer_format_is_refused_and_left_alone(store, sql, fails):
    sql("UPDATE bioqa.meta SET value = '99' WHERE key = 'format'")
    for attempt in (lambda: names(store), lambda: publish(store, IVO)):
        with fails(IndexUnusableError, "format 99.*Upgrade bioqa"):
            attempt()


def test_a_later_migration_runs_whole_or_not_at_all(store, sql, fails, tmp_path, monkeypatch):
    from bioqa.store.postgres.migrations import SCRIPTS
    from bioqa.store.sqlite.database import FORMAT_VERSION

    assert max(SCRIPTS) == FORMAT_VERSION, "Both back ends number their formats alike."
    monkeypatch.setitem(SCRIPTS, FORMAT_VERSION + 1, script := tmp_path / "next.sql")
    script.write_text("ALTER TABLE people ADD shoe integer; SELECT 1 / 0")
    with fails(BioQAError, "division by zero"):
        names(store)
    script.write_text("ALTER TABLE people ADD shoe integer")
    assert names(store) == EVERYONE
    assert sql("SELECT value FROM bioqa.meta WHERE key = 'format'") == [(str(FORMAT_VERSION + 1),)]
