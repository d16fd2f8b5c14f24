"""Reading FIDE's list and US Chess's supplement."""

import datetime
import io
import zipfile
from xml.etree import ElementTree

import dbf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tdtool.errors import BadInput
from tdtool.formats.official_lists.files import WHICH_SPEED, open_list
from tdtool.formats.official_lists.rows import UNCOUNTED, ListRow
from tests.made_up_lists import DAY, MEMBERS, PLAYERS, SINGLE, fide_text, fide_xml, player, tab_separated, zipped

FIRST = ListRow(101, "Mådeup, Bjørn", "GM", "NOR", 1990, "m", "", 2510, 10, 2480, 20, 0, 0)
SECOND = ListRow(102, "Sample, Ann", "WFM", "ENG", 1984, "w", "i", 2105, 20, 0, 0, 0, 0)
JOHN = ListRow(12000001, "McSample, John A III", "", "", 0, "", "", 1850, 0, 1799, 12, 0, 0, "NY", "2027-03-31")


def read(data, name="list", system=None):
    with open_list(io.BytesIO(data), name, DAY, system) as file:
        return file, list(file.reading.rows)


def rows(data, **options):
    return read(data, **options)[1]


def dbase(folder, fields, records, deleted=()):
    with dbf.Table(str(folder / "list.dbf"), fields, dbf_type="db3", codepage="cp1252") as table:
        for record in records:
            table.append(tuple(record))
        for index in deleted:
            dbf.delete(table[index])
    return (folder / "list.dbf").read_bytes()


@pytest.mark.parametrize(("name", "count"), [("converted.xml", 293), ("older.xml", 11)])
def test_fides_xml_reads_as_an_xml_parser_has_it(corpus, name, count):
    data = (corpus / f"lists/fide-players-list-{name}").read_bytes()
    numbers = ("fideid", "birthday", "rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k")
    expected = [
        (
            " ".join(each.findtext("name").strip(" ,").split()),
            each.findtext("country"),
            *(int(each.findtext(tag) or 0) for tag in numbers),
        )
        for each in ElementTree.fromstring(data)
    ]
    assert [(row.name, row.federation, row.id, row.born, *row[7:13]) for row in rows(data)] == expected
    assert len(expected) == count


def test_fides_text_has_the_players_of_its_xml(corpus):
    text, xml = (
        rows((corpus / f"lists/fide-players-list-{end}").read_bytes()) for end in ("excerpt.txt", "converted.xml")
    )
    assert text == xml
    assert text[0] == ListRow(556023, "", "", "ENG", 0, "m", "", 1736, 20, 1587, 20, 0, 0)


@pytest.mark.parametrize("make", [fide_text, fide_xml])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending(make, encoding, ending):
    found = rows(ending.join([*make().decode().splitlines(), ""]).encode(encoding))
    assert (found[:2], found[3].name, len(found)) == ([FIRST, SECOND], "Müller-Test, Jürgen", 5)


def test_accents_counted_as_bytes_and_long_names_shift_no_column():
    assert rows(fide_text().replace("Bjørn  ".encode(), "Bjørn".encode()))[0] == FIRST
    long = "Made-up " * 9 + "ABC M Name"
    assert rows(fide_text([{**PLAYERS[0], "name": long}])) == [FIRST._replace(name=long)]


def test_an_accent_far_into_a_latin_1_file():
    many = [player(1000 + number, "Plain, Name") for number in range(3000)]
    assert rows(fide_text([*many, PLAYERS[0]]).decode().encode("latin-1"))[-1] == FIRST


def test_trimmed_lines_without_a_last_line_ending():
    trimmed = b"\n".join(line.rstrip() for line in fide_text().splitlines())
    assert rows(trimmed) == rows(fide_text())


def test_xml_with_entities_and_elements_in_another_order():
    odd = b"<player><name><![CDATA[A <B>]]></name><rapid_rating>1500</rapid_rating><fideid>7</fideid></player>"
    found = rows(fide_xml([player(6, "Q & A")]).replace(b"</playerslist>", odd + b"</playerslist>"))
    assert [(row.id, row.name, row.rating_2) for row in found] == [(6, "Q & A", 0), (7, "A <B>", 1500)]


@pytest.mark.parametrize("make", [fide_text, fide_xml])
def test_a_list_of_one_speed_needs_to_be_told_which(make):
    data = make(PLAYERS[:1], SINGLE)
    with pytest.raises(BadInput) as refusal:
        read(data)
    assert refusal.value.code == WHICH_SPEED
    file, found = read(data, system="fide-blitz")
    assert (file.reading.systems, found[0][7:13]) == (("fide-blitz",), (0, 0, 0, 0, 2510, 10))
    assert read(zipped({"rapid_rating_list.txt": data}), "download.zip")[0].reading.systems == ("fide-rapid",)


def test_the_date_is_the_month_that_the_list_names_or_else_the_files():
    def date(data, name="standard"):
        file, _ = read(data, name)
        return file.date, file.month_stated

    assert date(fide_text(columns=SINGLE)) == (datetime.date(2026, 12, 1), True)
    assert date(tab_separated(), "ALLRTG2608.zip") == (datetime.date(2026, 8, 1), True)
    assert date(zipped({"readme.txt": "x" * 9999, "a.txt": fide_text()})) == (datetime.date(2026, 10, 31), False)
    assert date(fide_text()) == (DAY, False)


def test_the_supplement_as_six_columns():
    john, mary, ned = rows(tab_separated())
    assert john == JOHN
    assert (mary.name, mary.rating_1, mary.count_1, mary.rating_2) == ("O'Madeup, Mary", 932, 7, 0)
    assert (ned.rating_1, ned.expires) == (0, "2099-12-31")


@pytest.mark.parametrize(
    "ratings", [["1850", "1799/12", "1700", "1", "2", "3"], ["1850", "90", "1799", "12", "1700", "26", *[""] * 6]]
)
def test_the_all_ratings_file_in_both_widths(ratings):
    member = ["12000001", "MCSAMPLE, JOHN A III", "NY", "USA", "2027-03-31", "A", "101", "USA", "2026-11-01"]
    found = rows(tab_separated([["rtglistdate", "2026-11-01"], member + ratings]))
    assert found == [JOHN._replace(federation="USA", rating_3=1700, fide_id=101)]


def test_the_supplement_as_a_dbase_table(tmp_path):
    fields = "R_MEM_NAME C(27); R_MEM_ID C(8); R_EXP_DATE C(10); R_STATE C(2); R_RATING1 C(7); R_RATING2 C(7)"
    data = dbase(tmp_path, fields, MEMBERS, deleted=[1])
    assert [row.id for row in rows(zipped({"tarsuplf.dbf": data}))] == [12000001, 30000003]
    assert rows(data)[0] == JOHN
    with pytest.raises(BadInput, match=r"list: row 3 of 3: .* cut short"):
        read(data[:-20])


def test_the_golden_database(tmp_path):
    fields = "MEM_ID C(8); MEM_NAME C(17); EXPIRED D; STATE C(2); R_PLR_TYP C(1); R_LPB_RAT C(4); Q_LPB_RAT C(4)"
    record = ("12000004", "PEÑA,ZOE", datetime.date(2027, 1, 31), "NM", "P", "1204", "")
    (zoe,) = rows(dbase(tmp_path, fields, [record]))
    assert (zoe.name, zoe.expires, zoe.rating_1, zoe.count_1) == ("Peña, Zoe", "2027-01-31", 1204, UNCOUNTED)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (fide_text()[:-10], "row 6: .* cut short"),
        (fide_xml()[:-40], "player 5: .* cut short"),
        (fide_xml().removesuffix(b"</playerslist>\n"), "player 6: .* cut short"),
        (zipped({"a.txt": fide_text()})[:-30], "the zip is damaged or was cut short"),
        (tab_separated()[:-12], "row 3: .* cut short"),
        (fide_text().replace(b"2105", b"21O5"), "row 3: “21O5” is not a rating"),
        (fide_xml().replace(b"<fideid>103", b"<fideid>x"), "player 3: “x” is not an ID"),
        (tab_separated().replace(b"0932/07", b"strong"), "row 2: “strong” is not a rating"),
        (tab_separated().replace(b"12000001", b"n/a"), "row 1: “n/a” is not an ID"),
        (fide_text([]), "it has no players"),
        (fide_text() + b"x" * 20_000, "record 7 is longer than"),
        (b"Name\tID\tRating\tClub\tBorn\nAnn\t12345678\t1500\tRooks\t1990\n", "it is not an official rating list"),
        (zipped({"photo.jpg": bytes(range(256))}), "it is not an official rating list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_file_row_and_cause(data, cause):
    with pytest.raises(BadInput, match=f"^november.txt: {cause}"):
        read(data, "november.txt")


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_is_packed_in_a_rare_way_is_refused_unread(method):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", method) as archive:
        archive.writestr("a.txt", fide_text())
    whole = packed.getvalue()
    for data in (whole, whole[:60] + bytes(20) + whole[80:]):
        with pytest.raises(BadInput, match="packed in an unusual way"):
            read(data)


def test_one_bad_record_in_ten_thousand_is_left_out_and_named():
    players = [player("?", "Slip"), *(player(number, "Made-up") for number in range(1, 10_001))]
    file, found = read(fide_text(players))
    assert (len(found), file.reading.left_out.reasons) == (10_000, ["row 2: “?” is not an ID"])


@given(
    st.sampled_from([fide_text(), fide_xml(), tab_separated(), zipped({"a": fide_text()})]),
    st.integers(0, 999),
    st.binary(min_size=1, max_size=6),
)
def test_damage_anywhere_is_read_past_or_refused(data, where, junk):
    place = len(data) * where // 1000
    try:
        assert rows(data[:place] + junk + data[place + len(junk) :])
    except BadInput as error:
        assert str(error).startswith("list: ")
