"""Tables with one game a row. Players outside the corpus are made up."""

import csv
import datetime
import io

import openpyxl
import pytest

from tdtool.errors import BadInput
from tdtool.formats.files import read_file
from tdtool.formats.inquiry import Doubt
from tdtool.formats.round_sheet import round_report
from tests.events import random_event
from tests.game_lists import games, points, ratings, read

RESULTS = [(1, "Ann", "Bo", "1–0"), (1, "Cy", "Di", "½–½")]
SIX_GAMES = "White,Black,Result,Round\n" + "".join(f"W{n}x,B{n}x,1-0,1\n" for n in range(6))


def workbook(**sheets):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    book.save(output)
    return read_file(output.getvalue(), "games.xlsx")


@pytest.mark.parametrize(
    "headings",
    [
        "Round;White;Black;Result;WhiteElo;Black rating",
        "RUNDE;WEISS;SCHWARZ;ERGEBNIS;Elo Weiß;Elo Schwarz",
        "Ronde;Blancs;Noirs;Résultat;Elo blancs;Elo noirs",
        "Ronda;Blancas;Negras;Resultado;Elo;Elo",
        "Rodada;Brancas;Pretas;Resultado;Rating brancas;Rating pretas",
        "Turno;Bianco;Nero;Risultato;Elo bianco;Elo nero",
        "Ronde;Wit;Zwart;Uitslag;Rating wit;Rating zwart",
        "Runda;Białe;Czarne;Wynik;Elo białe;Elo czarne",
        "Тур;Белые;Чёрные;Результат;Рейтинг белых;Рейтинг чёрных",
        "round;white_player;black_player;score;W Rtg;B Rtg",
    ],
)
def test_headings(headings):
    reading = read(f"Club night\n\n{headings}\n1;Ann;Bo;1-0;1800;1700\n{headings}\n1;Cy;Di;½-½;1600;")
    assert (games(reading.event), reading.warnings) == (RESULTS, [])
    assert ratings(reading) == {"Ann": 1800, "Bo": 1700, "Cy": 1600, "Di": None}
    assert reading.event.sections[0].rounds[0].games[0].colours_known


@pytest.mark.parametrize(
    "text",
    [
        "Result;Black;Rd;White\n1:0;Bo;1;Ann\nremis;Di;1;Cy",
        "Round 1\nWhite;Black;Result\nAnn;Bo;1\nCy;Di;0,5",
        "Round 1\nWhite;Black;Winner\nAnn;Bo;Ann\nCy;Di;Draw",
        "Round 1\nBlack;Pts;White;Pts\nBo;0;Ann;1\nDi;0.5;Cy;0.5",
        "Round 1\nWhite;Black;White score;Black score\nAnn;Bo;1;0\nCy;Di;=;=",
        "1. Runde\nBr.;Weiß;-;Schwarz;;Erg.;\n1;Ann;-;Bo;1;-;0\n2;Cy;-;Di;½;-;½",
        "Ronde 1\nBo.;No.;Name;Pts.;Result;;;Pts.;Name;No.\n1;1;Ann;0;1;:;0;0;Bo;3\n2;4;Cy;0;½;:;½;0;Di;2",
        "Pairings for Round 1. Open\nBd;#;Res;White;#;Res;Black\n1;1;1;Ann (0.0 1850);3;0;Bo (0.0 unr.)\n"
        "2;4;½;Cy (1500 0.0);2;½;Di (0.0,1700)",
        "Round 1\nBd;Scr;White;;Scr;Black;\n1.;1;Ann;(0.0,AAA,1850);0;Bo (0.0;1700)\n2.;.5;Cy;(0.0,B,900);.5;Di;",
        "Ronde 1\nEch.;Blancs;;Res.;Noirs;\n1;Ann;1850 F;1 - 0;Bo;1500 N\n2;Cy;1199 E;X - X;Di;1700 F",
        "Round 1\nWhite;;Black;;Result\nName;Rating;Name;Rating;\nAnn;1800;Bo;1700;1-0\nCy;1500;Di;1400;=",
        "Round;Player;Colour;Opponent;Result\n1;Bo;Black;Ann;0\n1;Cy;W;Di;½",
        "Round;White;Black;Result\n1;Ann;Bo;1.0-0.0\n;Cy;Di;0,5 - 0,5",
    ],
)
def test_layouts(text):
    reading = read(text)
    assert (games(reading.event), reading.warnings) == (RESULTS, [])
    assert reading.event.sections[0].rounds[0].games[0].colours_known


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Player 2,Result\nAnn,Bo,1-0\nCy,Di,1/2",
        "Winner,Loser,Draw\nAnn,Bo,\nCy,Di,x",
        "Ann,Bo,1-0\nCy,Di,1/2-1/2",
    ],
)
def test_colours_and_rounds_that_are_not_given_stay_unknown(text):
    reading = read(text)
    (section,) = reading.event.sections
    assert games(reading.event) == RESULTS
    assert not section.rounds_known
    assert not any(game.colours_known for game in section.rounds[0].games)
    assert "gives no rounds" in reading.warnings[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating,White,Black,Result\nAnn,1800,3,2,4\nBo,1700,2,3,1",
        "Name,Rating,Name,Rating\nAnn,1800,Cy,1600\nBo,1700,Di,1500",
        "Name,Rating,White,Black\nAnn,1800,Italian,French\nBo,1700,London,Dutch",
    ],
)
def test_a_roster_is_no_list_of_games(text):
    assert not read(text).event.sections[0].rounds


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[(each, "+/−") for each in ("+/-", "+ - -", "1F-0F", "1-0 ff", "+:-")],
        *[(each, "½–½") for each in ("=", "1/2", "½ - ½", ".5-.5", "draw", "ничья")],
        ("- - +", "−/+"),
        ("0F-0F", "−/−"),
        ("0-0", "0–0"),
        ("-", ""),
    ],
)
def test_spellings_of_results(written, meant):
    assert games(read(f"{SIX_GAMES}Ann,Bo,{written},1").event)[-1][-1] == meant


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        *[(each, "1–0") for each in (datetime.date(2000, 1, 1), "Jan-00", 36526, datetime.time(1), "1:00", 1)],
        *[(each, "½–½") for each in (datetime.date(2024, 1, 2), datetime.date(2024, 2, 1), "2-Jan", "01.фев")],
        *[(each, "0–1") for each in (datetime.time(0, 1), "0:01", -1)],
    ],
)
def test_a_result_that_excel_changed_is_read_back_with_a_doubt(cell, meant):
    reading = workbook(Games=[["Round", "White", "Black", "Result"], [1, "Ann", "Bo", "0-1"], [1, "Cy", "Di", cell]])
    (doubt,) = reading.warnings
    assert games(reading.event)[1][3] == meant
    assert isinstance(doubt, Doubt)
    assert (doubt.row, doubt.column) == (3, 3)


@pytest.mark.parametrize("written", ["0", "1-1", "2024-01-01", "2-0"])
def test_a_result_that_is_open_is_asked_for(written):
    text = f"{SIX_GAMES}Ann,Bo,{written},1"
    with pytest.raises(BadInput, match="row 8, column Result"):
        read(text)
    assert points(read(text, {"result-8": "0-1"}))["Bo"] == 1


def test_a_game_listed_twice_is_asked_about():
    reading = read(f"{SIX_GAMES}W0x,B0x,1-0,1")
    assert points(reading)["W0x"] == 1
    assert "row 2 and row 8" in reading.warnings[0]
    with pytest.raises(BadInput, match="1–0 in row 2 and 0–1 in row 8"):
        read(f"{SIX_GAMES}W0x,B0x,0-1,1")


def test_a_list_with_a_row_for_either_player_counts_each_game_once():
    reading = read("Round,Player,Opponent,Result\n1,Ann,Bo,1\n1,Bo,Ann,0\n1,Cy,Di,0.5\n1,Di,Cy,0.5")
    assert games(reading.event) == RESULTS


def test_a_result_beside_a_player_with_black_is_asked_about():
    text = "Round,Player,Colour,Opponent,Result\n1,Bo,Black,Ann,1-0"
    assert "row 2, column Result" in read(text).warnings[0]
    assert points(read(text)) == {"Ann": 1, "Bo": 0}
    assert points(read(text, {"first-score": "player"})) == {"Ann": 0, "Bo": 1}


def test_two_games_a_round():
    reading = read("Round,White,Black,Result\n1,Ann,Bo,1-0\n1,Bo,Ann,0-1\n1,Cy,Di,=\n1,Di,Cy,=\n1,Ed,bye,2")
    assert (points(reading), reading.warnings) == ({"Ann": 2, "Bo": 0, "Cy": 1, "Di": 1, "Ed": 2}, [])


def test_names_that_differ_in_case_or_accents_are_one_and_near_ones_are_asked_about():
    text = """Round;White;Black;Result
    1;Müller, Jan;Berg, Anna;1-0
    2;MULLER,JAN;Berg,A;1-0
    3;Müller,  Jan;Berg, Anne;1-0"""
    reading = read(text)
    assert points(reading)["Müller, Jan"] == 3
    assert len(reading.event.people) == 4  # Berg,A could be either
    assert "“Berg, Anna” in row 2 and “Berg,A” in row 3 may be one player" in " ".join(reading.warnings)
    assert points(read(text.rpartition("\n")[0])) == {"Müller, Jan": 2, "Berg, Anna": 0}


@pytest.mark.parametrize("short", ["Berg A.", "A. Berg", "Anna Berg"])
def test_a_name_written_another_way_is_taken_for_the_same_with_a_warning(short):
    reading = read(f"Round;White;Black;Result\n1;Berg, Anna;Bo;1-0\n2;{short};Bo;1-0")
    assert points(reading) == {"Berg, Anna": 2, "Bo": 0}
    assert "may be one player" in reading.warnings[0]


def test_games_without_rounds_take_two_a_round_only_past_99():
    def rounds(count):
        rows = "".join(f"Ann,Guest {n},1-0\n" for n in range(count))
        return len(read(f"White,Black,Result\n{rows}").event.sections[0].rounds)

    assert (rounds(99), rounds(100)) == (99, 50)
    with pytest.raises(BadInput, match="Ann has more than 198 games"):
        rounds(199)


def test_rounds_between_the_rows_with_byes_and_notes():
    reading = read("""
        1. Runde am 03.05.2024 um 19:00
        Br.;Nr.;;Name;Elo;Pkt.;Ergebnis;Pkt.;;Name;Elo;Nr.
        1;1;FM;Ann;2300;0;1 - 0;0;;Bo;1700;3
        2;2;;Cy;1800;0;1;;;spielfrei;;
        3;4;;Di;0;0;½;;;nicht ausgelost;;
        2. Runde am 10.05.2024 um 19:00
        Br.;Nr.;;Name;Elo;Pkt.;Ergebnis;Pkt.;;Name;Elo;Nr.
        1;2;;Cy;1800;1;- - +;1;FM;Ann;2300;1
        2;3;;Bo;1700;0;;½;;Di;0;4
        Stand vom Freitag
    """)
    assert games(reading.event) == [(1, "Ann", "Bo", "1–0"), (2, "Cy", "Ann", "−/+"), (2, "Bo", "Di", "")]
    assert points(reading) == {"Ann": 2, "Bo": 0, "Cy": 1, "Di": 0.5}
    assert [entry.number for entry in reading.event.sections[0].entries] == [1, 3, 2, 4]
    assert reading.event.people[0].title == "FM"
    assert [each.row for each in reading.warnings] == [10]


def test_a_later_round_alone_carries_the_points_before_it():
    reading = read("Round 4\nBd,Res,White,Res,Black\n1,1,Ann (2.5 1850),0,Bo (3.0 1700)\n2,1,Cy (0.0 900),,BYE")
    (section,) = reading.event.sections
    assert points(reading) == {"Ann": 3.5, "Bo": 3, "Cy": 1}
    assert [{bye.opponent_unknown for bye in each.byes} for each in section.rounds] == [{True}] * 3 + [{False}]
    assert not section.rounds_known
    assert "no games of rounds 1, 2, 3" in reading.warnings[0]


def test_sections_by_a_column_and_rounds_by_sheets():
    reading = read("Section,White,Black,Result\nOpen,Ann,Bo,1-0\nU12,Cy,Di,0-1\nopen,Ed,Flo,1-0")
    assert [(each.name, len(each.entries)) for each in reading.event.sections] == [("Open", 4), ("U12", 2)]
    headings = ["White", "Black", "Result"]
    reading = workbook(Round_1=[headings, ["Ann", "Bo", "1-0"]], Round_2=[headings, ["Cy", "Ann", "0-1"]])
    assert games(reading.event) == [(1, "Ann", "Bo", "1–0"), (2, "Cy", "Ann", "0–1")]


def test_a_date_with_two_readings_is_not_guessed():
    text = "Round,Date,White,Black,Result\n1,3/4/2024,Ann,Bo,1-0\n"
    assert read(text).event.start is None
    assert "row 2, column Date" in read(text).warnings[0]
    assert read(f"{text}2,13/4/2024,Bo,Ann,1-0").event.start == datetime.date(2024, 4, 3)


def test_the_director_can_say_what_the_columns_mean():
    columns = [("A", "black"), ("B", "white"), ("C", "result")]
    assert games(read_file(b"Left,Right,How\nBo,Ann,1\nDi,Cy,0.5", "x.csv", columns=columns).event) == RESULTS


def test_headings_alone_are_refused_whatever_they_are_said_to_mean():
    with pytest.raises(BadInput, match="it has headings but no games"):
        read_file(b"Name,Rating,Club\n", "x.csv", columns=[("Name", "white"), ("Club", "black")])


@pytest.mark.parametrize("seed", range(8))
def test_our_own_round_sheets_read_back(seed):
    event, output = random_event(seed, odd=False), io.StringIO()
    (section,) = event.sections
    for each in section.rounds:
        report = round_report(event, section, each)
        rows = [[float(cell) if hasattr(cell, "denominator") else cell for cell in row] for row in report.rows]
        csv.writer(output).writerows([[f"Round {each.number}: results"], [c.heading for c in report.columns], *rows])
    reading = read(output.getvalue().replace(".0,", ","))
    assert games(reading.event) == games(event)
    assert points(reading) == points(type(reading)(event, []))


def test_a_pairing_list_of_chess_results(corpus):
    reading = read_file((corpus / "sheets" / "chess-results-pairings-ru.html").read_bytes(), "pairings.html")
    (section,) = reading.event.sections
    assert sorted(entry.number for entry in section.entries) == list(range(1, 53))
    assert games(reading.event)[0] == (1, "Тольэлов Усью Режуйсович", "Велчурова Цусрне", "½–½")
    assert (sum(points(reading).values()), section.rounds_known) == (26, True)
