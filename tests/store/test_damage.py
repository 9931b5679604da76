"""An index that is damaged, missing, or from a newer release."""

import random
import sqlite3
from contextlib import closing, suppress

import pytest

from bioqa import BioQAError
from bioqa.errors import IndexUnusableError
from bioqa.store.sqlite.database import _require_features

BIOS = {
    "ada.md": "# Ada Roe\n\nAda Roe is a glaciologist at Bergen University. She keeps axolotls.\n",
    "ben.txt": "Ben Poe\n\nBen Poe is a luthier in Cremona. He restores theorbos.\n",
}
DAMAGE = {
    "emptied": lambda data: b"",
    "cut inside the header": lambda data: data[:50],
    "cut in half": lambda data: data[: len(data) // 2],
    "not a database": lambda data: random.Random(0).randbytes(len(data)),
    "pages zeroed": lambda data: data[:4096] + bytes(len(data) - 4096),
    "text not UTF-8": lambda data: data.replace(b"theorbos", b"\xff\xfe\xfd\xfc\xfb\xfa\xf9\xf8"),
    "stamps garbled": lambda data: data.replace(b'{"embedder"', b'}"embedder"'),
}


@pytest.fixture
def qa(make_qa):
    return make_qa(BIOS, rerank=False)


def database(qa):
    return qa.settings.index / "bioqa.sqlite"


def everything(qa):
    people = qa.people()
    texts = [document.text for person in people for document in qa.documents(person.id)]
    return people, texts, qa.search("who restores theorbos")


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_says_how_to_repair_and_that_repairs_it(qa, kind, large, monkeypatch):
    if large:  # A large index is checked throughout only after a reader has met damage.
        monkeypatch.setattr("bioqa.store.sqlite.database._SMALL_BYTES", 0)
    sound = everything(qa)
    database(qa).write_bytes(DAMAGE[kind](database(qa).read_bytes()))
    with pytest.raises(IndexUnusableError, match="Run `bioqa index`"):
        everything(qa)
    qa.sync()
    assert everything(qa) == sound


def test_any_overwritten_stretch_is_an_error_or_harmless_and_is_repaired(qa):
    sound, data = everything(qa), database(qa).read_bytes()
    chance = random.Random(0)
    for end in range(4096, len(data) + 1, 4096):  # Each page keeps its rows at its end.
        start = end - chance.randrange(40, 200)
        database(qa).write_bytes(data[:start] + chance.randbytes(32) + data[start + 32 :])
        qa.close()
        with suppress(IndexUnusableError):
            everything(qa)
        qa.sync()
        assert everything(qa) == sound, f"after damage at byte {start}"


def test_a_newer_format_is_refused_and_left_untouched(qa):
    with closing(sqlite3.connect(database(qa))) as connection:
        connection.execute("PRAGMA user_version=999")
    before = {path.name: path.read_bytes() for path in qa.settings.index.iterdir()}
    for action in (qa.people, qa.sync, lambda: qa.sync(rebuild=True), lambda: qa.ask("Who is Ada Roe?")):
        with pytest.raises(IndexUnusableError, match=r"format 999.*Upgrade"):
            action()
    assert {path.name: path.read_bytes() for path in qa.settings.index.iterdir()} == before


def test_reading_a_missing_index_creates_nothing(qa, tmp_path):
    with pytest.raises(IndexUnusableError, match="no index"):
        type(qa)(index=tmp_path / "absent").people()
    assert list(tmp_path.iterdir()) == []


def test_a_file_in_the_place_of_the_index_is_named_and_kept(qa, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(BioQAError, match="it is a file"):
        type(qa)(qa.settings.corpus, tmp_path / "notes").sync()
    assert (tmp_path / "notes").read_text() == "mine"


def test_an_index_in_a_read_only_folder_answers(qa, monkeypatch):
    sound = everything(qa)
    monkeypatch.setattr("os.access", lambda *_: False)  # Permissions do not stop root, as whom tests often run.
    assert everything(qa) == sound


def failing(sql):
    return lambda *_: sqlite3.connect(":memory:").execute(sql)


@pytest.mark.parametrize("step", ["writer.SqliteWriter.publish", "integrity._check_vectors"])
def test_an_error_that_is_not_the_files_fault_deletes_nothing(qa, step, monkeypatch):
    sound = everything(qa)
    (qa.settings.corpus / "ben.txt").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(f"bioqa.store.sqlite.{step}", failing("CREATE VIRTUAL TABLE t USING absent"))
        with pytest.raises(BioQAError, match=r"no such module.*Nothing was deleted"):
            qa.sync()
    assert everything(qa) == sound


def test_a_garbled_table_is_proven_damage_and_is_repaired(qa):
    sound = everything(qa)
    database(qa).write_bytes(database(qa).read_bytes().replace(b"aliases TEXT", b"aliasez TEXT"))
    with pytest.raises(IndexUnusableError, match="`bioqa index`"):
        everything(qa)
    qa.sync()
    assert everything(qa) == sound


def test_a_damaged_index_stays_until_its_replacement_is_whole(qa, monkeypatch):
    damaged = DAMAGE["text not UTF-8"](database(qa).read_bytes())
    database(qa).write_bytes(damaged)
    monkeypatch.setattr("bioqa.store.sqlite.writer.SqliteWriter.publish", failing("not SQL"))
    with pytest.raises(BioQAError, match="syntax error"):
        qa.sync()
    assert database(qa).read_bytes() == damaged
    assert [path.name for path in qa.settings.index.iterdir() if path.is_dir()] == []


def test_an_old_sqlite_is_named_and_not_taken_for_damage(qa, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 26, 0))
    monkeypatch.setattr("bioqa.store.sqlite.database._require_features", _require_features.__wrapped__)
    for action in (qa.people, qa.sync):
        with pytest.raises(BioQAError, match=r"needs SQLite 3\.35"):
            action()
