"""Every test in this folder runs against both back ends."""

from functools import partial

import pytest

from bioqa import Settings
from bioqa.store import open_store
from tests.store.roll import STAFF, publish

BACK_ENDS = ["embedded", pytest.param("postgres", marks=pytest.mark.slow)]


@pytest.fixture(params=BACK_ENDS)
def reopen(request, opener):
    return partial(opener, request.getfixturevalue("database_url") if request.param == "postgres" else None)


@pytest.fixture
def store(reopen):
    """With three people in it."""
    publish(store := reopen(), STAFF)
    return store


@pytest.fixture(scope="module")
def bios():
    return STAFF


@pytest.fixture(scope="module", params=BACK_ENDS)
def _filled(request, tmp_path_factory, bios):
    url = request.getfixturevalue("postgres").new_database() if request.param == "postgres" else None
    store = open_store(Settings(index=tmp_path_factory.mktemp("index"), database_url=url))
    publish(store, bios)
    yield store
    store.release()


@pytest.fixture
def index(_filled):
    """A snapshot of the module's `bios`."""
    with _filled.read() as snapshot:
        yield snapshot
