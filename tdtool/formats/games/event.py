"""From one game a row or record, as PGN and pairing lists have it, to a tournament."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from tdtool.errors import BadInput
from tdtool.formats.agreement import PlayerRow
from tdtool.formats.assembly import assemble
from tdtool.formats.games.identity import identify
from tdtool.formats.games.listed import ListedGame, Meeting, plain
from tdtool.formats.games.players import described
from tdtool.formats.games.repeats import without_repeats
from tdtool.formats.games.rounds import Rounds, as_listed, carried_points, scheduled, with_byes_as
from tdtool.formats.games.systems import berger_order, is_round_robin, knockout_order, ties_of, with_play_offs
from tdtool.formats.inquiry import Inquiry
from tdtool.formats.reading import Reading
from tdtool.tournament.cards import Line
from tdtool.tournament.fields import MAX_ROUNDS, Player
from tdtool.tournament.model import Event, Game, Numbering, PairingSystem, Person, Round, Section
from tdtool.tournament.notation import listing
from tdtool.tournament.numbering import in_ranking_order
from tdtool.tournament.results import ZERO, ByeKind, Colour
from tdtool.tournament.ties import points_in, won_in_round

BYE_CHOICES = {ByeKind.PAIRING.value: "a point", ByeKind.HALF.value: "half a point", ByeKind.ZERO.value: "nothing"}


def event_of(
    event: Event, sections: Mapping[str, Sequence[ListedGame]], source: str, warnings: list[str], inquiry: Inquiry
) -> Reading:
    """`event` with a section for each list of games. Someone with one name and ID in several of them is one person."""
    people: dict[object, Person] = {}
    built, next_entry, game_ids = [], 1, count(1)
    for section_id, (section_name, games) in enumerate(sections.items(), start=1):
        key, own = f"{section_id}-" * (len(sections) > 1), list[str]()
        seen, meetings = identify(games, key, own, inquiry)
        players = described(seen, next_entry, source, own)
        numbers = [each.number or 0 for each in seen]
        reader = _SectionReader(players, numbers if all(numbers) else [], key, own, inquiry, game_ids)
        section = reader.read(Section(section_id, section_name), meetings)
        entries, taken = [], set()
        for (person, _), entry in zip(players, section.entries, strict=True):
            same = people.setdefault((plain(person.name), person.fide_id), person)
            same = people.setdefault(person.id, person) if same.id in taken else same
            taken.add(same.id)
            entries.append(replace(entry, person=same.id))
        built.append(replace(section, entries=tuple(entries)))
        next_entry += len(players)
        # A row's number places a warning well enough.
        warnings += (f"{section_name}: {each}" if key and type(each) is str else each for each in own)
    days = [game.day for games in sections.values() for game in games if game.day]
    event = replace(event, start=event.start or min(days, default=None), end=event.end or max(days, default=None))
    return Reading(replace(event, people=tuple(people.values()), sections=tuple(built)), warnings)


class _SectionReader:
    def __init__(
        self,
        players: list[Player],
        numbers: list[int],
        key: str,
        warnings: list[str],
        inquiry: Inquiry,
        game_ids: Iterator[int],
    ) -> None:
        self.players, self.numbers, self.key = players, numbers if len(set(numbers)) == len(numbers) else [], key
        self.warnings, self.inquiry, self.game_ids = warnings, inquiry, game_ids
        self.names = [person.name for person, _ in players]
        entries = [entry for _, entry in players]
        event = Event("", people=tuple(person for person, _ in players), sections=(Section(0, entries=tuple(entries)),))
        self.ranked = [entry.number - 1 for entry in in_ranking_order(event, entries)]

    def read(self, section: Section, listed: Sequence[Meeting]) -> Section:
        meetings = without_repeats(self._without_lone_players(listed), self.key, self.inquiry)
        system, order = self._system(meetings)
        if system is PairingSystem.KNOCKOUT:
            meetings, system = self._knockout(meetings)
            order = order if system is PairingSystem.KNOCKOUT else None
        meetings = with_byes_as(meetings, self._bye_kind(meetings, system))
        schedule = scheduled(meetings, self.names, self.warnings)
        numbering = Numbering.GIVEN if order or self.numbers else Numbering.RATING
        section = replace(section, system=system, numbering=numbering, rounds_known=schedule.known)
        places = {player: number for number, player in enumerate(order or self.ranked, start=1)}
        numbers = self.numbers if self.numbers and not order else [places[each] for each in sorted(places)]
        section = self._assembled(section, schedule.rounds, numbers)
        if system is PairingSystem.DUTCH and schedule.known and all(each.listed.black for each in meetings):
            self._warn_of_absences(schedule.rounds)
        return _as_long_as_shown(section) if system is PairingSystem.MATCH else section

    def _without_lone_players(self, meetings: Sequence[Meeting]) -> list[Meeting]:
        lone = [each.listed for each in meetings if len(each.pair) < len(each.players)]
        if len(lone) == len(meetings):
            raise BadInput(f"{lone[0].where}: {lone[0].white.name} is shown playing against themselves.")
        self.warnings += (
            game.doubt(f"Left out {game.where}, in which {game.white.name} has both colours.") for game in lone
        )
        return [each for each in meetings if len(each.pair) == len(each.players)]

    def _system(self, meetings: Sequence[Meeting]) -> tuple[PairingSystem, list[int] | None]:
        """And the players by number, where the system needs its own."""
        players, rounds = len(self.players), as_listed(meetings)
        if players == 2 and len(meetings) > 1 and all(each.listed.black for each in meetings):
            return PairingSystem.MATCH, None
        if is_round_robin(meetings, players):
            return PairingSystem.BERGER, berger_order(rounds, players)
        if not all(each.listed.round for each in meetings):
            return PairingSystem.DUTCH, None
        if order := knockout_order(
            rounds, sorted(self.ranked, key=self.numbers.__getitem__) if self.numbers else self.ranked
        ):
            return PairingSystem.KNOCKOUT, order
        if all(each.listed.bye in (None, ByeKind.ZERO) for each in meetings) and (
            order := berger_order(rounds, players)
        ):
            return PairingSystem.BERGER, order
        return PairingSystem.DUTCH, None

    def _knockout(self, meetings: list[Meeting]) -> tuple[list[Meeting], PairingSystem]:
        """A knockout's round holds two games of a tie, and play-offs. Longer ties are ranked by their points."""
        rounds = as_listed(meetings)
        long = [tie for games in rounds for tie in ties_of(games) if sum(each.counts for each in tie) > 2]
        if not long:
            return meetings, PairingSystem.KNOCKOUT
        if settled := with_play_offs(rounds):
            text = f"In this knockout a level tie goes on after two games, as in {long[0][2].listed.where}."
            choices = {
                "points": "every game gives points and is rated, and players are ranked by points",
                "play-offs": "later games are play-offs, and players are ranked by the round reached",
            }
            if self.inquiry.ask(f"{self.key}ties", text, choices, "points") == "play-offs":
                return [each for games in settled for each in games], PairingSystem.KNOCKOUT
        return meetings, PairingSystem.DUTCH

    def _bye_kind(self, meetings: Sequence[Meeting], system: PairingSystem) -> ByeKind:
        """For the byes whose points the file does not give. Before its round has results, a bye is the usual one."""
        if system is PairingSystem.BERGER:
            return ByeKind.ZERO
        begun = {each.listed.round for each in meetings if each.listed.result}
        unsaid = [
            game.where for each in meetings if not ((game := each.listed).black or game.bye) and game.round in begun
        ]
        if not unsaid or system is PairingSystem.KNOCKOUT:
            return ByeKind.PAIRING
        text = f"The file does not say what a bye gives: {listing(unsaid, 5)}."
        return ByeKind(self.inquiry.ask(f"{self.key}bye", text, BYE_CHOICES, ByeKind.PAIRING.value))

    def _assembled(self, section: Section, rounds: Rounds, numbers: Sequence[int]) -> Section:
        rows = [
            PlayerRow("", person, replace(entry, number=number))
            for (person, entry), number in zip(self.players, numbers, strict=True)
        ]
        lengths = {sum(each.counts for each in tie) for games in rounds for tie in ties_of(games)} - {0}
        carried = carried_points(rounds, self.names, self.warnings)
        for number, games in enumerate(rounds, start=1):
            byes = carried.get(number, {}) | {each.players[0]: each.listed.bye for each in games if each.listed.bye}
            for player, kind in byes.items():
                rows[player].lines += [Line(number, kind)] * (2 if lengths == {2} else 1)
            for each in (each for each in games if each.counts):
                result = each.listed.result
                for colour, own, other in zip(Colour, each.players, each.players[::-1], strict=True):
                    rows[own].lines.append(Line(number, result.of(colour) if result else None, numbers[other], colour))
        section = assemble(section, rows, self.warnings, system_known=True)
        paired = list(zip(section.rounds, rounds, strict=False))
        # A row a player cannot hold the boards, the play-offs and the extra games, so the games are the file's own.
        filled = [self._round(each, games, carried=each.number in carried) for each, games in paired]
        days = tuple(min((each.listed.day for each in games if each.listed.day), default=None) for _, games in paired)
        return replace(section, rounds=tuple(filled), round_dates=days if section.rounds_known and any(days) else ())

    def _round(self, assembled: Round, meetings: Sequence[Meeting], *, carried: bool) -> Round:
        games, stages = [], Counter[frozenset[int]]()
        # In a team event every match has a board 1.
        seats = {(each.listed.board, each.pair) for each in meetings if each.listed.board}
        are_tables = len(seats) == len(dict(seats))
        for board, each in enumerate((each for each in meetings if each.listed.black), start=1):
            listed, (white, black) = each.listed, (self.players[player][1].id for player in each.players)
            game = Game(next(self.game_ids), white, black, listed.result, colours_known=listed.colours_known)
            game = replace(game, table=listed.board if are_tables and listed.board != board else None)
            if listed.stage == "extra game":
                game = replace(game, rating_only=True)
            elif listed.stage:
                stage = listed.stage.removeprefix("play-off ")
                stages[each.pair] = int(stage) if stage.isdigit() else stages[each.pair] + 1
                game = replace(game, play_off=True, stage=stages[each.pair], armageddon=not stage.isdigit())
            games.append(game)
        byes = tuple(replace(bye, opponent_unknown=carried) for bye in assembled.byes)
        return replace(assembled, games=tuple(games), byes=byes)

    def _warn_of_absences(self, rounds: Rounds) -> None:
        present = [{player for each in games for player in each.players} for games in rounds if games]
        if idle := [name for player, name in enumerate(self.names) if not all(player in each for each in present)]:
            self.warnings.append(
                f"The file lists no byes, so a round without a game gave nothing to {listing(idle, 5)}."
            )


def _as_long_as_shown(match: Section) -> Section:
    """A file does not give a match's length, but a game that was played shows that it was not yet won."""
    first, lead, length = match.entries[0].id, ZERO, len(match.rounds)
    for each in match.rounds[: match.rounds_begun]:
        length = max(length, each.number - 1 + int(abs(lead)))
        decided = [game for game in each.games if game.counts and game.result]
        lead += 2 * points_in(decided, first) - len(decided)
    match = replace(match, planned_rounds=min(length, MAX_ROUNDS) or None)
    if length > len(match.rounds) and won_in_round(match):
        return match.with_round(replace(match.rounds[-1], closing=True))
    return match
