"""A real PostgreSQL with pgvector, on loopback: one server for a test run, and a fresh database for each test."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

_MISSING = (
    "It needs PostgreSQL with pgvector: `micromamba create -p DIR -c conda-forge postgresql pgvector`, "
    "and then DIR/bin in POSTGRES_BIN or on the PATH."
)
# PostgreSQL refuses to run as root.
_ACCOUNT = "nobody" if os.name == "posix" and os.geteuid() == 0 else None


class PostgresServer:
    user, password = "bioqa", "tell-no-one-4711"

    def __init__(self, programs, home):
        self._programs, self._home, self._numbers = programs, home, itertools.count()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (home / "password").write_text(self.password)
        if _ACCOUNT:
            for path in (home, home / "password"):
                shutil.chown(path, _ACCOUNT)
        login = f"--username={self.user}", "--pwfile=password", "--auth=scram-sha-256"
        self._run("initdb", "data", *login, "--encoding=UTF8", "--no-locale", "--no-sync")
        with (home / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses='127.0.0.1'\nport={self.port}\nunix_socket_directories=''\nfsync=off\n")

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments]
        done = subprocess.run(command, cwd=self._home, user=_ACCOUNT, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def start(self):
        self._run("pg_ctl", "start", "--pgdata=data", "--log=server.log", "--wait")

    def stop(self, mode="fast"):
        """`immediate` is a crash."""
        self._run("pg_ctl", "stop", "--pgdata=data", f"--mode={mode}", "--wait")

    @contextmanager
    def stopped(self, mode="fast"):
        self.stop(mode)
        try:
            yield
        finally:
            self.start()

    def url(self, database="postgres"):
        return f"postgresql://{self.user}:{self.password}@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, url=None):
        import psycopg

        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def new_database(self, options="LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"):
        """The address of an empty database. It sorts as a dictionary does, which SQLite does not."""
        name = f"test{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        return self.url(name)


@pytest.fixture(scope="session")
def postgres():
    pytest.importorskip("psycopg", reason="It needs the extra `postgres`.")
    initdb = shutil.which("initdb", path=os.environ.get("POSTGRES_BIN")) or pytest.skip(_MISSING)
    with tempfile.TemporaryDirectory(prefix="bioqa-postgres-") as home:  # pytest's own folders are closed to others.
        server = PostgresServer(Path(initdb).resolve().parent, Path(home))
        server.start()
        try:
            if not server.execute("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"):
                pytest.skip(_MISSING)
            yield server
        finally:
            server.stop("immediate")


@pytest.fixture
def database_url(postgres):
    url = postgres.new_database()
    yield url
    postgres.execute(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
