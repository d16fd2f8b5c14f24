import pytest

from tdtool.tournament.advance_entries import entered_already, named_alike
from tdtool.tournament.roster import RowEdit, edit_roster
from tests.events import new_event


@pytest.mark.parametrize(("filed_id", "found"), [("1234567", {1: 1}), ("1234568", {})])
def test_an_id_that_a_spreadsheet_stripped_of_its_leading_zero_is_the_same_id(filed_id, found):
    event, filed = (edit_roster(new_event(1), 1, [RowEdit(1, {"uschess_id": own})]) for own in ("01234567", filed_id))
    assert entered_already(event, filed, {1: 1}) == found
    assert named_alike(event, filed, {1: 1}, {}) == found
