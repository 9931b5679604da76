"""`bioqa migrate`."""

import gzip
import json
from pathlib import Path

import pytest

from bioqa import BioQA, Settings
from bioqa.cli.main import main
from bioqa.store import FactFilter
from bioqa.store.postgres.writer import PostgresWriter
from tests.store.roll import STAFF, Bio, names, publish, vector_of

pytestmark = pytest.mark.slow

FORMAT1 = Path(__file__).parents[1] / "format1"
IVO = {"ivo": Bio("Ivo Tarn", "Ivo\0 breeds axolotls.", [("Tarn Farm", "owner")], former_ids=["ivo-old"])}


@pytest.fixture
def migrate(tmp_path, database_url):
    return lambda *more: main(["migrate", "--index", str(tmp_path / "index"), "--to", database_url, *more])


def contents(store):
    with store.read() as index:
        ids = index.nearest(vector_of("anything"), 99)
        found = index.passages(ids), index.vectors(ids).tolist(), index.best_keyword_matches([["axolotl"]], 9)
        return index.status, index.people(), index.person("ivo-old"), index.facts.find(FactFilter()), found


def test_everything_arrives_and_can_be_edited_there(opener, database_url, migrate, capsys):
    embedded, served = opener(), opener(database_url)
    publish(embedded, STAFF | IVO)
    assert migrate("--json") == 0
    assert json.loads(capsys.readouterr().out) == {"people": 4, "passages": 7, "embedded": 0}
    assert contents(served) == contents(embedded)
    for store in (embedded, served):
        publish(store, {"ada": Bio("Ada Roe", "Ada sells axolotls.")}, removed=["ben"])
    assert contents(served)[1:] == contents(embedded)[1:]


def test_another_index_is_overwritten_only_when_asked_and_only_whole(store, opener, migrate, capsys, monkeypatch):
    publish(opener(), IVO)
    before = contents(store)
    assert migrate() == 2
    assert "already holds an index, of 3 people" in capsys.readouterr().err
    with monkeypatch.context() as patch:
        patch.setattr(PostgresWriter, "_analyse", lambda _: (_ for _ in ()).throw(KeyboardInterrupt))
        assert migrate("--replace") == 130
    assert contents(store) == before
    assert (migrate("--replace"), migrate(), names(store)) == (0, 0, ["Ivo Tarn"])


def test_it_says_what_it_lacks(migrate, capsys):
    assert (migrate(), main(["migrate"])) == (2, 2)
    assert ["There is no index" in (said := capsys.readouterr().err), "--to postgresql://" in said] == [True, True]


@pytest.mark.models
def test_an_index_of_the_first_release_moves_and_is_never_embedded_again(tmp_path, database_url, migrate):
    (tmp_path / "index").mkdir()
    (tmp_path / "index/bioqa.sqlite").write_bytes(gzip.decompress((FORMAT1 / "bioqa.sqlite.gz").read_bytes()))
    assert migrate() == 0
    with BioQA(FORMAT1 / "corpus", settings=Settings(database_url=database_url, rerank=False)) as qa:
        assert "Norvik University" in [fact.value for fact in qa.facts("ada-roe")]
        assert qa.sync().embedded == 0
        assert qa.search("who restores theorbos")[0].person == "Ben Poe"
