"""Players whom a table marks as withdrawn, in a column such as Status or beside the name."""

import re

from tdtool.formats.tables.column_values import Cells
from tdtool.formats.tables.headings import IGNORED, NAME_PARTS
from tdtool.formats.tables.name_cells import marks_withdrawal
from tdtool.tournament.notation import listing
from tdtool.tournament.values import fold

WITHDRAWN = re.compile(
    "withdrawn|withdrew|cancell?ed|refunded|not attending|abgemeldet|zuruckgezogen|storniert|annulee?|retiree?"
    "|retirad[oa]|cancelad[oa]|ritirat[oa]|afgemeld|teruggetrokken|geannuleerd|wycofan[ya]|выбыла?|снята?|отменено"
)


def ask_about_withdrawals(cells: Cells) -> None:
    table = cells.table
    notes = table.columns_for(IGNORED, "section", "paid")
    names = table.columns_for("name", *NAME_PARTS)
    written = {row.cells[index] for row in cells.rows for index in notes}
    words = {text for text in written if WITHDRAWN.fullmatch(fold(text))}
    # In a crosstable, Vega's mark only repeats what the rounds show.
    marked = [
        (row, texts)
        for row, texts in zip(cells.rows, cells.texts, strict=True)
        if (words and any(row.cells[index] in words for index in notes))
        or (not table.round_columns and any(marks_withdrawal(row.cells[index]) for index in names))
        if not texts.get("withdrawn_from")
    ]
    said = [f"{texts['name']} is marked as withdrawn in {table.where(row)}" for row, texts in marked]
    if table.round_columns:
        for (row, _), text in zip(marked, said, strict=True):
            cells.doubt(f"{text}, but only the rounds' cells count.", row, "name")
    elif marked:
        more = listing(f"{texts['name']} (row {row.number})" for row, texts in marked[1:])
        choices = {"out": "listed, but not paired", "in": "entered like the rest"}
        if cells.inquiry.ask("withdrawn", f"{said[0]}." + f" So is {more}." * bool(more), choices, "out") == "out":
            for _, texts in marked:
                texts["withdrawn_from"] = "1"
