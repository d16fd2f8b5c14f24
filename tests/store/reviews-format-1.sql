-- A file as format 1 was released. Never edit it: later formats must go on reading it.
PRAGMA user_version=1;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'tdtool','format 1','2026-12-25 11:41:44.743967+00:00');
CREATE TABLE annotations (
            review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
            ply INTEGER NOT NULL,
        centipawns INTEGER,
        mate_for TEXT CHECK (mate_for IN ('white', 'black')),
        mate_in INTEGER CHECK ((mate_in IS NULL) = (mate_for IS NULL))
            CHECK ((mate_in IS NULL) != (centipawns IS NULL))
    ,
            PRIMARY KEY (review, ply)
        ) WITHOUT ROWID;
INSERT INTO "annotations" VALUES('e1f502f26c46efbea72fed42',1,30,NULL,NULL);
CREATE TABLE evaluations (
            line TEXT NOT NULL REFERENCES lines,
            engine TEXT NOT NULL,
            depth INTEGER NOT NULL,
            ply INTEGER NOT NULL,
        centipawns INTEGER,
        mate_for TEXT CHECK (mate_for IN ('white', 'black')),
        mate_in INTEGER CHECK ((mate_in IS NULL) = (mate_for IS NULL))
            CHECK ((mate_in IS NULL) != (centipawns IS NULL))
    ,
            PRIMARY KEY (line, engine, depth, ply)
        ) WITHOUT ROWID;
INSERT INTO "evaluations" VALUES('cfb285b4e1272858f2ee86f7','Fish 1',10,2,NULL,'black',3);
CREATE TABLE lines (
            id TEXT PRIMARY KEY NOT NULL,
            start_fen TEXT NOT NULL,
            chess960 INTEGER NOT NULL,
            moves TEXT NOT NULL
        );
INSERT INTO "lines" VALUES('cfb285b4e1272858f2ee86f7','rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1',0,'e2e4 e7e5');
CREATE TABLE reviews (
            id TEXT PRIMARY KEY NOT NULL,
            line TEXT NOT NULL REFERENCES lines,
            white TEXT,
            black TEXT,
            result TEXT NOT NULL,
            formula TEXT NOT NULL,
            formula_version INTEGER NOT NULL,
            depth INTEGER NOT NULL,
            engine TEXT,
            requested_at TEXT NOT NULL,
            finished_at TEXT
        );
INSERT INTO "reviews" VALUES('e1f502f26c46efbea72fed42','cfb285b4e1272858f2ee86f7',NULL,NULL,'1-0','mean',1,10,'Fish 1','2026-12-25T11:41:44.747+00:00','2026-12-25T11:41:44.752+00:00');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX unfinished_reviews ON reviews (requested_at) WHERE finished_at IS NULL;
COMMIT;
