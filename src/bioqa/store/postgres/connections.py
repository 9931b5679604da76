"""Reaching the server: its address, a pool for readers, and its failures as messages that hold no password."""

import logging
import re
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import unquote

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolClosed, PoolTimeout
from pydantic import SecretStr

from bioqa.errors import BioQAError, DatabaseUnavailableError
from bioqa.store.postgres.session import ADAPTERS, SCHEMA, PostgresSession

# For one process. Six processes then fit under PostgreSQL's usual limit of 100.
MOST_CONNECTIONS = 16
_WAIT_SECONDS = 10
# A server that stops answering is given up within seconds. The address may say otherwise.
_DEFAULTS = {
    "application_name": "bioqa",
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
}
# Classes of SQLSTATE: the connection failed, or the server is stopping or was told to end this session.
_AWAY = ("08", "57P")
# A failure to connect has no SQLSTATE. These are the ones that waiting will not cure.
_REFUSED = re.compile("authentication failed|no password supplied|pg_hba.conf|does not exist|permission denied")
# Keepalives notice only an idle connection's loss. A build does without this, since a busy server can stall its COPY.
_READERS_DEFAULTS = {"tcp_user_timeout": "10000"}

# The pool logs what bioqa reports in its own words. Without a handler, Python would print that too.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Server:
    def __init__(self, url: SecretStr) -> None:
        given = _parsed(url.get_secret_value())
        host = ":".join(given[part] for part in ("host", "port") if part in given)
        self.location = f"postgresql://{host}/{given.get('dbname', '')}"
        self._options: dict[str, Any] = {**_DEFAULTS, **given, "client_encoding": "UTF8"}
        # A prepared statement's one plan would have to do for a list of any length.
        self._options |= {"autocommit": True, "prepare_threshold": None, "context": ADAPTERS}
        self._pool: ConnectionPool | None = None
        self._lock = threading.Lock()

    @contextmanager
    def own_session(self) -> Iterator[PostgresSession]:
        """On a connection that is closed afterwards, with whatever locks it holds."""
        with self.explaining(), psycopg.connect(**self._options) as connection:
            yield PostgresSession(connection)

    @contextmanager
    def pooled_session(self, opening: str) -> Iterator[tuple[PostgresSession, list[Any]]]:
        """A session in which this script has begun a transaction, and the script's rows."""
        for stale in range(MOST_CONNECTIONS + 1):
            with self._borrowed() as session:
                try:
                    rows = session.script(opening)
                except psycopg.Error:
                    if session.connection.broken and stale < MOST_CONNECTIONS:
                        continue  # The server has restarted since this connection was last used.
                    raise
                yield session, rows
                return

    @contextmanager
    def _borrowed(self) -> Iterator[PostgresSession]:
        pool = self._open_pool()
        stats = pool.get_stats()
        if not stats["pool_available"] and stats["pool_size"] < MOST_CONNECTIONS:
            psycopg.connect(**self._options).close()  # The pool would wait out its time, and not say what is wrong.
        connection = pool.getconn()
        try:
            yield PostgresSession(connection)
        finally:
            with suppress(psycopg.Error):
                connection.rollback()
            pool.putconn(connection)

    def _open_pool(self) -> ConnectionPool:
        with self._lock:
            if self._pool is None:
                # It tries to connect when asked, and once: a wait that doubles would delay recovery.
                limits: dict[str, Any] = {"timeout": _WAIT_SECONDS, "reconnect_timeout": 0, "num_workers": 1}
                options = _READERS_DEFAULTS | self._options
                self._pool = ConnectionPool(
                    kwargs=options, min_size=0, max_size=MOST_CONNECTIONS, name="bioqa", open=True, **limits
                )
                self._close_pool = weakref.finalize(self, self._pool.close, timeout=0)
            return self._pool

    def release(self) -> None:
        with self._lock:
            if self._pool is not None:
                self._close_pool()
                self._pool = None

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise self._explained(error) from None

    def _explained(self, error: psycopg.Error) -> BioQAError:
        first_line = (error.diag.message_primary or str(error)).partition("\n")[0]
        cause = first_line.rpartition("failed: ")[2].removeprefix("FATAL:").strip(" .")
        if error.sqlstate is None and _REFUSED.search(cause):
            return BioQAError(f"The database {self.location} refused bioqa: {cause}. Check its address.")
        if isinstance(error, psycopg.errors.InsufficientPrivilege):
            return BioQAError(
                f"The database {self.location} refused bioqa: {cause}. A build needs the owner of the schema {SCHEMA}, "
                f"and questions need `GRANT USAGE ON SCHEMA {SCHEMA}` and `GRANT SELECT` on all its tables."
            )
        if isinstance(error, PoolTimeout | PoolClosed):
            cause = "no connection to it is free"
        if isinstance(error, psycopg.OperationalError) and (error.sqlstate or "08").startswith(_AWAY):
            return DatabaseUnavailableError(
                f"The database {self.location} cannot be reached: {cause}. Try again once it is back."
            )
        return BioQAError(
            f"The index in {self.location} could not be read or written: {cause}. What was indexed before is unchanged."
        )


def _parsed(url: str) -> dict[str, str]:
    """Refuses an address in which a piece of the password could be taken for a host, a port or a database.

    libpq's own message is left out, since it quotes the address.
    """
    if re.fullmatch(r"[a-z]+://([^@/?]*@)?[^@]*", url) and "\0" not in unquote(url):
        with suppress(psycopg.Error, UnicodeError):
            given = {name: str(value) for name, value in conninfo_to_dict(url).items()}
            if re.fullmatch(r"[\d,]*", given.get("port", "")):
                return given
    raise BioQAError(
        "The database's address cannot be read. Write it as postgresql://user:password@host:port/database, with "
        "%40, %2F, %3F and %25 for any @, /, ? and % in the user or the password."
    )
