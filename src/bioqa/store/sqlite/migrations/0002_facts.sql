CREATE TABLE facts (
    id INTEGER PRIMARY KEY, document INTEGER NOT NULL, relation TEXT NOT NULL, value TEXT NOT NULL,
    role TEXT, subject TEXT, start_year INTEGER, end_year INTEGER, is_current INTEGER, place TEXT,
    start INTEGER NOT NULL, end INTEGER NOT NULL, section TEXT NOT NULL, page INTEGER, structured INTEGER NOT NULL,
    ocr INTEGER NOT NULL, quote TEXT NOT NULL);
CREATE INDEX facts_by_document ON facts (document);
CREATE INDEX facts_by_value ON facts (value, place, relation);
CREATE INDEX facts_by_role ON facts (relation, role);
ALTER TABLE documents ADD COLUMN photo TEXT NOT NULL DEFAULT '';
ALTER TABLE documents ADD COLUMN links TEXT NOT NULL DEFAULT '[]';
ALTER TABLE documents ADD COLUMN ocr INTEGER NOT NULL DEFAULT 0;
ALTER TABLE passages ADD COLUMN ocr INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN photo TEXT NOT NULL DEFAULT '';
ALTER TABLE people ADD COLUMN links TEXT NOT NULL DEFAULT '[]';
