import re

from tests.events import with_entries, with_people
from tests.halls import field, finished, paired, played, two_sections
from tests.web.desk import HOME, Desk, words


def found(client, desk, typed):
    page = client.get("/search", query_string={"q": typed, "event": desk.id}, base_url=HOME).text
    rows = page[page.index('id="found"') :].split("<li>")[1:]
    return [" ".join(re.sub("<[^>]*>", "", row).split()) for row in rows]


def test_three_letters_give_section_table_colour_and_score(client):
    event = paired(played(two_sections(4, 4), 2, (5, 7), (8, 6)), 2, (8, 5), (6, 7))
    event = with_people(with_people(event, [5], name="Müller, Jörg"), [2], name="陈大文", club="Mule Hill")
    desk = Desk(client, event)
    first, second = found(client, desk, "mul")
    assert first.startswith("Müller, Jörg U2360 · 2350 1 point. Round 2: table 3, Black against P8.")
    assert first.endswith("½ bye, round 3 Withdraw Move Edit")
    assert second.startswith("陈大文")
    names = {
        typed: [row.split()[0] for row in found(client, desk, typed)] for typed in ("jorg muel", "大文", "4", "zz")
    }
    assert names == {"jorg muel": ["Müller,"], "大文": ["陈大文"], "4": ["P6", "P7", "P4"], "zz": []}
    assert "Müller" in client.get("/search?q=mul", base_url=HOME).text


def test_the_overview_gives_each_sections_next_step(client):
    def overview(event):
        return words(Desk(client, event).get("overview"))

    assert "Add players" in overview(field(1))
    assert "Check in or withdraw 3 players" in overview(with_entries(field(4), [1], checked_in=True))
    event = played(paired(two_sections(4, 4, planned_rounds=2), 2), 1)
    assert re.search("all results in .*Ready for round 2 .* 2 results to come 3, 4 .*Enter results", overview(event))
    assert "Final standings" in overview(played(finished(event, 2), 2))
