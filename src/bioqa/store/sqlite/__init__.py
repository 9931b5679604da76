"""The embedded back end: one SQLite file, with FTS5 for keywords and FAISS for vectors."""
