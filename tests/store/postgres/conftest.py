"""What only the PostgreSQL back end has to get right."""

import pytest

from tests.store.roll import STAFF, publish


@pytest.fixture
def store(opener, database_url):
    """With three people in it."""
    publish(store := opener(database_url), STAFF)
    return store


@pytest.fixture
def sql(postgres, database_url):
    return lambda statement: postgres.execute(statement, database_url)
