-- A file as format 2 was released. Never edit it: later formats must go on reading it.
PRAGMA user_version=2;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'tdtool','format 1','2026-12-25 11:41:44.743967+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'tdtool','format 2','2026-12-25 16:45:36.798487+00:00');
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
CREATE TABLE cache (
            position TEXT NOT NULL,
            engine TEXT NOT NULL,
            budget TEXT NOT NULL,
            depth INTEGER NOT NULL,
            lines TEXT NOT NULL,
            PRIMARY KEY (position, engine, budget)
        ) WITHOUT ROWID;
INSERT INTO "cache" VALUES('00000000000000000000000000000000','Fish 1','10 0 3',10,'[[25,"d2d4","d4 d5"]]');
CREATE TABLE findings (
            review TEXT NOT NULL REFERENCES reviews ON DELETE CASCADE,
            kind TEXT NOT NULL CHECK (kind IN ('review', 'check')),
            ply INTEGER NOT NULL,
            engine TEXT NOT NULL,
            depth INTEGER NOT NULL,
            lines TEXT NOT NULL,
            PRIMARY KEY (review, kind, ply)
        ) WITHOUT ROWID;
INSERT INTO "findings" VALUES('e1f502f26c46efbea72fed42','check',1,'Fish 1',24,'[[["black",4],"e7e5","e5"]]');
INSERT INTO "findings" VALUES('e1f502f26c46efbea72fed42','review',0,'Fish 1',10,'[[25,"d2d4","d4 d5"]]');
INSERT INTO "findings" VALUES('e1f502f26c46efbea72fed42','review',2,'Fish 1',10,'[[["black",3],null,""]]');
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
        , seconds REAL, best_lines INTEGER NOT NULL DEFAULT 1, tags TEXT NOT NULL DEFAULT '{}', clocks TEXT NOT NULL DEFAULT '{}', queue TEXT CHECK (queue IN ('asked', 'bulk')), checked_at TEXT, filename TEXT, accuracies TEXT);
INSERT INTO "reviews" VALUES('e1f502f26c46efbea72fed42','cfb285b4e1272858f2ee86f7',NULL,NULL,'1-0','mean',1,10,'Fish 1','2026-12-25T11:41:44.747+00:00','2026-12-25T11:41:44.752+00:00',NULL,1,'{}','{}',NULL,'2026-12-25T16:45:36.801+00:00',NULL,NULL);
CREATE TABLE tournament_games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            event TEXT NOT NULL,
            digest TEXT NOT NULL,
            filename TEXT NOT NULL,
            number INTEGER NOT NULL,
            heading TEXT NOT NULL,
            play TEXT NOT NULL,
            attachment TEXT,
            review TEXT REFERENCES reviews ON DELETE CASCADE CHECK ((review IS NULL) = (attachment IS NULL)),
            UNIQUE (event, digest)
        );
INSERT INTO "tournament_games" VALUES(1,'event','b5007e7ae512665dc4279767','round1.pgn',1,'["Ann", "Bob", "1-0", {"White": "Ann", "Black": "Bob", "Round": "1"}]','["rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", false, "e2e4 e7e5", [[1, 30]], [[1, "1:30:00"]]]','[[1, 2, 3, 4], false, [["Ann", null], ["Bob", null]]]','e1f502f26c46efbea72fed42');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX reviews_by_line ON reviews (line);
CREATE INDEX reviews_by_time ON reviews (requested_at);
CREATE INDEX tournament_games_by_review ON tournament_games (review);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('tournament_games',1);
COMMIT;
