import pytest

from bioqa import Settings
from bioqa.store import open_store


@pytest.fixture
def opener(tmp_path):
    """Opens the store in a database, or else the embedded one, as another process would."""
    opened = []

    def open_one(database_url=None):
        opened.append(open_store(Settings(index=tmp_path / "index", database_url=database_url)))
        return opened[-1]

    yield open_one
    for store in opened:
        store.release()
