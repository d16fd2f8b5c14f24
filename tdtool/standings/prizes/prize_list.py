"""A section's prize list: every award with its working, and what nobody has won."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from tdtool.standings.prizes import contests
from tdtool.standings.prizes.best_scores import club_standings
from tdtool.standings.prizes.cash import Purse, pay_out
from tdtool.standings.prizes.contests import Contender, Contenders, Payee
from tdtool.standings.prizes.eligibility import age_day, age_in_doubt, missing_details, qualifies, without_prize
from tdtool.standings.prizes.pooling import MayWin, Prize, by_value
from tdtool.standings.prizes.settled import settled, sides
from tdtool.standings.prizes.trophies import hand_out
from tdtool.standings.prizes.turnout import Turnout, turnout
from tdtool.standings.prizes.working import CashWorking, name_of, names_of
from tdtool.standings.table import Standings, standings
from tdtool.tournament.in_play import is_over
from tdtool.tournament.model import Event, Section
from tdtool.tournament.money import money_text
from tdtool.tournament.notation import count_of_points
from tdtool.tournament.prize_fund import ANYONE, Category, Contest, Split
from tdtool.tournament.values import MAX_RATING


class Stage(StrEnum):
    PROVISIONAL = "provisional"  # the last round has not begun
    PLAYING = "playing"
    FINAL = "final"


@dataclass(frozen=True, slots=True)
class Win:
    winner: Contender
    prize: str
    cents: int | None  # None for a trophy
    settled: bool
    why: Sequence[str]
    order: int = 0  # of its category
    note: str = ""
    undecided: bool = False  # a trophy that waits for a play-off or a drawing of lots
    prizes: Sequence[Prize] = ()  # those that it is, or is a share of


@dataclass(frozen=True, slots=True)
class Unawarded:
    prize: str
    cents: int | None  # None for a trophy
    reason: str


@dataclass(slots=True)
class PrizeList:
    """The cash of `wins` and of `unawarded` adds up to `fund` + `adjusted`."""

    table: Standings
    stage: Stage
    turnout: Turnout | None
    out: dict[int, str]  # by entry, why it wins nothing
    fund: int = 0
    adjusted: int = 0  # by amounts that the director has set
    wins: list[Win] = field(default_factory=list)  # best first
    unawarded: list[Unawarded] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def cents(self) -> int:
        return sum(win.cents or 0 for win in self.wins)

    def by_payee(self) -> dict[Payee, list[Win]]:
        found = defaultdict(list)
        for win in self.wins:
            found[win.winner.payee].append(win)
        return dict(found)


def stage_of(section: Section) -> Stage:
    if not section.fully_paired or section.merge or section.rounds_begun < len(section.rounds):
        return Stage.PROVISIONAL
    return Stage.FINAL if is_over(section) else Stage.PLAYING


def precedence(category: Category) -> tuple[bool, bool, int]:
    """32B4: places, then rating classes from the highest down, then the others as they are listed."""
    rating = category.conditions.rating
    ceiling = (MAX_RATING if rating.highest is None else rating.highest) if rating else category.conditions.unrated - 1
    return category.contest is not Contest.SCORE or category.on_top, category.conditions != ANYONE, -ceiling


def prize_list(event: Event, section: Section, *, settling: bool = True, table: Standings | None = None) -> PrizeList:
    """As the standings are now. Without `settling`, which takes time, nothing is settled while a game is out."""
    return _Awarding(event, section, table or standings(event, section), settling).all_prizes()


class _Awarding:
    def __init__(self, event: Event, section: Section, table: Standings, settling: bool) -> None:
        self.event, self.section, self.settling = event, section, settling
        self.categories = sorted(section.prizes.categories, key=precedence)
        out = without_prize(event, section)
        self.found = PrizeList(table, stage_of(section), turnout(event, section), out)
        self.rows = [row for row in self.found.table.rows if row.entry.id not in out and self.found.table.round]
        self.day = age_day(event, section)

    def all_prizes(self) -> PrizeList:
        # A player wins one prize from each of these.
        together = defaultdict(list)
        for index, category in enumerate(self.categories):
            alone = category.on_top or category.contest is Contest.UPSET
            together[category.contest, index if alone else None].append(index)
        ranked = {contest: self._contenders(contest) for contest in {contest for contest, _ in together}}
        for (contest, special), indexes in together.items():
            may_win = self._may_win(ranked[contest], indexes)
            self._cash(ranked[contest], indexes, may_win, limited=special is None)
            self._trophies(ranked[contest], indexes, may_win)
        self._as_the_director_says()
        self.found.wins.sort(key=lambda win: win.order)
        self._warn()
        return self.found

    def _contenders(self, contest: Contest) -> Contenders:
        event, section, table = self.event, self.section, self.found.table
        if contest is Contest.UPSET:
            return contests.by_upset(event, section, self.rows)
        if section.system.of_teams and table.round:
            return contests.by_team(event, section) if contest is Contest.SCORE else Contenders({}, [])
        if contest is Contest.CLUBS and table.round:
            return contests.by_club(club_standings(event, section, table))
        return contests.by_score(section, table, self.rows)

    def _may_win(self, ranked: Contenders, indexes: Sequence[int]) -> MayWin:
        asked = [(index, self.categories[index].conditions) for index in indexes]
        for_teams = frozenset(index for index, conditions in asked if conditions == ANYONE)
        return {
            number: frozenset(index for index, own in asked if qualifies(own, row.entry, row.person, self.day))
            if (row := each.row)
            else for_teams
            for number, each in ranked.by_number.items()
        }

    def _cash(self, ranked: Contenders, indexes: Sequence[int], may_win: MayWin, *, limited: bool) -> None:
        found, prizes = self.found, []
        for index in indexes:
            category = self.categories[index]
            for place, cents in enumerate(category.cash, start=1):
                due = found.turnout.scaled(cents) if found.turnout and not category.guaranteed else cents
                prizes += [Prize(index, place, due)] * bool(due)
        if not prizes:
            return
        found.fund += sum(prize.cents for prize in prizes)
        purse = Purse(by_value(prizes), may_win, self.section.prizes.split, self._limits(ranked) if limited else {})
        payout, sure = pay_out(purse, ranked.ranking), self._settled(purse, ranked, indexes[0])
        working = CashWorking(purse, payout, self.categories, ranked.by_number)
        for number, each in ranked.by_number.items():
            if (share := payout.shares.get(number)) or number in payout.passed_on:
                order = min(share.pool.prizes).category if share else indexes[-1]
                why, note = [_standing(each), *working.why(number)], working.note(number)
                name, cents, won = working.name(number), payout.cents(number), working.prizes(number)
                found.wins.append(Win(each, name, cents, number in sure, why, order, note, prizes=won))
        found.unawarded += (self._unawarded(prize, may_win) for prize in sorted(payout.unawarded))
        if payout.left_over:
            reason = "everyone already has what they would have won without the limited players"
            found.unawarded.append(Unawarded("Rest of a limited prize", payout.left_over, reason))

    def _limits(self, ranked: Contenders) -> dict[int, int]:
        limits = {}
        for number, each in ranked.by_number.items():
            if each.row:
                entry = each.row.entry
                limit = entry.prize_terms.limit if entry.prize_terms else None
                if limit is None and not entry.rating:
                    limit = self.section.prizes.unrated_limit
                if limit is not None:
                    limits[number] = limit
        return limits

    def _trophies(self, ranked: Contenders, indexes: Sequence[int], may_win: MayWin) -> None:
        prizes = [Prize(index, place + 1) for index in indexes for place in range(self.categories[index].trophies)]
        if not prizes:
            return
        prizes.sort(key=lambda prize: (self.categories[prize.category].conditions != ANYONE, prize.place))
        sure = self._settled(Purse(tuple(prizes), may_win, Split.TIEBREAK), ranked, indexes[0])
        trophies = hand_out(prizes, may_win, ranked.ranking)
        for trophy in trophies:
            each = ranked.by_number[trophy.winner]
            why = [_standing(each), "It is the best trophy left for them; trophies go one each, by the standings."]
            if trophy.level:
                why.append(f"Tie-breaks leave {names_of(trophy.level, ranked.by_number)} level.")
            elif trophy.in_doubt:
                why.append("It depends on how a tie further up is decided.")
            name, is_sure = name_of([trophy.prize], self.categories), trophy.winner in sure and not trophy.in_doubt
            note = "Level after tie-breaks" if trophy.level else "Depends on a tie above" * trophy.in_doubt
            prize = trophy.prize
            self.found.wins.append(Win(each, name, None, is_sure, why, prize.category, note, trophy.in_doubt, [prize]))
        given = {trophy.prize for trophy in trophies}
        self.found.unawarded += (self._unawarded(prize, may_win) for prize in sorted(prizes) if prize not in given)

    def _settled(self, purse: Purse, ranked: Contenders, index: int) -> set[int]:
        section, stage = self.section, self.found.stage
        if stage is Stage.FINAL:
            return set(ranked.by_number)
        by_points = self.categories[index].contest is Contest.SCORE and not section.system.of_teams
        if not (stage is Stage.PLAYING and self.settling and by_points):
            return set()
        games = [game for each in section.rounds for game in each.unfinished if game.counts]
        # The games of someone who leaves a round robin can be struck out, and the last of them may decide that.
        leavers = {entry.id for entry in section.entries if entry.withdrawn_from and section.system.is_round_robin}
        if not contests.goes_by_points(section, self.found.table) or any({g.white, g.black} & leavers for g in games):
            return set()
        points = {number: each.points for number, each in ranked.by_number.items()}
        return settled(purse, points, sides(games, section.numbers()), section.scoring)

    def _unawarded(self, prize: Prize, may_win: MayWin) -> Unawarded:
        if self.section.system.of_teams and self.categories[prize.category].conditions != ANYONE:
            reason = "teams can win place prizes only"
        elif any(prize.category in categories for categories in may_win.values()):
            reason = "all who qualify have another prize or share one"
        else:
            reason = "nobody qualifies"
        return Unawarded(name_of([prize], self.categories), prize.cents or None, reason)

    def _as_the_director_says(self) -> None:
        found = self.found
        for row in found.table.rows:
            amount = row.entry.prize_terms.amount if row.entry.prize_terms else None
            if amount is not None:
                own = [win for win in found.wins if win.winner.payee == row.entry.id and win.cents is not None]
                by_rule = sum(win.cents or 0 for win in own)
                found.adjusted += amount - by_rule
                base = own[0] if own else Win(contests.player(row), "Special prize", 0, True, (), len(self.categories))
                why = [f"The director has set this amount. The rules give {money_text(by_rule)}."]
                why += (sentence for win in own for sentence in win.why)
                name = "; ".join(win.prize for win in own) or base.prize
                fixed = replace(base, prize=name, cents=amount, why=why, note="Set by the director")
                position = found.wins.index(base) if own else len(found.wins)
                found.wins.insert(position, replace(fixed, settled=found.stage is not Stage.PROVISIONAL))
                found.wins[:] = [win for win in found.wins if not any(win is each for each in own)]

    def _warn(self) -> None:
        asked = [category.conditions for category in self.categories]
        winners = [win.winner.row.person for win in self.found.wins if win.winner.row]
        doubts = (age_in_doubt(conditions, person, self.day) for conditions in asked for person in winners)
        people = [row.person for row in self.rows if not self.section.system.of_teams]
        self.found.warnings += [*dict.fromkeys(filter(None, doubts)), *missing_details(asked, people)]


def _standing(contender: Contender) -> str:
    return f"{contender.feat or f'Place {contender.place}, with {count_of_points(contender.points)}'}."
