"""Deeds about rounds and results."""

from dataclasses import replace

from tdtool.actions import changing_pairings, drafts, extra_games, pairing_all, results, rounds
from tdtool.actions.cancelling import UnderWay
from tdtool.formats.paper_round import PaperRound
from tdtool.pairing import changes
from tdtool.pairing.changes import Move
from tdtool.tournament.results import REQUESTED_BYES, ByeKind, Outcome, OutcomePair
from tests.trust.director.deeds import UNUSUAL, Request, ask, deed, is_forfeit

PLAYED = [Outcome.WIN, Outcome.DRAW, Outcome.LOSS]
SEEN_ALL = 99  # reasons for a stale draft, or results to lose


def has_draft(section):
    return section.rounds and not section.rounds[-1].published


def can_be_paired(section):
    return not (section.fully_paired or has_draft(section) or any(each.undecided for each in section.rounds))


def is_open(seat):
    return seat.game.result is None


def has_result(seat):
    return seat.game.result is not None


def entering(action, seat, result, *more):
    return ask(action, *seat.address, result, *more).that(enters={seat.game.id: result})


def pairing(section):
    return ask(rounds.pair_next, section.id, section.next_round).that(by_engine=True, brings=is_forfeit)


@deed(2)
def pair(page):
    return pairing(page.section(lambda each: can_be_paired(each) or each.system.is_round_robin))


@deed()
def pair_all(page):
    page.section(can_be_paired)
    request = ask(pairing_all.pair_all, [each.id for each in page.event.sections], UnderWay())
    return request.that(by_engine=True, brings=is_forfeit)


@deed(2)
def pair_again(page):
    section = page.section(has_draft)
    number = page.mostly(section.rounds, lambda each: not each.published).number
    return ask(rounds.pair_again, section.id, number, UnderWay()).that(
        by_engine=True,
        brings=is_forfeit,
        gives_up=lambda seat: seat.section.id == section.id and seat.round.number >= number and is_forfeit(seat),
    )


@deed(2)
def pair_by_hand(page):
    section = page.section(lambda each: can_be_paired(each) and not each.system.knocks_out)
    competitors = section.teams if section.system.of_teams else section.entries
    due = [each.id for each in competitors if each.is_due_in(section.next_round) or page.chance(0.1)]
    order, byes, scores = page.some(due, max(len(due), 2)), {}, {}
    if not section.system.of_teams and page.chance(0.3):
        byes = {order.pop(): page.one(REQUESTED_BYES)}
    pairs = tuple(zip(order[::2], order[1::2], strict=False))
    if not section.system.of_teams and page.chance(0.5):
        scores = {each: page.result() for each in pairs}
    paper = PaperRound(pairs, order[-1] if len(order) % 2 else None, byes, scores)

    def as_on_paper(seat):
        written = scores.get((seat.game.white, seat.game.black))
        return seat.game.result == written if written else is_forfeit(seat)

    return ask(rounds.pair_by_hand, section.id, section.next_round, paper).that(brings=as_on_paper)


@deed()
def publish(page):
    section = page.section(has_draft)
    number = page.mostly(section.rounds, lambda each: not each.published).number
    return ask(drafts.publish, section.id, number, page.one([0, SEEN_ALL, SEEN_ALL]))


@deed()
def publish_all(page):
    page.section(has_draft)
    return ask(drafts.publish_all, [each.id for each in page.event.sections])


@deed(2)
def back_to_draft(page):
    section, shown = page.round(lambda each: each.rounds[-1].published and each.rounds_begun < len(each.rounds))
    return ask(drafts.back_to_draft, section.id, shown.number)


@deed()
def unpair(page):
    section, shown = page.round()
    request = ask(rounds.unpair, section.id, shown.number, page.one([0, SEEN_ALL]))
    return request.that(gives_up=lambda seat: (seat.section.id, seat.round.number) == (section.id, shown.number))


def changing(page, move, players, **details):
    section, shown = page.round()
    request = changes.Request(move, tuple(page.some(section.numbers(), players)), **details)

    def send(store, ticket):
        try:
            changing_pairings.change(store, ticket, section.id, shown.number, request)
        except changing_pairings.Unconfirmed as question:
            changing_pairings.change(store, ticket, section.id, shown.number, request, question.digest)

    def is_parted(seat):
        here = (seat.section.id, seat.round.number) == (section.id, shown.number) and seat.game.counts
        return here and move not in (Move.COLOURS, Move.TABLE) and not seat.players.isdisjoint(request.players)

    return Request(send, gives_up=is_parted)


@deed(1.5)
def swap_players(page):
    return changing(page, Move.SWAP, 2)


@deed(1.5)
def pair_these(page):
    return changing(page, Move.PAIR, page.one([2, 2, 3, 4]))


@deed()
def swap_colours(page):
    return changing(page, Move.COLOURS, 1)


@deed(0.5)
def break_up_board(page):
    return changing(page, Move.BREAK, 1)


@deed()
def give_bye_instead(page):
    return changing(page, Move.BYE, 1, bye=page.one([ByeKind.PAIRING, *REQUESTED_BYES]))


@deed()
def move_to_table(page):
    return changing(page, Move.TABLE, 1, table=page.dice.randrange(1, 12))


@deed(2)
def enter_result(page):
    return entering(results.enter_result, page.seat(is_open), page.result())


@deed()
def enter_unusual_result(page):
    return entering(results.decide_result, page.seat(is_open), page.one(UNUSUAL), "Both claimed the win")


@deed()
def forfeit_absentee(page):
    seat = page.seat(lambda each: is_open(each) and each.game.counts)
    entry = page.one(sorted(seat.players))
    request = ask(changing_pairings.forfeit_games, seat.section.id, seat.round.number, entry)
    return request.that(brings=lambda each: entry in each.players and is_forfeit(each))


@deed(2)
def correct_result(page):
    action = page.one([results.enter_result, results.correct_on_checking])
    return entering(action, page.seat(has_result), page.result())


@deed()
def correct_for_rating_only(page):
    return ask(results.decide_result, *page.seat(has_result).address, page.result(), "", rating_only=True)


@deed()
def clear_result(page):
    return entering(results.enter_result, page.seat(has_result), None)


@deed()
def check_result(page):
    seat = page.seat(has_result)
    return ask(results.check_result, *seat.address, seat.game.result if page.chance(0.8) else page.result())


@deed(2)
def set_temporary_result(page):
    seat = page.seat(lambda each: is_open(each) and each.section.system.is_swiss)
    outcomes = OutcomePair(page.one(PLAYED), page.one(PLAYED)) if page.chance(0.8) else None
    return ask(results.set_temporary, *seat.address, outcomes)


@deed(2)
def count_as_draws(page):
    seat = page.seat(lambda each: is_open(each) and each.section.system.is_swiss)
    return ask(results.draw_undecided, seat.section.id, seat.round.number)


@deed()
def add_extra_game(page):
    section, shown = page.round()
    return ask(extra_games.add, section.id, shown.number, *page.some(page.event.entries(), 2))


@deed(2)
def remove_extra_game(page):
    return ask(extra_games.remove, *page.seat(lambda each: each.game.rating_only).address)


def publishing(section):
    return ask(drafts.publish, section.id, len(section.rounds), SEEN_ALL)


def any_result(page, seat):
    """In a knockout often a draw, so that ties have to be broken."""
    result = page.result()
    if seat.section.system.knocks_out and seat.game.counts and page.chance(0.2):
        result = replace(result, white=Outcome.DRAW, black=Outcome.DRAW)
    return entering(results.enter_result, seat, result)
