"""Exporting a tournament and importing it again gives back what docs/files.md promises for each format."""

from tdtool.formats.event_json import read_json, write_json
from tdtool.formats.exports import export
from tdtool.formats.files import read_file
from tests.trust.director.invariants import tally


def _again(event, section, extension):
    return read_file(export(event, section, extension).data, f"again.{extension}").event


def check_json(event):
    """Without telling the file's kind first, which takes as long as reading it."""
    assert read_json(write_json(event).decode()) == event, "the json file gives another event"


def check_whole_event(event, extension):
    assert _again(event, event.sections[0], extension) == event, f"the {extension} file gives another event"


def check_players_and_games(event, section, extension):
    if not section.entries:
        return
    again = _again(event, section, extension)
    (read,) = again.sections
    assert _players(again, read) == _players(event, section), f"the {extension} file gives other players"
    assert _games(read) == _games(section), f"the {extension} file gives other games"
    # A csv does not say what a win is worth.
    if extension == "trf" or read.scoring == section.scoring:
        # Nor can either tell a last round without games from the byes that are asked for in it.
        rounds = max((number for number, *_ in _games(section)), default=0)
        assert _points(read, rounds) == _points(section, rounds), f"the {extension} file gives other points"


def check_can_be_published(event, section):
    for extension in ("html", "pgn"):
        export(event, section, extension)


def _players(event, section):
    people = {entry.id: event.person(entry.person) for entry in section.entries}
    return {e.number: (people[e.id].name, people[e.id].title, people[e.id].born, e.rating) for e in section.entries}


def _games(section):
    numbers = section.numbers()
    return sorted(
        (each.number, numbers[game.white], numbers[game.black], repr(game.result))
        for each in section.rounds
        for game in each.games
        if game.counts
    )


def _points(section, rounds):
    numbers = section.numbers()
    return {numbers[entry]: points for entry, points in tally(section, rounds).items()}
