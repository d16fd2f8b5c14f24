"""Ratings that a table does not give plainly."""

import re

from tdtool.errors import BadInput
from tdtool.formats.containers.stored_cells import column_letters
from tdtool.formats.tables.column_kinds import LOWEST_RATING, SILENT, column_of, holds, read_as
from tdtool.formats.tables.column_values import Cells
from tdtool.formats.tables.headings import IGNORED, known_as
from tdtool.tournament.dates import date_readings, to_serial
from tdtool.tournament.notation import count_of, listing
from tdtool.tournament.values import parse_rating

UNREADABLE = "unreadable-ratings"
LOW = re.compile("[1-9][0-9]?")


def restore_ratings(cells: Cells) -> None:
    """Shown as a date, 1850 is 23 January 1905. Typed into a spreadsheet, 1950/12 becomes 1 December 1950."""
    for row, texts in cells.filled("rating"):
        dates = date_readings(text) if len(text := texts["rating"]) > 7 else []
        ratings = {str(to_serial(day)) for day in dates if LOWEST_RATING <= to_serial(day) <= 3000}
        ratings |= {f"{day.year}/{day.month}" for day in dates if day.day == 1 and 1900 <= day.year <= 3000}
        if len(ratings) == 1:
            texts["rating"] = rating = ratings.pop()
            where = cells.where(row, "rating")
            cells.doubt(
                f"A spreadsheet made the date {text} of the rating in {where}. It was read as {rating}.", row, "rating"
            )


def fill_ratings(cells: Cells) -> None:
    """A player without the one rating may have the other: FIDE's, else the national one."""
    table, first = cells.table, cells.column("rating")
    others = sorted(
        (known[1], index)
        for index, heading in enumerate(table.headings)
        if table.meanings[index] == IGNORED and (known := known_as(heading, by_keywords=True)) and known[0] == "rating"
    )
    if first is None or not others:
        return
    unrated = [pair for pair in zip(cells.rows, cells.texts, strict=True) if pair[1]["rating"].lower() in SILENT]
    for index in (index for _, index in others if holds(column_of(cells.rows, index), "rating")):
        if rated := [(row, texts) for row, texts in unrated if read_as("rating", row.cells[index])]:
            other = f"“{table.headings[index]}”"
            text = (
                f"“{table.headings[first]}” is empty where {other} has a rating, for {count_of(len(rated), 'player')}, "
                f"the first in {table.where(rated[0][0])}."
            )
            choices = {"unrated": "unrated", "fill": f"the rating in {other}"}
            if (
                cells.inquiry.ask(f"rating-else-{column_letters(index)}", text, choices, "unrated", lasting=True)
                == "fill"
            ):
                for row, texts in rated:
                    texts["rating"] = row.cells[index]
            return


def ask_about_unreadable_ratings(cells: Cells) -> None:
    """People answer a form in their own words. A rating may be hidden in them, so unanswered they stop the reading."""
    faulty = set()
    for text in {texts["rating"] for _, texts in cells.filled("rating")}:
        try:
            parse_rating(text)
        except BadInput:
            faulty.add(text)
    if not faulty:
        return
    unreadable = [(row, texts) for row, texts in cells.filled("rating") if texts["rating"] in faulty]
    named = listing(f"“{texts['rating'][:40]}” in {cells.table.where(row)}" for row, texts in unreadable)
    cells.inquiry.ask(UNREADABLE, f"No rating can be read from {named}.", {"unrated": "unrated, until one is typed in"})
    if cells.inquiry.questions[UNREADABLE].answer:
        for row, texts in unreadable:
            text = f"“{texts.pop('rating')[:40]}” in {cells.where(row, 'rating')} was read as unrated."
            cells.doubt(text, row, "rating")


def warn_of_low_ratings(cells: Cells) -> None:
    """Between commas and without quotation marks, 1,850 is a rating of 1."""
    low = [(row, text) for row, texts in cells.filled("rating") if LOW.fullmatch(text := texts["rating"])]
    if low:
        row, text = low[0]
        more = f", and so have {count_of(len(low) - 1, 'more row')}" * (len(low) > 1)
        cells.doubt(f"Check {cells.where(row, 'rating')}, which has a rating of only {text}{more}.", row, "rating")


def warn_of_uncounted_games(cells: Cells) -> None:
    rows = [row for row, texts in cells.filled("rating") if texts["rating"][-1] in "pP" and not texts.get("games")]
    if rows:
        cells.doubt(
            f"{count_of(len(rows), 'provisional rating')} without a number of games will count as established until "
            f"Games is filled in. The first is in {cells.where(rows[0], 'rating')}.",
            rows[0],
            "rating",
        )
