BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'tdtool','format 1','2026-12-25 12:26:37.968981+00:00');
CREATE TABLE "changed_records" (
   "change" INTEGER REFERENCES "changes"("id"),
   "kind" TEXT,
   "key" TEXT,
   "before" TEXT,
   "after" TEXT,
   PRIMARY KEY ("change", "kind", "key")
);
INSERT INTO "changed_records" VALUES(1,'event','',NULL,'{"part":{"name":"Everything","place":"Hall","federation":"NOR","start":"2026-05-01","end":"2026-05-01","arbiter":"Arbiter","deputies":["Deputy"],"time_control":"90+30","people":[],"sections":[]},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'person','1',NULL,'{"part":{"id":1,"name":"Ann Made-up","title":"FM","federation":"NOR","fide_id":"0123456","uschess_id":"00123","born":"1990-11-30","sex":"w","club":"Rooks"},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'person','2',NULL,'{"part":{"id":2,"name":"Made-up 2","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'person','3',NULL,'{"part":{"id":3,"name":"Made-up 3","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'person','4',NULL,'{"part":{"id":4,"name":"Made-up 4","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'person','5',NULL,'{"part":{"id":5,"name":"Made-up 5","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'section','1',NULL,'{"part":{"id":1,"name":"Open","system":"dutch","planned_rounds":3,"numbering":"rating","scoring":{"win":"1","draw":"1/2","loss":"0","pairing_bye":"1","absence":"0"},"tiebreaks":["BH","DE"],"rating_systems":["fide","elo"],"club_rules":{"k":24,"floor":800,"start_rating":1000},"round_dates":["2026-05-01",null],"forbidden_pairs":[{"entries":[1,3],"first_round":2,"last_round":3}],"decisions":{"first_colour":"black","play_offs":[[2,1]],"lots":[[3,1]],"penalties":[{"entry":3,"points":"1/2","round":1,"reason":"Phone"}],"prizes_paid":[{"entry":2,"prize":"First","cents":10050}]},"entries":[],"rounds":[]},"section":0,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'entry','1',NULL,'{"part":{"id":1,"person":1,"number":1,"rating":2390,"rating_source":"May list","rating_inputs":{"elo":{"rating":1500,"games":4,"k":32,"peak":1550,"floor":1300}},"requested_byes":{},"withdrawn_from":null,"virtual_points":["1/2"]},"section":1,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'entry','2',NULL,'{"part":{"id":2,"person":2,"number":2,"rating":2100,"rating_source":null,"rating_inputs":{},"requested_byes":{"3":"half"},"withdrawn_from":null,"virtual_points":[]},"section":1,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'entry','3',NULL,'{"part":{"id":3,"person":3,"number":3,"rating":null,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":2,"virtual_points":[]},"section":1,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'round','1/1',NULL,'{"part":{"number":1,"games":[],"byes":[{"entry":3,"kind":"pairing"}],"published":true,"record":{"engine":"gacrux","engine_version":"1","first_colour":"black","last_round":false,"inputs":[{"entry":1,"number":1,"score":"1/2","history":"H","present":true}],"manual_changes":["Swapped"]}},"section":1,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'game','1',NULL,'{"part":{"id":1,"white":1,"black":2,"result":null,"pairing_result":null,"rating_result":null,"rating_only":false,"colours_known":true,"table":7,"note":"By the door"},"section":1,"round":1,"position":0}');
INSERT INTO "changed_records" VALUES(1,'game','2',NULL,'{"part":{"id":2,"white":2,"black":1,"result":{"white":"win","black":"loss","rated":true},"pairing_result":null,"rating_result":{"white":"loss","black":"win","rated":true},"rating_only":false,"colours_known":true,"table":null,"note":""},"section":1,"round":1,"position":1}');
INSERT INTO "changed_records" VALUES(1,'game','3',NULL,'{"part":{"id":3,"white":3,"black":5,"result":{"white":"win","black":"loss","rated":true},"pairing_result":null,"rating_result":null,"rating_only":true,"colours_known":true,"table":null,"note":""},"section":1,"round":1,"position":2}');
INSERT INTO "changed_records" VALUES(1,'section','2',NULL,'{"part":{"id":2,"name":"Under 1800: A/B","system":"dutch","planned_rounds":null,"numbering":"given","scoring":{"win":"1","draw":"1/2","loss":"0","pairing_bye":"1/2","absence":"0"},"tiebreaks":null,"rating_systems":["fide"],"club_rules":{"k":null,"floor":100,"start_rating":1200},"round_dates":[],"forbidden_pairs":[],"decisions":{"first_colour":null,"play_offs":[],"lots":[],"penalties":[],"prizes_paid":[]},"entries":[],"rounds":[]},"section":0,"round":0,"position":1}');
INSERT INTO "changed_records" VALUES(1,'entry','4',NULL,'{"part":{"id":4,"person":4,"number":2,"rating":1700,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":null,"virtual_points":[]},"section":2,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'entry','5',NULL,'{"part":{"id":5,"person":5,"number":1,"rating":1600,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":null,"virtual_points":[]},"section":2,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'entry','6',NULL,'{"part":{"id":6,"person":1,"number":3,"rating":1500,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":null,"virtual_points":[]},"section":2,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'round','2/1',NULL,'{"part":{"number":1,"games":[],"byes":[{"entry":5,"kind":"full"}],"published":true,"record":null},"section":2,"round":0,"position":0}');
INSERT INTO "changed_records" VALUES(1,'game','4',NULL,'{"part":{"id":4,"white":4,"black":6,"result":null,"pairing_result":{"white":"draw","black":"draw","rated":true},"rating_result":null,"rating_only":false,"colours_known":false,"table":null,"note":""},"section":2,"round":1,"position":0}');
INSERT INTO "changed_records" VALUES(2,'game','1','{"part":{"id":1,"white":1,"black":2,"result":null,"pairing_result":null,"rating_result":null,"rating_only":false,"colours_known":true,"table":7,"note":"By the door"},"section":1,"round":1,"position":0}','{"part":{"id":1,"white":1,"black":2,"result":{"white":"win","black":"loss","rated":true},"pairing_result":null,"rating_result":null,"rating_only":false,"colours_known":true,"table":7,"note":"By the door"},"section":1,"round":1,"position":0}');
CREATE TABLE "changes" (
   "id" INTEGER PRIMARY KEY,
   "event" TEXT NOT NULL,
   "at" TEXT NOT NULL,
   "name" TEXT NOT NULL,
   "summary" TEXT NOT NULL,
   "request_key" TEXT NOT NULL,
   "undoes" INTEGER,
   "backup" TEXT
);
INSERT INTO "changes" VALUES(1,'1ae68883be','2026-12-25T12:26:37+00:00','create','Created Everything','key-1',NULL,NULL);
INSERT INTO "changes" VALUES(2,'1ae68883be','2026-12-25T12:26:38+00:00','result','Open: Round 1, board 1: Ann Made-up 1–0 Made-up 2','key-2',NULL,NULL);
CREATE TABLE "records" (
   "event" TEXT NOT NULL,
   "kind" TEXT NOT NULL,
   "key" TEXT NOT NULL,
   "body" TEXT NOT NULL,
   PRIMARY KEY ("event", "kind", "key")
);
INSERT INTO "records" VALUES('1ae68883be','event','','{"part":{"name":"Everything","place":"Hall","federation":"NOR","start":"2026-05-01","end":"2026-05-01","arbiter":"Arbiter","deputies":["Deputy"],"time_control":"90+30","people":[],"sections":[]},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','person','1','{"part":{"id":1,"name":"Ann Made-up","title":"FM","federation":"NOR","fide_id":"0123456","uschess_id":"00123","born":"1990-11-30","sex":"w","club":"Rooks"},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','person','2','{"part":{"id":2,"name":"Made-up 2","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','person','3','{"part":{"id":3,"name":"Made-up 3","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','person','4','{"part":{"id":4,"name":"Made-up 4","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','person','5','{"part":{"id":5,"name":"Made-up 5","title":null,"federation":null,"fide_id":null,"uschess_id":null,"born":null,"sex":null,"club":null},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','section','1','{"part":{"id":1,"name":"Open","system":"dutch","planned_rounds":3,"numbering":"rating","scoring":{"win":"1","draw":"1/2","loss":"0","pairing_bye":"1","absence":"0"},"tiebreaks":["BH","DE"],"rating_systems":["fide","elo"],"club_rules":{"k":24,"floor":800,"start_rating":1000},"round_dates":["2026-05-01",null],"forbidden_pairs":[{"entries":[1,3],"first_round":2,"last_round":3}],"decisions":{"first_colour":"black","play_offs":[[2,1]],"lots":[[3,1]],"penalties":[{"entry":3,"points":"1/2","round":1,"reason":"Phone"}],"prizes_paid":[{"entry":2,"prize":"First","cents":10050}]},"entries":[],"rounds":[]},"section":0,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','entry','1','{"part":{"id":1,"person":1,"number":1,"rating":2390,"rating_source":"May list","rating_inputs":{"elo":{"rating":1500,"games":4,"k":32,"peak":1550,"floor":1300}},"requested_byes":{},"withdrawn_from":null,"virtual_points":["1/2"]},"section":1,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','entry','2','{"part":{"id":2,"person":2,"number":2,"rating":2100,"rating_source":null,"rating_inputs":{},"requested_byes":{"3":"half"},"withdrawn_from":null,"virtual_points":[]},"section":1,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','entry','3','{"part":{"id":3,"person":3,"number":3,"rating":null,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":2,"virtual_points":[]},"section":1,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','round','1/1','{"part":{"number":1,"games":[],"byes":[{"entry":3,"kind":"pairing"}],"published":true,"record":{"engine":"gacrux","engine_version":"1","first_colour":"black","last_round":false,"inputs":[{"entry":1,"number":1,"score":"1/2","history":"H","present":true}],"manual_changes":["Swapped"]}},"section":1,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','game','2','{"part":{"id":2,"white":2,"black":1,"result":{"white":"win","black":"loss","rated":true},"pairing_result":null,"rating_result":{"white":"loss","black":"win","rated":true},"rating_only":false,"colours_known":true,"table":null,"note":""},"section":1,"round":1,"position":1}');
INSERT INTO "records" VALUES('1ae68883be','game','3','{"part":{"id":3,"white":3,"black":5,"result":{"white":"win","black":"loss","rated":true},"pairing_result":null,"rating_result":null,"rating_only":true,"colours_known":true,"table":null,"note":""},"section":1,"round":1,"position":2}');
INSERT INTO "records" VALUES('1ae68883be','section','2','{"part":{"id":2,"name":"Under 1800: A/B","system":"dutch","planned_rounds":null,"numbering":"given","scoring":{"win":"1","draw":"1/2","loss":"0","pairing_bye":"1/2","absence":"0"},"tiebreaks":null,"rating_systems":["fide"],"club_rules":{"k":null,"floor":100,"start_rating":1200},"round_dates":[],"forbidden_pairs":[],"decisions":{"first_colour":null,"play_offs":[],"lots":[],"penalties":[],"prizes_paid":[]},"entries":[],"rounds":[]},"section":0,"round":0,"position":1}');
INSERT INTO "records" VALUES('1ae68883be','entry','4','{"part":{"id":4,"person":4,"number":2,"rating":1700,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":null,"virtual_points":[]},"section":2,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','entry','5','{"part":{"id":5,"person":5,"number":1,"rating":1600,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":null,"virtual_points":[]},"section":2,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','entry','6','{"part":{"id":6,"person":1,"number":3,"rating":1500,"rating_source":null,"rating_inputs":{},"requested_byes":{},"withdrawn_from":null,"virtual_points":[]},"section":2,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','round','2/1','{"part":{"number":1,"games":[],"byes":[{"entry":5,"kind":"full"}],"published":true,"record":null},"section":2,"round":0,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','game','4','{"part":{"id":4,"white":4,"black":6,"result":null,"pairing_result":{"white":"draw","black":"draw","rated":true},"rating_result":null,"rating_only":false,"colours_known":false,"table":null,"note":""},"section":2,"round":1,"position":0}');
INSERT INTO "records" VALUES('1ae68883be','game','1','{"part":{"id":1,"white":1,"black":2,"result":{"white":"win","black":"loss","rated":true},"pairing_result":null,"rating_result":null,"rating_only":false,"colours_known":true,"table":7,"note":"By the door"},"section":1,"round":1,"position":0}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE UNIQUE INDEX "idx_changes_request_key"
    ON "changes" ("request_key");
CREATE INDEX "idx_changes_event_id"
    ON "changes" ("event", "id");
COMMIT;
PRAGMA user_version=1;
