-- library.sqlite in format 1, with made-up players. Every later tdtool must open it.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'tdtool','format 1','2026-12-31 07:20:43.586564+00:00');
CREATE TABLE checks (position TEXT, move TEXT, evaluations TEXT NOT NULL, PRIMARY KEY (position, move));
INSERT INTO "checks" VALUES('9223372036854775813','g4','[0,["black",1]]');
CREATE TABLE events (id INTEGER PRIMARY KEY, folded TEXT NOT NULL UNIQUE);
INSERT INTO "events" VALUES(1,'made-up games');
CREATE TABLE facts (page INTEGER PRIMARY KEY, rows BLOB NOT NULL);
INSERT INTO "facts" VALUES(0,X'000000000000000000000000000000000000000000000300000000000000000001000000020000000000000002029808D007B5D73401030000000400000001');
CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            fingerprint INTEGER NOT NULL,
            identity INTEGER NOT NULL,
            source INTEGER NOT NULL,
            white TEXT NOT NULL,
            black TEXT NOT NULL,
            outcome INTEGER NOT NULL,
            white_rating INTEGER NOT NULL,
            black_rating INTEGER NOT NULL,
            event TEXT NOT NULL,
            place TEXT NOT NULL,
            day INTEGER NOT NULL,
            time INTEGER NOT NULL,
            round TEXT NOT NULL,
            site TEXT NOT NULL,
            address TEXT NOT NULL,
            speed INTEGER NOT NULL,
            has_clocks INTEGER NOT NULL,
            has_evaluations INTEGER NOT NULL,
            notes_digest INTEGER NOT NULL,
            pgn TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,-705780219380808822,-6893245845951022022,1,'Ann','Bob',3,0,0,'','',0,0,'','','',0,1,1,-961374563176906520,'[White "Ann"]
[Black "Bob"]
[Result "0-1"]

1. f3 { [%eval 0.0] [%clk 0:00:20] } e5 { [%eval 0.0] [%clk 0:00:20] } 2. g4 { [%eval -2.0] } Qh4# 0-1
');
INSERT INTO "games" VALUES(2,2371887964965640672,-1800345100372752964,1,'Madeup, Ann','Madeup, Bob',2,2200,2000,'Made-up games','',20240309,0,'','','',2,0,0,0,'[Event "Made-up games"]
[White "Madeup, Ann"]
[Black "Madeup, Bob"]
[Result "1/2-1/2"]
[WhiteElo "2200"]
[BlackElo "2000"]
[Date "2024.03.09"]
[TimeControl "180+2"]

e4 e6 e5 d5 1/2-1/2

');
CREATE TABLE holdings (
            game INTEGER NOT NULL,
            source INTEGER NOT NULL,
            PRIMARY KEY (game, source)
        ) WITHOUT ROWID;
INSERT INTO "holdings" VALUES(1,1);
INSERT INTO "holdings" VALUES(2,1);
CREATE TABLE links (name INTEGER NOT NULL, other INTEGER NOT NULL, PRIMARY KEY (name, other));
INSERT INTO "links" VALUES(1,3);
INSERT INTO "links" VALUES(3,1);
CREATE TABLE names (
            id INTEGER PRIMARY KEY,
            key TEXT NOT NULL,
            site TEXT NOT NULL,
            written TEXT NOT NULL,
            UNIQUE (key, site)
        );
INSERT INTO "names" VALUES(1,'ann','','Ann');
INSERT INTO "names" VALUES(2,'bob','','Bob');
INSERT INTO "names" VALUES(3,'ann madeup','','Madeup, Ann');
INSERT INTO "names" VALUES(4,'bob madeup','','Madeup, Bob');
CREATE TABLE reviews (
            game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            method TEXT NOT NULL,
            by_engine INTEGER NOT NULL,
            evaluations TEXT NOT NULL,
            outline TEXT
        );
INSERT INTO "reviews" VALUES(1,'the PGN''s own evaluations',0,'[15,0,0,-200,["black",0]]','{"skipped_plies": 0, "endgame_from": 5, "clocks": [20.0, 20.0, null, null], "base": null, "increment": 0, "opening": ["Barnes Opening: Fool''s Mate", "A00", "Barnes Opening"], "line": [[18103358960322166545, "f3"], [4156933870375453815, "e5"], [1247419584386992665, "g4"], [6254818294033053860, "Qh4#"]]}');
CREATE TABLE sources (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL CHECK (kind IN ('file', 'lichess', 'chesscom', 'reviews')),
            name TEXT NOT NULL,
            added_at TEXT NOT NULL,
            complete INTEGER NOT NULL,
            left_out TEXT NOT NULL DEFAULT '',
            bookmark TEXT
        );
INSERT INTO "sources" VALUES(1,'file','games.pgn','2026-12-31T07:20:43+00:00',1,'',NULL);
INSERT INTO "sources" VALUES(2,'chesscom','madeup','2026-12-31T07:20:43+00:00',1,'','[202401, 202405, 202402]');
CREATE TABLE taken_reviews (review TEXT PRIMARY KEY NOT NULL, game INTEGER) WITHOUT ROWID;
CREATE TABLE visits (
            bucket INTEGER NOT NULL,
            first_game INTEGER NOT NULL,
            last_game INTEGER NOT NULL,
            rows BLOB NOT NULL
        );
INSERT INTO "visits" VALUES(17,1,2,X'198A40BD80B94F11010000008E07');
INSERT INTO "visits" VALUES(33,1,2,X'6A8EF2B745EF2721010000000000');
INSERT INTO "visits" VALUES(47,1,2,X'E8A4CA5F78028F2F02000000F308');
INSERT INTO "visits" VALUES(57,1,2,X'77C484AA5465B039010000003409');
INSERT INTO "visits" VALUES(86,1,2,X'A47874561994CD5601000000FB07');
INSERT INTO "visits" VALUES(135,1,2,X'8CDCA5F80358D087020000000000');
INSERT INTO "visits" VALUES(160,1,2,X'9B7F476C5559E5A0020000001C09');
INSERT INTO "visits" VALUES(174,1,2,X'8963439D7AB55DAE02000000340B');
INSERT INTO "visits" VALUES(251,1,2,X'113F63070F0D3CFB010000004D05113F63070F0D3CFB020000000C07');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX games_by_fingerprint ON games (fingerprint, identity);
CREATE INDEX holdings_by_source ON holdings (source);
CREATE INDEX visits_by_bucket ON visits (bucket, first_game, last_game);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sources',2);
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version=1;
