"""A deleted bio is gone from every table, and from the planner's samples of them."""

import pytest

from tests.store.roll import STAFF, Bio, publish, vector_hash

pytestmark = pytest.mark.slow

ADA = ["Quillfeather", "axolotl", "ada.md", "professor", vector_hash("She keeps axolotls.").hex()]


@pytest.fixture
def traces(sql):
    def find(words):
        tables = [f"bioqa.{name}" for (name,) in sql("SELECT tablename FROM pg_tables WHERE schemaname = 'bioqa'")]
        rows = [sql(f"SELECT t::text FROM {table} t") for table in [*tables, "pg_stats"]]
        return [word for word in words if word.lower() in str(rows).lower()]

    return find


def test_a_deleted_bio_is_gone(store, traces, sql):
    publish(store, {f"p{n}": Bio(f"Kim {n}", "Kim welds.", [("Norvik", "welder")]) for n in range(30)})
    assert traces(ADA) == ADA
    publish(store, {}, removed=["ada"])
    assert traces([*ADA, "theorbo"]) == ["theorbo"]


def test_its_bytes_stay_in_the_servers_files_until_a_full_vacuum(store, sql):
    files_holding = """
    SELECT name FROM (SELECT 'base/' || oid || '/' AS folder FROM pg_database WHERE datname = current_database()) d,
    pg_ls_dir(folder) name WHERE position('Quillfeather' IN pg_read_binary_file(folder || name)) > 0"""
    publish(store, {}, removed=["ada"])
    sql("CHECKPOINT")
    assert sql(files_holding)
    sql("VACUUM FULL")
    sql("CHECKPOINT")
    assert sql(files_holding) == []


def test_words_edited_out_are_gone(store, traces):
    publish(store, {"ada": Bio("Ada Quillfeather", "Ada studies glaciers.")})
    assert traces(["axolotl", "Quillfeather"]) == ["Quillfeather"]


def test_the_last_bio_leaves_every_table_empty(store, sql):
    publish(store, {}, removed=list(STAFF))
    tables = [name for (name,) in sql("SELECT tablename FROM pg_tables WHERE schemaname = 'bioqa'")]
    assert [table for table in tables if sql(f"SELECT 1 FROM bioqa.{table}")] == ["meta"]
