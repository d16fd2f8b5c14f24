"""A section's games as PGN tags, without moves."""

from collections.abc import Iterator, Mapping

from tdtool.formats.pgn.text import BYE_LINE
from tdtool.tournament.evenings import dates_of
from tdtool.tournament.model import ASSIGNED, Event, Section, players_in
from tdtool.tournament.notation import BYE_NAMES
from tdtool.tournament.play import without_drafts
from tdtool.tournament.results import ByeKind, Outcome, Result
from tdtool.tournament.tables import tables_of
from tdtool.tournament.ties import play_off_name
from tdtool.tournament.values import tidy

PGN_RESULTS = {
    (Outcome.WIN, Outcome.LOSS): "1-0",
    (Outcome.LOSS, Outcome.WIN): "0-1",
    (Outcome.DRAW, Outcome.DRAW): "1/2-1/2",
    (Outcome.FORFEIT_WIN, Outcome.FORFEIT_LOSS): "1-0",
    (Outcome.FORFEIT_LOSS, Outcome.FORFEIT_WIN): "0-1",
}


def write_pgn(event: Event, section: Section, round_number: int | None = None) -> bytes:
    """The published rounds, or one of them."""
    event = without_drafts(event)
    section, games = event.section(section.id), []
    players = _player_tags(event)
    only_day = event.start if event.start == event.end else None
    for each, own_day in zip(section.rounds, dates_of(section), strict=True):
        if round_number not in (None, each.number):
            continue
        day = own_day or only_day
        # The pairing list of a later round gave its number, though not the rounds before it.
        numbered = section.rounds_known or each.record or not section.rounds[0].games
        for board, (game, table) in enumerate(zip(each.games, tables_of(each), strict=True), start=1):
            white, black = players[game.white], players[game.black]
            tags: dict[str, object] = {
                "Event": event.title(section),
                "Site": event.place or "?",
                "Date": f"{day:%Y.%m.%d}" if day else "????.??.??",
                "Round": f"{each.number}.{board}" if numbered else "?",
                "White": white[""],
                "Black": black[""],
                "Result": _result(game.result),
                "Board": table,
                "EventDate": event.start and f"{event.start:%Y.%m.%d}",
                "Stage": "Extra game" if game.rating_only else play_off_name(game),
                "Colours": None if game.colours_known else "unknown",
                "Termination": "unplayed" if game.result and not game.result.played else None,
            }
            for side, own in (("White", white), ("Black", black)):
                tags |= {f"{side}{ending}": value for ending, value in own.items()}
            games.append(f"{tag_lines(tags)}\n{tags['Result']}\n\n")
    if games and round_number is None:
        shared = {tag: tags[tag] for tag in ("Event", "Site", "Date", "EventDate")}
        for entry, number, kind in _byes(section):
            tags = shared | {"Round": number if section.rounds_known else "?", "Black": BYE_NAMES[kind]}
            tags |= {f"White{ending}": value for ending, value in players[entry].items()}
            games.append(f"{BYE_LINE}{' '.join(tag_lines(tags).splitlines())} *\n")
    return "".join(games).encode()


def _byes(section: Section) -> Iterator[tuple[int, int, ByeKind]]:
    """Entry, round and kind: the byes that give points, and one without for a player who would else be missing."""
    shown = players_in(game for each in section.rounds for game in each.games)
    for each in section.rounds:
        for bye in each.byes:
            if bye.kind not in (ByeKind.ZERO, ByeKind.REST) and not bye.opponent_unknown:
                shown.add(bye.entry)
                yield bye.entry, each.number, bye.kind
    yield from ((entry.id, len(section.rounds), ByeKind.ZERO) for entry in section.entries if entry.id not in shown)


def _player_tags(event: Event) -> dict[int, dict[str, object]]:
    """By entry, and by what follows White or Black in the tag's name."""
    people = event.people_by_entry()
    teams = {entry: team.name for section in event.sections for team in section.teams for entry in team.members}
    return {
        entry.id: {
            "": people[entry.id].name,
            "Elo": None if entry.rating_source == ASSIGNED else entry.rating,
            "Title": people[entry.id].title,
            "FideId": people[entry.id].fide_id,
            "Fed": people[entry.id].federation,
            "Team": teams.get(entry.id),
        }
        for entry in event.entries().values()
    }


def tag_lines(tags: Mapping[str, object]) -> str:
    """A tag without a value is left out."""
    return "".join(f'[{tag} "{_escaped(value)}"]\n' for tag, value in tags.items() if value)


def _result(result: Result | None) -> str:
    return PGN_RESULTS.get((result.white, result.black), "*") if result else "*"


def _escaped(value: object) -> str:
    return tidy(str(value)).replace("\\", "\\\\").replace('"', '\\"')
