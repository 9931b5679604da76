"""Setting up the database. `NNNN_*.sql` makes format N, which holds what the embedded index's format N does.

A released migration is never edited.
"""

from pathlib import Path

from psycopg import errors

from bioqa.errors import BioQAError, IndexUnusableError
from bioqa.store.postgres.session import SCHEMA, PostgresSession

SCRIPTS = {int(path.name[:4]): path for path in Path(__file__).parent.glob("*.sql")}
# Advisory locks are numbers that every program on a database shares. These begin with "bioqa" in ASCII.
BUILD_LOCK, _MIGRATION_LOCK = (int.from_bytes(b"bioqa" + name) for name in (b"b", b"m"))
# The first release whose approximate scans go on until they have found enough rows.
_OLDEST_PGVECTOR = (0, 8)


def is_current(found: int, location: str) -> bool:
    """Refuses a newer format."""
    if found > max(SCRIPTS):
        raise IndexUnusableError(
            f"The index in {location} has format {found}, and this release of bioqa reads up to {max(SCRIPTS)}. "
            "Upgrade bioqa, or name another database."
        )
    return found == max(SCRIPTS)


def migrate(session: PostgresSession, location: str) -> None:
    """Make the tables, or bring them to today's format, in one transaction."""
    if is_current(_format(session), location):
        return
    if (encoding := session.column("SHOW server_encoding")[0]) != "UTF8":
        raise BioQAError(
            f"The database {location} has the encoding {encoding}, which cannot hold every bio. "
            "Make one with `CREATE DATABASE name ENCODING 'UTF8' TEMPLATE template0`."
        )
    try:
        with session.transaction():
            session.run("SELECT pg_advisory_xact_lock(?)", _MIGRATION_LOCK)
            _require_pgvector(session, location)
            if not session.rows("SELECT FROM pg_namespace WHERE nspname = ?", SCHEMA):
                session.run(f"CREATE SCHEMA {SCHEMA}")
            session.enter_schema()
            found = _format(session)  # Another process may have been first.
            for number in sorted(number for number in SCRIPTS if number > found):
                session.script(SCRIPTS[number].read_text(encoding="utf-8"))
                session.write_meta(format=number)
    except (errors.InsufficientPrivilege, errors.ReadOnlySqlTransaction) as error:
        user = session.column("SELECT quote_ident(current_user)")[0]
        raise BioQAError(
            f"The tables in {location} cannot be set up: {error.diag.message_primary}. Have its administrator run "
            f"there: CREATE EXTENSION IF NOT EXISTS vector; CREATE SCHEMA IF NOT EXISTS {SCHEMA} AUTHORIZATION {user};"
        ) from None


def _format(session: PostgresSession) -> int:
    if not session.rows("SELECT FROM pg_tables WHERE schemaname = ? AND tablename = 'meta'", SCHEMA):
        return 0
    return session.number(f"SELECT max(value) FROM {SCHEMA}.meta WHERE key = 'format'")


def _require_pgvector(session: PostgresSession, location: str) -> None:
    sql = "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'vector'"
    version = next(iter(session.column(sql)), None)
    if version is None or tuple(map(int, version.split(".")[:2])) < _OLDEST_PGVECTOR:
        raise BioQAError(
            f"bioqa needs pgvector {'.'.join(map(str, _OLDEST_PGVECTOR))} or later, and {location} has "
            f"{version or 'none'}. Have its administrator install it on the server, and then run there: "
            "CREATE EXTENSION IF NOT EXISTS vector; ALTER EXTENSION vector UPDATE;"
        )
    session.run("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
