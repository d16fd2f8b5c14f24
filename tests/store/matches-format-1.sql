-- matches.sqlite in format 1, with made-up players and prices. Every later tdtool must open it.
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'tdtool','format 1','2026-12-31 09:53:12.255396+00:00');
CREATE TABLE games (
            id INTEGER PRIMARY KEY,
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            tags TEXT NOT NULL,
            result TEXT NOT NULL,
            forfeit INTEGER NOT NULL,
            stage TEXT NOT NULL,
            fingerprint TEXT NOT NULL,
            plies INTEGER NOT NULL,
            line TEXT,
            pgn TEXT NOT NULL
        );
INSERT INTO "games" VALUES(1,'692d4efb22','{"event": "Club match", "date": "2025.03.01", "white": "Madeup, Ann", "black": "Madeup-Elm, Bob", "round": "1", "whiteelo": "2100", "blackelo": "2000"}','0-1',0,'','56d5a4c908879420',4,'def5025a020eb35447fa18d0','[Event "Club match"]
[Date "2025.03.01"]
[White "Madeup, Ann"]
[Black "Madeup-Elm, Bob"]
[Result "0-1"]
[Round "1"]
[WhiteElo "2100"]
[BlackElo "2000"]

f3 {[%eval 0.0]} e5 {[%eval 0.0]} g4 {[%eval -2.0]} Qh4# 0-1');
INSERT INTO "games" VALUES(2,'692d4efb22','{"event": "Club match", "date": "2025.??.??", "white": "Madeup-Elm, Bob", "black": "Madeup, Ann", "round": "2"}','-/+',1,'','',0,NULL,'[Event "Club match"]
[Date "2025.??.??"]
[White "Madeup-Elm, Bob"]
[Black "Madeup, Ann"]
[Result "-/+"]
[Round "2"]

');
INSERT INTO "games" VALUES(3,'692d4efb22','{"event": "Club match", "date": "2025.??.??", "white": "Madeup, Ann", "black": "Madeup-Elm, Bob", "round": "3", "whiteelo": "2100", "blackelo": "2000"}','1/2-1/2',0,'','c32eeb70bfd31775',2,'87d39cc67935e9472953221a','[Event "Club match"]
[Date "2025.??.??"]
[White "Madeup, Ann"]
[Black "Madeup-Elm, Bob"]
[Result "1/2-1/2"]
[Round "3"]
[WhiteElo "2100"]
[BlackElo "2000"]

a3 d6 1/2-1/2');
INSERT INTO "games" VALUES(4,'692d4efb22','{"event": "Club match", "date": "2025.??.??", "white": "Madeup, Ann", "black": "Madeup-Elm, Bob", "round": "TB1", "whiteelo": "2100", "blackelo": "2000"}','1-0',0,'Tiebreak','bb8fd1f75f9a4f0b',2,'bbf4ed2c83237200eac8d0a5','[Event "Club match"]
[Date "2025.??.??"]
[White "Madeup, Ann"]
[Black "Madeup-Elm, Bob"]
[Result "1-0"]
[Round "TB1"]
[WhiteElo "2100"]
[BlackElo "2000"]

a3 g6 1-0');
CREATE TABLE markets (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            match TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
            market TEXT NOT NULL
        );
INSERT INTO "markets" VALUES(1,'5034103f1a','{"contract":{"venue":"Polymarket","label":"Made up: Di","id":"77","parent":"0xab"},"for_first":false,"prices":{"venue":"Polymarket","quotes":[[1732492800,0.4]],"trades":[[1732492860,0.45,12.5]]},"recorded":1732492920}');
CREATE TABLE matches (key TEXT PRIMARY KEY NOT NULL, choices TEXT NOT NULL);
INSERT INTO "matches" VALUES('692d4efb22','{"players":["Madeup, Ann","Madeup-Elm, Bob"],"ratings":[null,null],"games":3,"wins":null,"if_level":"tiebreak","plays_on":false,"results":"","k":0.8,"edge":40.0,"draw_rate":0.68,"year":0}');
INSERT INTO "matches" VALUES('5034103f1a','{"players":["Cy Madeup","Di Madeup"],"ratings":[1900,null],"games":null,"wins":3,"if_level":"second","plays_on":true,"results":"1 =","k":0.35,"edge":40.0,"draw_rate":0.68,"year":2026}');
CREATE TABLE turning_points (review TEXT PRIMARY KEY NOT NULL, points TEXT NOT NULL);
INSERT INTO "turning_points" VALUES('a-review','[{"ply":3,"move":"2. g4","white":true,"before":48.0,"cost":48.0,"best":"e4","missed_win":false,"depth":24}]');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX games_by_match ON games (match);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('markets',1);
COMMIT;
PRAGMA user_version=1;
