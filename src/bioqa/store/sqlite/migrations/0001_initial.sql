CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE files (source TEXT PRIMARY KEY, digest TEXT NOT NULL, warnings TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE documents (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, source TEXT NOT NULL, digest TEXT NOT NULL,
    person TEXT, rank INTEGER, indexed_at TEXT NOT NULL, headline TEXT NOT NULL, warnings TEXT,
    clues TEXT NOT NULL, text TEXT NOT NULL);
CREATE INDEX documents_by_source ON documents (source, id, digest);
CREATE INDEX documents_by_person ON documents (person, rank);
CREATE INDEX documents_with_warnings ON documents (source, id, warnings) WHERE warnings IS NOT NULL;
CREATE TABLE vectors (key INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, vector BLOB NOT NULL);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, document INTEGER NOT NULL, vector INTEGER NOT NULL,
    start INTEGER NOT NULL, end INTEGER NOT NULL, section TEXT NOT NULL, page INTEGER, structured INTEGER NOT NULL,
    text TEXT NOT NULL, terms TEXT NOT NULL);
CREATE INDEX passages_by_document ON passages (document);
CREATE INDEX passages_by_vector ON passages (vector);
CREATE VIRTUAL TABLE keywords USING fts5 (
    terms, content=passages, content_rowid=id, tokenize="ascii tokenchars '+#'");
CREATE VIRTUAL TABLE keyword_counts USING fts5vocab (keywords, row);
CREATE TABLE people (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, aliases TEXT NOT NULL, documents TEXT NOT NULL, sort TEXT NOT NULL,
    headline TEXT NOT NULL, sources TEXT NOT NULL, words TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX people_by_name ON people (sort, id);
CREATE TABLE names (token TEXT NOT NULL, person TEXT NOT NULL, PRIMARY KEY (token, person)) WITHOUT ROWID;
CREATE INDEX names_by_person ON names (person);
CREATE TABLE redirects (former TEXT PRIMARY KEY, person TEXT NOT NULL) WITHOUT ROWID;
