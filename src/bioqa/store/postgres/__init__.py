"""The back end for several servers: PostgreSQL with pgvector. It needs the extra `postgres`."""
